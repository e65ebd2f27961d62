"""Reading one key, with no Enter."""

import os
import sys

import click

from gitlessons.cli.terminal import say
from gitlessons.system import posix


def pressed(prompt: str) -> str:
    terminal = sys.stdin.fileno()
    with posix.single_keys(
        terminal
    ):  # a key typed ahead must not answer a card that nobody has read
        click.echo(f"{prompt} > ", err=True, nl=False)
        while len(key := _next_key(terminal)) != 1:
            pass
    say(key)
    return key


def _next_key(terminal: int) -> str:
    """An arrow key or a paste arrives as several characters, which together are no answer."""
    typed = os.read(terminal, 1024)
    if typed in (b"", b"\x04"):
        raise EOFError
    return typed.decode(errors="replace").strip().lower()
