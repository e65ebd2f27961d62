"""How far a replay has got, and what it found in merged work."""

import sys
import time

import click

from gitlessons.model.text import counted
from gitlessons.proving.merged import Replayed


def held_in_words(replayed: Replayed) -> str:
    return f"would have stopped {replayed['held']:,} of {counted(replayed['of'], 'merged commit')}"


def sample_lines(replayed: Replayed) -> list[str]:
    return [f"{sample['where']}: {sample['what']}" for sample in replayed["samples"]]


class ReplayProgress:
    """Silent while the work is short.

    A terminal gets one line that changes, and a log a line now and then.
    """

    def __init__(self, label: str = "Replaying") -> None:
        self._label = label
        self._due = time.monotonic() + 1
        self._is_open = False

    def show(self, text: str) -> None:
        if time.monotonic() >= self._due:
            self._is_open = sys.stderr.isatty()
            self._due = time.monotonic() + (0.2 if self._is_open else 5)
            start = "\r" if self._is_open else ""
            click.echo(f"{start}{self._label}: {text}", err=True, nl=not self._is_open)

    def end(self) -> None:
        if self._is_open:
            click.echo(err=True)
