"""The reference of the commands, made from the commands themselves."""

import inspect
from collections.abc import Iterator
from typing import NamedTuple

import click

_STATUSES = (
    "0: fine. 1: a lesson is broken, verification failed or a request was refused. 2: usage. 3: could not check."
)
_COMMON = "Every command takes -h. Those marked [--global] then act on your personal lessons."


class Entry(NamedTuple):
    usage: str
    paragraphs: list[str]
    options: list[tuple[str, str]]


def _entries(parent: click.Context) -> Iterator[Entry]:
    group = parent.command
    if not isinstance(group, click.Group):
        return
    for name in group.list_commands(parent):
        if command := group.get_command(parent, name):
            context = click.Context(command, parent, name)
            yield _entry(context)
            yield from _entries(context)


def _entry(context: click.Context) -> Entry:
    command = context.command
    records = (each.get_help_record(context) for each in command.params if isinstance(each, click.Option))
    options = [record for record in records if record]
    mark = ["[--global]"] if any(name == "--global" for name, _ in options) else []
    usage = " ".join([context.command_path, *mark, *command.collect_usage_pieces(context)])
    paragraphs = [" ".join(text.split()) for text in inspect.cleandoc(command.help or "").split("\n\n")]
    return Entry(usage, paragraphs, [option for option in options if option[0] != "--global"])


def markdown(root: click.Context) -> str:
    lines = ["# Commands", "", "`make docs` writes this page from the program.", ""]
    lines += [*_entry(root).paragraphs[1:], _COMMON, "", f"Exit status {_STATUSES}"]
    for entry in _entries(root):
        lines += ["", f"### `{entry.usage}`", *(line for text in entry.paragraphs for line in ("", text))]
        if entry.options:
            lines += ["", *(f"- `{name}`: {text}" if text else f"- `{name}`" for name, text in entry.options)]
    return "\n".join(lines) + "\n"


def roff(root: click.Context) -> str:
    summary, *about = _entry(root).paragraphs
    lines = ['.TH GIT-LESSONS 1 "" gitlessons "Git Manual"', ".SH NAME", f"git\\-lessons \\- {_text(summary)}"]
    lines += [".SH SYNOPSIS", "git lessons [COMMAND] [ARGS]...", ".SH DESCRIPTION", *map(_text, [*about, _COMMON])]
    lines += [".SH COMMANDS"]
    for entry in _entries(root):
        lines += [".SS", _text(entry.usage), *(line for text in entry.paragraphs for line in (".PP", _text(text)))]
        lines += [line for name, text in entry.options for line in (".TP", f"\\fB{_text(name)}\\fR", _text(text))]
    return "\n".join([*lines, ".SH EXIT STATUS", _STATUSES]) + "\n"


def _text(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("~", "\\(ti")
