"""The explain command."""

import os
import shlex
from collections.abc import Iterator

import click

from gitlessons.cli import cards
from gitlessons.cli.finding import readable_workspace
from gitlessons.cli.terminal import json_option, show, show_json
from gitlessons.gates.explanation import KINDS, Explanation, explanation, kind_of
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document, Lesson, stricter
from gitlessons.model.text import shorten
from gitlessons.snapshot.locate import home_of
from gitlessons.state import allowances

_KIND_NAMES = {"message": "a commit message", "text": "text in a file"}
_VERDICTS = {"block": "An agent would be refused", "ask": "An agent would have to ask", "remind": "Nothing holds this"}


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option("--as", "kind", type=click.Choice(KINDS), help="What TEXT is, where the guess is wrong.")
@click.option("--content", metavar="TEXT", help="With a path: text to be written there.")
@json_option
def explain(words: tuple[str, ...], kind: str | None, content: str | None, as_json: bool) -> None:
    """Show which lessons a command, a path or a message meets.

    Nothing is run. Proposals are tried too, and marked.
    """
    workspace = readable_workspace()
    clone = next(iter(home_of(os.getcwd())), workspace.clone)
    kind = kind or ("path" if content is not None else kind_of(" ".join(words)))
    text = shlex.join(words) if kind == "command" and len(words) > 1 else " ".join(words)
    waiting = [item for item in workspace.lessons if item.waiting and not item.binds_here]
    result = explanation(clone, kind, text, content, [Lesson.of(item.content, item.name) for item in waiting])
    states = dict.fromkeys(allowances.suspensions(clone), "suspended") | {item.id: "proposed" for item in waiting}
    levels = [finding.level for finding in result.findings if finding.lesson.id not in states]
    verdict = stricter("remind", *levels, *(guard.level for guard in result.guards))
    if as_json:
        lessons = [_as_json(finding, states) for finding in result.findings]
        guards = [guard._asdict() for guard in result.guards]
        answer = "pass" if verdict == "remind" else verdict
        show_json({"as": kind, "verdict": answer, "effects": result.effects, "lessons": lessons, "guards": guards})
    else:
        show(f"As {_KIND_NAMES.get(kind, f'a {kind}')}: {shorten(text)}", *_lines(result, states))
        show("", _conclusion(result, verdict))


def _conclusion(result: Explanation, verdict: str) -> str:
    if verdict == "remind" and any(finding.holds for finding in result.findings):
        return "It passes for now: the lessons that would hold it are proposed or suspended"
    return _VERDICTS[verdict] if result.findings or result.guards else "It meets no lesson"


def _as_json(finding: Finding, states: dict[str, str]) -> Document:
    lesson = finding.lesson
    named = {"id": lesson.id, "name": lesson.name, "rule": lesson.rule, "status": states.get(lesson.id, "active")}
    return named | {"level": finding.level, "why": finding.match.what, "instead": finding.instead}


def _lines(result: Explanation, states: dict[str, str]) -> Iterator[str]:
    yield from cards.table([("It", map(shorten, result.effects))])
    for lesson in {finding.lesson.id: finding.lesson for finding in result.findings}.values():
        own = [finding for finding in result.findings if finding.lesson.id == lesson.id]
        level = stricter(*(finding.level for finding in own)) if any(f.match.subject for f in own) else lesson.level
        yield from ("", f"{lesson.name} ({', '.join(filter(None, [level, states.get(lesson.id)]))}): {lesson.rule}")
        yield from cards.table([("Because", (f"this {f.match.what}" for f in own)), ("Instead", [own[0].instead])])
    for guard in result.guards:
        yield from ("", f"Whatever the lessons say ({guard.level}): {guard.reason}")
