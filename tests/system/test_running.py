import os
import signal

import pytest
from gitlessons.system import posix
from gitlessons.system.running import Running

ENV = {"PATH": os.environ["PATH"]}
MUCH = bytes(range(256)) * 8000


def run(command, stdin, env):
    return Running(command, env).finish(stdin)


def test_much_input_and_much_output_on_both_streams_do_not_wait_for_each_other():
    assert run(["tee", "/dev/stderr"], MUCH, ENV) == (0, MUCH, MUCH)


def test_a_program_may_leave_its_input_unread():
    assert run(["sh", "-c", "echo $WORD; exit 3"], MUCH, ENV | {"WORD": "done"}) == (3, b"done\n", b"")


def test_a_program_is_ended_by_a_broken_pipe_as_in_a_shell():
    assert run(["sh", "-c", "kill -PIPE $$"], b"", ENV).status == -signal.SIGPIPE


def test_no_descriptor_is_left_open_by_a_program_that_runs_or_is_missing():
    before = os.listdir("/dev/fd")
    run(["true"], b"", ENV)
    with pytest.raises(FileNotFoundError):
        run(["no-such-program"], b"", ENV)

    assert os.listdir("/dev/fd") == before


def test_the_program_ends_with_the_hooks_deadline(tmp_path):
    def give_up():
        raise TimeoutError

    posix.set_alarm(1, give_up)
    with pytest.raises(TimeoutError):
        run(["sh", "-c", 'echo $$ > "$0"; exec sleep 600', str(tmp_path / "id")], b"", ENV)

    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "id").read_text()), 0)
