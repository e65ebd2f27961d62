"""The options that state a lesson's fields and checks outright."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from gitlessons.model.lesson import LEVELS, Document
from gitlessons.wording.stated import stated_command

F = TypeVar("F", bound=Callable[..., Any])

_AUDIENCES = click.Choice(
    ["everyone", "agents", "claude", "codex", "gemini", "copilot", "cursor"], case_sensitive=False
)
binds_option = click.option(
    "--binds", multiple=True, type=_AUDIENCES, metavar="WHO", help="everyone, agents, or an agent."
)

_OPTIONS = [
    click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), help="How firmly it holds."),
    binds_option,
    click.option("--why", help="The reason, shown with every refusal."),
    click.option("--instead", help="What to do instead, shown with every refusal."),
    click.option("--command", multiple=True, metavar="LINE", help='Forbid a command, as in "terraform apply".'),
    click.option("--push-to", multiple=True, metavar="BRANCH", help="Forbid pushing to a branch."),
    click.option("--force-push", is_flag=True, help="Forbid forced pushes; with --push-to, only there."),
    click.option("--path", multiple=True, metavar="PATTERN", help="Forbid changing these files."),
    click.option("--generated", is_flag=True, help="With --path: forbid only direct edits, not a generator's."),
    click.option("--read", multiple=True, metavar="PATTERN", help="Forbid reading these files."),
    click.option("--text", multiple=True, help="Forbid adding this text to files."),
    click.option("--pattern", multiple=True, metavar="RE2", help="Forbid adding text that matches."),
    click.option("--message", multiple=True, metavar="TEXT", help="Forbid this text in commit messages."),
    click.option("--in", "inside", multiple=True, metavar="PATTERN", help="Limit --text and --pattern to these files."),
    click.option("--except", "exceptions", multiple=True, metavar="PATTERN", help="Leave these files out."),
    click.option("--ignore-case", is_flag=True, help="For --text, --pattern and --message."),
    click.option("--reminder", is_flag=True, help="No check, whatever the wording."),
]


def lesson_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def stated_fields(options: Document) -> Document:
    fields = _present({key: options[key] for key in ("level", "binds", "why", "instead")})
    checks = _checks(options)
    if checks and options["reminder"]:
        raise click.UsageError("--reminder means no check, so it cannot go with one")
    return fields | ({"checks": checks} if checks or options["reminder"] else {})


def _checks(options: Document) -> list[Document]:
    push = _present({"to": options["push_to"], "force": options["force_push"]})
    path = _present({"write": options["path"], "read": options["read"], "generated": options["generated"]})
    text = _present({"contains": options["text"], "matches": options["pattern"]})
    message = _present({"contains": options["message"]})
    inside, exceptions = _present({"in": options["inside"]}), _present({"except": options["exceptions"]})
    case = _present({"ignore_case": options["ignore_case"]})
    if (inside and not text) or (exceptions and not (text or path)) or (case and not (text or message)):
        raise click.UsageError("--in, --except and --ignore-case qualify a check; state it too, as with --text")
    kinds = {
        "push": push,
        "path": path and path | exceptions,
        "text": text and text | case | inside | exceptions,
        "message": message and message | case,
    }
    return [*map(stated_command, options["command"]), *({kind: check} for kind, check in kinds.items() if check)]


def _present(fields: Document) -> Document:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items() if value}
