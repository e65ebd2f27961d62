"""The real Claude Code client on a pty, typed at as a person would. Only the model is scripted."""

import re
import time
from contextlib import contextmanager

import pexpect

from tests.support.real_client import ScriptedModel, executable, prepare
from tests.support.sandbox import BIN

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b.|\s")


class Terminal:
    def __init__(self, child, model):
        self.child, self.model, self.unread = child, model, ""

    def wait_for(self, text):
        """The client draws spaces by moving the cursor, so they are left out on both sides."""
        deadline = time.monotonic() + 90
        while text.replace(" ", "") not in (seen := _ESCAPES.sub("", self.unread)):
            assert time.monotonic() < deadline, f"{text!r} never appeared in:\n{seen[-3000:]}"
            self._read()
        self.unread = ""

    def _read(self):
        try:
            self.unread += self.child.read_nonblocking(100_000, timeout=0.2)
        except pexpect.TIMEOUT:
            return

    def type(self, text):
        """Enter comes apart from the text, or the client takes both for a paste."""
        self.child.send(text)
        self.wait_for(text[-12:])
        time.sleep(0.3)
        self.child.send("\r")


@contextmanager
def interactive(repo, steps, *args):
    with ScriptedModel("claude", repo.path, steps) as model:
        env = prepare("claude", repo.path, repo.home, model.url, [BIN])
        child = pexpect.spawn(
            str(executable("claude")),
            ["--strict-mcp-config", *args],
            cwd=repo.path,
            env=env,
            encoding="utf-8",
            dimensions=(60, 200),
        )
        try:
            terminal = Terminal(child, model)
            terminal.wait_for("for shortcuts")
            yield terminal
        finally:
            child.close(force=True)
