"""The reference of the commands, made from the commands themselves."""

import inspect
from collections.abc import Iterator
from typing import NamedTuple

import click

EXIT_STATUSES = (
    "0: fine. 1: a lesson is broken, verification failed or a request was refused. "
    "2: usage. 3: could not check."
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
    records = [
        each.get_help_record(context) for each in command.params if isinstance(each, click.Option)
    ]
    options = dict(record for record in records if record)
    usage = [context.command_path]
    if options.pop("--global", None):
        usage.append("[--global]")
    usage += command.collect_usage_pieces(context)
    paragraphs = inspect.cleandoc(command.help or "").split("\n\n")
    return Entry(
        " ".join(usage), [" ".join(text.split()) for text in paragraphs], list(options.items())
    )


def markdown(root: click.Context) -> str:
    lines = ["# Commands", "", "`make docs` writes this page from the program.", ""]
    lines += [*_entry(root).paragraphs[1:], _COMMON, "", f"Exit status {EXIT_STATUSES}"]
    for entry in _entries(root):
        lines += ["", f"### `{entry.usage}`"]
        for paragraph in entry.paragraphs:
            lines += ["", paragraph]
        if entry.options:
            lines.append("")
        for name, text in entry.options:
            lines.append(f"- `{name}`: {text}" if text else f"- `{name}`")
    return "\n".join(lines) + "\n"


def roff(root: click.Context) -> str:
    summary, *about = _entry(root).paragraphs
    lines = ['.TH GIT-LESSONS 1 "" gitlessons "Git Manual"']
    lines += [".SH NAME", f"git\\-lessons \\- {_text(summary)}"]
    lines += [".SH SYNOPSIS", "git lessons [COMMAND] [ARGS]..."]
    lines += [".SH DESCRIPTION", *map(_text, about), _text(_COMMON)]
    lines += [".SH COMMANDS"]
    for entry in _entries(root):
        lines += [".SS", _text(entry.usage)]
        for paragraph in entry.paragraphs:
            lines += [".PP", _text(paragraph)]
        for name, text in entry.options:
            lines += [".TP", f"\\fB{_text(name)}\\fR", _text(text)]
    lines += [".SH EXIT STATUS", EXIT_STATUSES]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("~", "\\(ti")
