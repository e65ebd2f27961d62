"""Git's pager and colour settings."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache

from gitlessons.repo import config
from gitlessons.repo.git import Git

_NOT_FOUND = 127


def _is_capable() -> bool:
    return os.environ.get("TERM", "dumb") != "dumb"


@cache
def wants_colour() -> bool:
    if not (_is_capable() and sys.stderr.isatty()) or os.environ.get("NO_COLOR"):
        return False
    return config.wants_colour_on_a_terminal(Git("."), "color.lessons")


@contextmanager
def paged() -> Iterator[None]:
    """Only what is longer than the screen.

    As with git, hints go through the pager too, and so keep their place.
    """
    if not (_is_capable() and sys.stdout.isatty() and sys.stderr.isatty()):
        yield
        return
    held = io.StringIO()
    try:
        with redirect_stdout(held), redirect_stderr(held):
            yield
    finally:
        _page(held.getvalue())


def _page(text: str) -> None:
    import shutil
    import subprocess

    is_long = text.count("\n") >= shutil.get_terminal_size().lines
    pager = _pager() if is_long else ""
    env = {"LESS": "FRX", "LV": "-c"} | os.environ
    if pager:
        paging = subprocess.run(["sh", "-c", pager], input=text, text=True, env=env)
        if paging.returncode != _NOT_FOUND:
            return
    sys.stdout.write(text)


def _pager() -> str | None:
    git = Git(".")
    if git.setting("pager.lessons", "--type=bool") == "false":
        return None
    return config.pager(git)
