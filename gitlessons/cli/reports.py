"""Reports in the formats that CI hosts read. In each, a lesson's text stays text."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from gitlessons.cli import code_quality, summary
from gitlessons.cli.report_places import worst_first
from gitlessons.cli.terminal import say
from gitlessons.model.exceptions import NEW_EXCEPTION
from gitlessons.model.findings import Problem
from gitlessons.model.text import counted, plain

if TYPE_CHECKING:  # it loads all that `diff` needs
    from gitlessons.verify.lesson_diff import Note

FORMATS = ("text", "json", "markdown", "github", "gitlab", "sarif")
_HEADINGS = {
    "exceptions": "New exceptions",
    "loosened": "LOOSENED",
    "retired": "Retired",
    "approvers": "Approvers changed",
    "unsigned": "Unsigned, so not in force",
    "added": "Added",
    "tightened": "Tightened",
    "unchanged": "Decided, with no effect on what is enforced",
    "proposed": "Proposed",
}
_NO_CHANGES = "No change to the lessons."
format_option = click.option("--format", "format_", type=click.Choice(FORMATS), default="text")


def report_and_exit(problems: list[Problem], format_: str, title: str) -> None:
    if report := render(problems, format_, title):
        click.echo(report)
    errors = sum(problem.severity == "error" for problem in problems)
    say(f"{title}: {counted(errors, 'error') if errors else 'passed'}")
    click.get_current_context().exit(int(errors > 0))


def render(problems: list[Problem], format_: str, title: str) -> str:
    if format_ == "json":
        return json.dumps([problem._asdict() for problem in problems], indent=2)
    if format_ == "sarif":
        from gitlessons.cli import sarif  # slow to load

        return json.dumps(sarif.log(problems), indent=2)
    if format_ == "gitlab":
        return json.dumps(code_quality.report(problems), indent=2)
    if format_ == "markdown":
        return _printable(as_markdown(problems, title))
    if format_ == "github":
        return "\n".join(map(_annotation, problems))
    return "\n".join(map(_text, problems))


def as_markdown(problems: list[Problem], title: str) -> str:
    return "\n".join([f"### {title}", "", *_markdown_lines(worst_first(problems)), ""])


def _printable(markdown: str) -> str:
    """Scripts send it to a step's summary, with the newline that printing adds."""
    return summary.fitted(markdown, summary.MOST_BYTES - 1)


def _where(problem: Problem) -> str:
    return problem.path + (f":{problem.line}" if problem.line else "")


def _text(problem: Problem) -> str:
    # The severity goes first: a line that began with a file's name could be made to begin with ::,
    # as a command does.
    where = f"{_where(problem)}: " if problem.path else ""
    hints = "".join(f"\n  {_inert('hint: ' + hint)}" for hint in problem.hint.splitlines())
    return _inert(f"{problem.severity}: {where}{problem.message}") + hints


def _inert(line: str) -> str:
    """GitHub and Azure act on ##[command] and ##vso[command] wherever in a log line they stand."""
    return re.sub(r"##(?=\w*\[)", "# #", plain(line))


def _code(text: str) -> str:
    """A code span: the one place where Markdown makes no link, mention, emoji or HTML of text."""
    text = plain(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}"


def _markdown_lines(problems: list[Problem]) -> list[str]:
    new = [_markdown(each) for each in problems if each.code.startswith(NEW_EXCEPTION)]
    rest = [_markdown(each) for each in problems if not each.code.startswith(NEW_EXCEPTION)]
    if not new:
        return rest or ["Nothing found."]
    heading = ["#### Findings", ""] if rest else ["Nothing else found."]
    return [f"#### {_HEADINGS['exceptions']}", "", *new, "", *heading, *rest]


def _markdown(problem: Problem) -> str:
    where = f" in {_code(_where(problem))}" if problem.path else ""
    hints = "".join(f"\n  - {_code(hint)}" for hint in problem.hint.splitlines())
    return f"- **{problem.severity}**{where}: {_code(problem.message)}{hints}"


def _annotation(problem: Problem) -> str:
    fields = {"file": problem.path, "line": problem.line, "title": "git lessons"}
    properties = [f"{key}={_github_property(str(value))}" for key, value in fields.items() if value]
    message = "\n".join(map(_inert, [problem.message, *problem.hint.splitlines()]))
    severity = "notice" if problem.severity == "note" else problem.severity
    return f"::{severity} {','.join(properties)}::{_github_data(message)}"


def _github_data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _github_property(text: str) -> str:
    return _github_data(plain(text)).replace(":", "%3A").replace(",", "%2C")


def render_diff(notes: list["Note"], format_: str) -> str:
    if format_ == "json":
        return json.dumps([note._asdict() for note in notes], indent=2)
    if format_ == "markdown":
        return _printable(diff_as_markdown(notes))
    return "\n".join(_diff_text(notes)).strip("\n") or _NO_CHANGES


def diff_as_markdown(notes: list["Note"]) -> str:
    lines = list(_diff_markdown(notes)) if notes else ["", _NO_CHANGES]
    return "\n".join(["### Lessons in this change", *lines, ""])


def _sections(notes: list["Note"]) -> Iterator[tuple[str, list["Note"]]]:
    for kind, heading in _HEADINGS.items():
        if group := [note for note in notes if note.kind == kind]:
            yield heading, group


def _details(note: "Note") -> list[str]:
    details = list(note.details)
    if note.signed_by:
        details.append(f"signed by {note.signed_by}")
    return details


def _diff_text(notes: list["Note"]) -> Iterator[str]:
    for heading, group in _sections(notes):
        yield from ("", heading)
        for note in group:
            yield f"  * {_inert(note.title)}"
            yield from (f"      - {_inert(detail)}" for detail in _details(note))


def _diff_markdown(notes: list["Note"]) -> Iterator[str]:
    for heading, group in _sections(notes):
        yield from ("", f"#### {'⚠️ ' if heading.isupper() else ''}{heading}", "")
        for note in group:
            yield f"- {_code(note.title)}"
            yield from (f"  - {_code(detail)}" for detail in _details(note))
