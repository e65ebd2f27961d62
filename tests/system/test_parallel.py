"""Work in copies of the process. Each test has a process of its own, as pytest's may have threads."""

import subprocess
import sys

START = """
import os, signal, threading, time
from gitlessons.system import parallel
parallel._cores = lambda: 3
here = os.getpid()
"""


def printed(code):
    """It returns only once every copy has let go of the output."""
    done = subprocess.run([sys.executable, "-c", START + code], capture_output=True, text=True, timeout=30)
    assert not done.stderr
    return done.stdout.strip()


def test_results_keep_their_order_and_come_from_as_many_processes_as_are_worth_it():
    code = """
for least in (1, 4, 11):
    found = parallel.each(lambda number: (number * 2, os.getpid()), range(10), least)
    assert [double for double, _ in found] == list(range(0, 20, 2))
    print(len({process for _, process in found}), end=" ")
print(parallel.each(str, []))
"""
    assert printed(code) == "3 2 1 []"


def test_an_error_in_a_copy_is_raised_here_and_printed_nowhere():
    code = """
try:
    parallel.each(int, ["1", "x", "3"])
except ValueError as error:
    print(error)
"""
    assert printed(code).endswith("'x'")


def test_the_share_of_a_copy_that_was_killed_is_done_here():
    code = """
def work(number):
    if os.getpid() != here:
        os.kill(os.getpid(), signal.SIGKILL)
    return number
print(parallel.each(work, range(4)))
"""
    assert printed(code) == "[0, 1, 2, 3]"


def test_all_is_done_here_beside_a_thread_and_where_no_process_may_start():
    code = """
def where():
    return set(parallel.each(lambda _: os.getpid(), range(3)))
def refuse():
    raise BlockingIOError
fork, os.fork = os.fork, refuse
print(where() == {here})
os.fork = fork
threading.Thread(target=time.sleep, args=[60], daemon=True).start()
print(where() == {here})
"""
    assert printed(code).split() == ["True", "True"]


def test_a_copy_ends_when_its_result_is_no_longer_wanted():
    assert printed("with parallel.meanwhile(lambda: time.sleep(60)): print('left')") == "left"


def test_copies_with_large_results_end_after_the_parent_was_killed():
    code = """
def work(_):
    if os.getpid() == here:
        os.kill(here, signal.SIGKILL)
    return bytes(1_000_000)
parallel.each(work, range(3))
"""
    assert printed(code) == ""
