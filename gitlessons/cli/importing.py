"""The import command."""

import re
import sys

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import is_person, json_option, open_workspace, say, show, show_json
from gitlessons.decisions import imports
from gitlessons.decisions.imports import Found
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.text import counted
from gitlessons.wording.describe import catches

_HOW = "numbers as in 1,4-6, or checks, or all"


@click.command("import")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--pick", metavar="LINES", help=f"Propose these without asking: {_HOW}.")
@click.option("--all", "every_line", is_flag=True, help="Also list the lines that read as description.")
@json_option
def import_(files: tuple[str, ...], pick: str | None, every_line: bool, as_json: bool) -> None:
    """Pick rules from CLAUDE.md, AGENTS.md and Cursor's files.

    What you pick becomes private proposals, marked as imported. The files are not changed.
    """
    workspace = open_workspace()
    paths = list(files) or imports.instruction_files(workspace)
    if not paths:
        raise LessonsError(
            "there is no CLAUDE.md, AGENTS.md or Cursor rule file here", "name one: git lessons import FILE"
        )
    found, notes = imports.rules_of(workspace, paths, every_line)
    say(*(f"note: {note}" for note in notes))
    picked = [] if pick is None else _picked(pick, found)
    if pick is None and not as_json:
        _list(found, len(paths))
        picked = _ask(found) if found and is_person() else []
    ids = {number: imports.propose(workspace, found[number - 1]) for number in picked}
    if as_json:
        show_json([_as_json(number, each, ids.get(number)) for number, each in enumerate(found, 1)])
    elif ids:
        _report(Workspace(workspace.clone), list(dict.fromkeys(ids.values())))
    elif found:
        say("Nothing was proposed", f"hint: pick with: git lessons import --pick LINES ({_HOW})")


def _list(found: list[Found], files: int) -> None:
    for number, each in enumerate(found, 1):
        effect = [f"{each.fields['level']}: {catches(check)}" for check in each.fields["checks"]] or ["a reminder"]
        known = f"; already {each.known_as}" if each.known_as else ""
        show(f"{number:>3}  {each.fields['rule']}  ({each.place}{known})", *(f"       {line}" for line in effect))
    checks = sum(bool(each.fields["checks"]) for each in found)
    say(f"{counted(len(found), 'rule')} in {counted(files, 'file')}, {checks} with a check")


def _ask(found: list[Found]) -> list[int]:
    while True:
        click.echo(f"Which shall be proposed? Type {_HOW}; Enter for none: ", err=True, nl=False)
        try:
            return _picked(sys.stdin.readline(), found)
        except LessonsError as error:
            say(str(error))


def _picked(answer: str, found: list[Found]) -> list[int]:
    """What was proposed or turned down before comes again only by its number."""
    answer = answer.strip().lower()
    if answer == "none":
        return []
    if answer in ("all", "checks"):
        new = ((number, each) for number, each in enumerate(found, 1) if not each.known_as)
        return [number for number, each in new if answer == "all" or each.fields["checks"]]
    numbers: list[int] = []
    for part in re.sub(r"\s*[-\u2013]\s*", "-", answer).replace(",", " ").split():
        span = re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last <= len(found):
            raise LessonsError(f"{part} is not among the rules, which go from 1 to {len(found)}", f"give {_HOW}")
        numbers += range(first, last + 1)
    return list(dict.fromkeys(numbers))


def _as_json(number: int, found: Found, lesson_id: str | None) -> Document:
    return {
        "number": number,
        "file": found.file,
        "line": found.line,
        **found.fields,
        "known_as": found.known_as or None,
        "id": lesson_id,
    }


def _report(workspace: Workspace, ids: list[str]) -> None:
    items = [workspace.find(lesson_id) for lesson_id in ids]
    show(*(f"{'Proposed' if item.waiting else 'Already active:'} {cards.title(item)}" for item in items))
    if waiting := [item.id for item in items if item.waiting]:
        say(f"hint: none is in force until a person runs: git lessons approve {' '.join(waiting)}")
