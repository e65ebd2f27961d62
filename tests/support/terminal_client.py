"""A real client on a pty, typed at as a person would. Only the model is scripted."""

import re
import time
from contextlib import contextmanager

import pexpect
from gitlessons.state.clone import enclosing
from gitlessons.state.sessions import is_any_turn_running

from tests.support.real_client import Result, ScriptedModel, executable, prepare
from tests.support.sandbox import BIN

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b.|\s")
_ARGUMENTS = {"claude": ["--strict-mcp-config"], "codex": ["--dangerously-bypass-hook-trust"]}
_READY = {"claude": "for shortcuts", "codex": "GPT-5.5 default"}


class Terminal:
    def __init__(self, child, model, env):
        self.child, self.model, self.env, self.unread = child, model, env, ""

    def model_saw(self, text):
        return Result(0, "", "", self.model.requests, [], []).saw(text)

    def wait_for(self, text):
        """The client draws spaces by moving the cursor, so they are left out on both sides."""
        return self._wait_until(lambda seen: text.replace(" ", "") in seen, text)

    def _wait_until(self, is_shown, text):
        deadline = time.monotonic() + 90
        while not is_shown(seen := _ESCAPES.sub("", self.unread)):
            assert time.monotonic() < deadline, f"{text!r} never appeared in:\n{seen[-3000:]}"
            self._read()
        self.unread = ""
        return seen

    def wait_until_idle(self, text):
        """For the end of a turn of which no hook says anything."""
        self.wait_for(text)
        deadline = time.monotonic() + 90
        while is_any_turn_running(next(enclosing(str(self.model.repo)))):
            assert time.monotonic() < deadline
            self._read()

    def _read(self):
        try:
            self.unread += self.child.read_nonblocking(100_000, timeout=0.2)
        except pexpect.TIMEOUT:
            return
        except pexpect.EOF as error:
            raise AssertionError(f"the client ended after:\n{self.unread[-3000:]}") from error

    def type(self, text):
        """Enter comes apart from the text, or the client takes both for a paste."""
        self.child.send(text)
        self._wait_until(lambda seen: _is_echoed(text, seen), text)
        time.sleep(0.3)
        self.child.send("\r")


def _is_echoed(text, seen):
    """A client may draw something else, such as a hint, between two typed characters."""
    rest = iter(seen)
    return all(character in rest for character in _ESCAPES.sub("", text))


@contextmanager
def interactive(repo, steps, *args, client="claude"):
    with ScriptedModel(client, repo.path, steps) as model:
        env = prepare(client, repo.path, repo.home, model.url, [BIN])
        child = pexpect.spawn(
            str(executable(client)),
            [*_ARGUMENTS[client], *args],
            cwd=repo.path,
            env=env,
            encoding="utf-8",
            dimensions=(60, 200),
        )
        child.ptyproc.delayafterterminate = 1  # on a busy machine a client is slow to die
        try:
            terminal = Terminal(child, model, env)
            terminal.wait_for(_READY[client])
            yield terminal
        finally:
            child.close(force=True)
