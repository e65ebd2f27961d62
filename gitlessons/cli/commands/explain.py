"""git lessons explain"""

import os
import shlex
from collections.abc import Iterator

import click

from gitlessons.cli import cards
from gitlessons.cli.json_forms import explanation_as_json
from gitlessons.cli.lookup import readable_workspace
from gitlessons.cli.terminal import json_option, show, show_json
from gitlessons.gates.explanation import INPUTS, Explanation, kind_of
from gitlessons.gates.what_if import WhatIf, what_if
from gitlessons.model.findings import NO_SUBJECT, Finding
from gitlessons.model.lesson import Lesson, stricter
from gitlessons.model.text import shorten
from gitlessons.snapshot.locate import home_of

_KIND_NAMES = {"message": "a commit message", "text": "text in a file"}
_VERDICTS = {
    "block": "An agent would be refused",
    "ask": "An agent would have to ask",
    "remind": "Nothing holds this",
}


@click.command("explain", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option(
    "--as", "kind", type=click.Choice(INPUTS), help="What TEXT is, where the guess is wrong."
)
@click.option("--content", metavar="TEXT", help="With a path: text to be written there.")
@json_option
def command(words: tuple[str, ...], kind: str | None, content: str | None, as_json: bool) -> None:
    """Show which lessons a command, a path or a message meets.

    Nothing is run. Proposals are tried too, and marked.
    """
    workspace = readable_workspace()
    clone = next(iter(home_of(os.getcwd())), workspace.clone)
    text = " ".join(words)
    if not kind:
        kind = kind_of(text) if content is None else "path"
    if kind == "command" and len(words) > 1:
        text = shlex.join(words)
    outcome = what_if(workspace, clone, kind, text, content)
    if as_json:
        show_json(explanation_as_json(kind, outcome))
        return
    kind_name = _KIND_NAMES.get(kind, f"a {kind}")
    show(f"As {kind_name}: {shorten(text)}", *_lines(outcome))
    show("", _conclusion(outcome.explanation, outcome.level))


def _conclusion(result: Explanation, verdict: str) -> str:
    if verdict == "remind" and any(finding.holds for finding in result.findings):
        return "It passes for now: the lessons that would hold it are proposed or suspended"
    return _VERDICTS[verdict] if result.findings or result.guards else "It meets no lesson"


def _lines(outcome: WhatIf) -> Iterator[str]:
    effects, findings, guards = outcome.explanation
    yield from cards.table([("It", map(shorten, effects))])
    lessons = {finding.lesson.id: finding.lesson for finding in findings}
    for lesson in lessons.values():
        own = [finding for finding in findings if finding.lesson.id == lesson.id]
        yield from _lesson_lines(lesson, own, outcome.inactive.get(lesson.id))
    for guard in guards:
        yield from ("", f"Whatever the lessons say ({guard.level}): {guard.reason}")


def _lesson_lines(lesson: Lesson, findings: list[Finding], state: str | None) -> Iterator[str]:
    level = lesson.level
    if any(finding.match.subject != NO_SUBJECT for finding in findings):
        level = stricter(*(finding.level for finding in findings))
    marks = f"{level}, {state}" if state else level
    reasons = [f"this {finding.match.what}" for finding in findings]
    yield from ("", f"{lesson.name} ({marks}): {lesson.rule}")
    yield from cards.table([("Because", reasons), ("Instead", [findings[0].instead])])
