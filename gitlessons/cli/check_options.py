"""The options that state a lesson's fields and checks outright."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from gitlessons.hosts.table import HOSTS
from gitlessons.model.content import Content
from gitlessons.model.lesson import LEVELS, Document
from gitlessons.proving import evidence
from gitlessons.state.clone import Clone
from gitlessons.wording.stated import stated_command

F = TypeVar("F", bound=Callable[..., Any])

_AUDIENCES = click.Choice(["everyone", "agents", *HOSTS], case_sensitive=False)
binds_option = click.option(
    "--binds", multiple=True, type=_AUDIENCES, metavar="WHO", help="everyone, agents, or an agent."
)

_OPTIONS = [
    click.option(
        "--level", type=click.Choice(LEVELS, case_sensitive=False), help="How firmly it holds."
    ),
    binds_option,
    click.option("--why", help="The reason, shown with every refusal."),
    click.option("--instead", help="What to do instead, shown with every refusal."),
    click.option(
        "--when", multiple=True, metavar="TOPIC", help="Remind of it when a prompt has this word."
    ),
    click.option(
        "--when-path", multiple=True, metavar="PATTERN", help="Remind of it at these files."
    ),
    click.option(
        "--when-command", multiple=True, metavar="LINE", help="Remind of it at this command."
    ),
    click.option(
        "--command",
        multiple=True,
        metavar="LINE",
        help='Forbid a command, as in "terraform apply".',
    ),
    click.option(
        "--without",
        multiple=True,
        metavar="WORD",
        help="Let --command pass with this flag or runner.",
    ),
    click.option(
        "--commit-on", multiple=True, metavar="BRANCH", help="Forbid committing on a branch."
    ),
    click.option(
        "--branch-name",
        multiple=True,
        metavar="PATTERN",
        help="Require new branches to be named so.",
    ),
    click.option("--push-to", multiple=True, metavar="BRANCH", help="Forbid pushing to a branch."),
    click.option(
        "--force-push", is_flag=True, help="Forbid forced pushes; with --push-to, only there."
    ),
    click.option("--path", multiple=True, metavar="PATTERN", help="Forbid changing these files."),
    click.option(
        "--generated",
        is_flag=True,
        help="With --path: forbid only direct edits, not a generator's.",
    ),
    click.option("--read", multiple=True, metavar="PATTERN", help="Forbid reading these files."),
    click.option(
        "--untracked", multiple=True, metavar="PATTERN", help="Forbid committing these files."
    ),
    click.option("--text", multiple=True, help="Forbid adding this text to files."),
    click.option(
        "--pattern", multiple=True, metavar="RE2", help="Forbid adding text that matches."
    ),
    click.option(
        "--message", multiple=True, metavar="TEXT", help="Forbid this text in commit messages."
    ),
    click.option("--subject", metavar="RE2", help="Require commit subjects to match."),
    click.option(
        "--max-subject",
        type=click.IntRange(1),
        metavar="N",
        help="Limit the length of commit subjects.",
    ),
    click.option(
        "--reply", multiple=True, metavar="TEXT", help="Forbid this text in an agent's replies."
    ),
    click.option("--tool", multiple=True, metavar="NAME", help="Forbid an agent's tool."),
    click.option(
        "--server", multiple=True, metavar="NAME", help="Forbid every tool of an MCP server."
    ),
    click.option(
        "--run",
        multiple=True,
        metavar="LINE",
        help="Require this command to pass after the last change.",
    ),
    click.option(
        "--before",
        multiple=True,
        metavar="WHEN",
        help="With --run: commit, push, end, or a command.",
    ),
    click.option(
        "--together", multiple=True, metavar="PATTERN", help="Require this file to change too."
    ),
    click.option(
        "--after",
        multiple=True,
        metavar="PATTERN",
        help="Limit --run and --together to these changes.",
    ),
    click.option(
        "--in",
        "inside",
        multiple=True,
        metavar="PATTERN",
        help="Limit --text, --pattern or --command to here.",
    ),
    click.option(
        "--except", "exceptions", multiple=True, metavar="PATTERN", help="Leave these files out."
    ),
    click.option(
        "--ignore-case", is_flag=True, help="For --text, --pattern, --message and --reply."
    ),
    click.option("--reminder", is_flag=True, help="No check, whatever the wording."),
    click.option(
        "--violates", multiple=True, metavar="EXAMPLE", help="Add an example that must be caught."
    ),
    click.option("--fine", multiple=True, metavar="EXAMPLE", help="Add an example that must pass."),
    click.option(
        "--case", metavar="COMMAND", help="A command that fails while the problem is there."
    ),
    click.option(
        "--case-timeout",
        type=click.IntRange(1),
        metavar="SECONDS",
        help="How long the case may take.",
    ),
    click.option(
        "--fails-at", metavar="COMMIT", help="Pin the case to a commit that has the problem."
    ),
    click.option(
        "--evidence",
        multiple=True,
        metavar="WHAT",
        help="A commit, a JUnit XML file, a URL, or turn:N.",
    ),
]
_QUALIFIERS = {
    "inside": ("--in", "text", "pattern", "command"),
    "exceptions": (
        "--except",
        "text",
        "pattern",
        "path",
        "read",
        "untracked",
        "command",
        "run",
        "together",
    ),
    "ignore_case": ("--ignore-case", "text", "pattern", "message", "subject", "reply"),
    "generated": ("--generated", "path"),
    "without": ("--without", "command"),
    "before": ("--before", "run"),
    "after": ("--after", "run", "together"),
}


def lesson_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def stated_fields(options: Document) -> Content:
    fields = _present({key: options[key] for key in ("level", "binds", "why", "instead")})
    when = _present(
        {
            "topics": options["when"],
            "paths": options["when_path"],
            "commands": options["when_command"],
        }
    )
    fields, checks = fields | _present({"when": when}), _checks(options)
    if checks and options["reminder"]:
        raise click.UsageError("--reminder means no check, so it cannot go with one")
    return fields | ({"checks": checks} if checks or options["reminder"] else {})


def stated_proof(options: Document, clone: Clone, old: Content) -> Content:
    """Evidence is added to what the lesson has. An empty --case takes the case away."""
    pin = evidence.commit_named(clone, options["fails_at"]) if options["fails_at"] else ""
    new = [each for text in options["evidence"] for each in evidence.named(clone, text)]
    if pin:
        new.append({"commit": pin})
    every = [*old.get("evidence", []), *new]
    fields: Content = (
        {"evidence": [each for at, each in enumerate(every) if each not in every[:at]]}
        if new
        else {}
    )
    stated = _present(
        {
            "run": (options["case"] or "").strip(),
            "timeout": options["case_timeout"],
            "fails_at": pin,
        }
    )
    if stated and "run" not in old.get("case", {}) | stated:
        raise click.UsageError(
            "--fails-at and --case-timeout qualify a case; state that too, with --case"
        )
    if stated or options["case"] is not None:
        fields["case"] = old.get("case", {}) | stated if stated else {}
    return fields


def typed_examples(options: Document) -> dict[str, list[str]]:
    return _present({group: options[group] for group in ("violates", "fine")})


def _checks(options: Document) -> list[Document]:
    for name, (option, *checks) in _QUALIFIERS.items():
        if options[name] and not any(options[check] for check in checks):
            raise click.UsageError(
                f"{option} qualifies a check; state that too, as with --{checks[0]}"
            )

    def given(**fields: str) -> Document:
        return _present({field.removesuffix("_"): options[name] for field, name in fields.items()})

    but, case = given(except_="exceptions"), given(ignore_case="ignore_case")
    has_files = any(
        options[name] for name in ("text", "pattern", "path", "read")
    )  # then the places are theirs
    limits = given(without="without") | ({} if has_files else given(in_="inside") | but)
    parts = [
        *(("command", stated_command(line), limits) for line in options["command"]),
        ("push", given(to="push_to", force="force_push"), {}),
        ("branch", given(commit="commit_on", names="branch_name"), {}),
        (
            "path",
            given(write="path", read="read", commit="untracked"),
            given(generated="generated") | but,
        ),
        ("text", given(contains="text", matches="pattern"), case | given(in_="inside") | but),
        (
            "message",
            given(contains="message", subject_requires="subject", max_subject="max_subject"),
            case,
        ),
        ("reply", given(contains="reply"), case),
        ("tool", given(tools="tool", servers="server"), {}),
        *(
            ("run", {"command": [line]}, given(before="before", after="after") | but)
            for line in options["run"]
        ),
        ("together", given(change="together"), given(when="after") | but),
    ]
    return [{kind: check | qualifiers} for kind, check, qualifiers in parts if check]


def _present(fields: Document) -> Document:
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in fields.items()
        if value
    }
