"""A replay that a person would wait for goes on in a process of its own."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from gitlessons.cli.program import run
from gitlessons.proving import later
from gitlessons.repo.git import open_clone
from gitlessons.state import store, workers


@pytest.mark.parametrize(
    ("command", "job", "is_complete"),
    [
        ("status", later.MERGED, lambda said: said["replay_complete"]),
        ("stats", later.RATES, lambda said: said[0]["history"]["is_complete"]),
    ],
)
def test_one_worker_finishes_what_the_command_left(repo, monkeypatch, capsys, command, job, is_complete):
    repo.commit({"third/a.js": "a"})
    repo.learn("never edit third/")
    repo.git("push", "--no-verify")
    started = []
    monkeypatch.chdir(repo.path)
    monkeypatch.setattr(os, "environ", repo.env)
    monkeypatch.setattr("sys.argv", ["git-lessons", command, "--json"])
    monkeypatch.setattr(workers.posix, "start_apart", lambda words, **_: started.append(words))

    def is_all_read():
        assert run() == 0
        return is_complete(json.loads(capsys.readouterr().out))

    with store.locked(open_clone(), later.lock_of(job)):
        assert not is_all_read() and not started
    monkeypatch.setattr(later, "_SECONDS", 0)
    assert not is_all_read()
    (worker,) = started
    repo.run(*worker)
    assert is_all_read() and len(started) == 1


def test_a_worker_has_the_lock_before_it_has_loaded(taught, monkeypatch):
    taught.lessons("list")
    clone, processes = open_clone(str(taught.path)), []

    def start(command, pass_fds, **_):
        waits = [sys.executable, "-c", "import time; time.sleep(60)"]
        processes.append(subprocess.Popen(waits, pass_fds=pass_fds))

    monkeypatch.setattr(workers.posix, "start_apart", start)
    for _ in range(3):
        later.go_on(clone, later.RATES)
    for process in processes:
        process.kill()
        process.wait()
    assert len(processes) == 1 and later.patience(clone, later.RATES)


_REMOVED_MIDWAY = """
import runpy, shutil
from gitlessons.proving import replay
replay.Tally.add = lambda self, clone, past: shutil.rmtree(clone.root, ignore_errors=True)
runpy.run_module("gitlessons.workers.replay", run_name="__main__")
"""


@pytest.mark.parametrize("job", [later.MERGED, later.RATES])
def test_a_worker_brings_back_nothing_that_was_removed(repo, job):
    repo.commit({"third/a.js": "a"})
    repo.learn("never edit third/")
    repo.git("push", "--no-verify")
    clone = open_clone(str(repo.path))
    shutil.rmtree(clone.state())
    assert not repo.run(*workers.command("workers.replay", job, *clone, "0")).err
    assert not os.path.exists(clone.state())

    repo.lessons("list")
    assert not repo.run(sys.executable, "-c", _REMOVED_MIDWAY, job, *clone, "0").err
    assert not repo.path.exists()
