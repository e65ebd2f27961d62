"""The test command."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from gitlessons.cli import reports
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.findings import Problem
from gitlessons.model.lesson import Document, Lesson
from gitlessons.model.text import listing
from gitlessons.proving import junit, testing
from gitlessons.proving.staleness import stale_paths
from gitlessons.proving.testing import Plan, Trial
from gitlessons.state.verification import Verification

_SEVERITIES = {"failed": "error", "not run": "warning", "skipped": "note"}
_OUTPUT_LINES = 15
_report = click.Path(exists=True, dir_okay=False)


@click.command("test")
@click.argument("references", metavar="[ID]...", nargs=-1)
@click.option("--at-evidence", is_flag=True, help="Show that each case fails at its evidence commit.")
@click.option("--results", multiple=True, type=_report, help="Run no case: read the results from this JUnit XML.")
@click.option("--no-cases", is_flag=True, help="Judge the examples only.")
@click.option("--timeout", type=click.IntRange(1), metavar="SECONDS", help="For each case, in place of its own.")
@click.option("--junit", "output", type=click.Path(dir_okay=False), help="Write the results as JUnit XML.")
@click.option("--format", "format_", type=click.Choice(reports.FORMATS), default="text")
@json_option
def test_(
    references: tuple[str, ...],
    at_evidence: bool,
    results: tuple[str, ...],
    no_cases: bool,
    timeout: int | None,
    output: str | None,
    format_: str,
    as_json: bool,
) -> None:
    """Judge the lessons' examples, and run their signed cases."""
    if at_evidence + bool(results) + no_cases > 1:
        raise click.UsageError("give only one of --at-evidence, --results and --no-cases")
    workspace, format_ = open_workspace(), "json" if as_json else format_
    items = list(map(workspace.find, references)) or [item for item in workspace.lessons if item.binds_here]
    done = []
    for trial in testing.trials(workspace, items, Plan(results, at_evidence, no_cases, timeout)):
        done.append(trial)
        if format_ == "text":
            show(*_lines(workspace, trial))
    if output:
        Path(output).parent.mkdir(parents=True, exist_ok=True)
        Path(output).write_bytes(junit.written([trial.as_test() for trial in done]))
    _report_on(workspace, items, done, format_)
    outcomes = Counter(trial.result.outcome for trial in done)
    summary = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.items())
    say(summary or "No lesson has an example or a case")
    click.get_current_context().exit(1 if outcomes["failed"] else 3 if outcomes["not run"] else 0)


def _state(workspace: Workspace, item: Item) -> str:
    return Verification(workspace.clone).state_of(Lesson.of(item.content, ""))


def _lines(workspace: Workspace, trial: Trial) -> Iterator[str]:
    item, what, result = trial
    state = f"; the lesson is {_state(workspace, item)}" if what == "case" else ""
    yield f"{result.outcome:<7}  {item.name}: {what}{f' ({result.why})' if result.why else ''}{state}"
    if result.outcome in ("failed", "not run"):
        yield from (f"         | {line}" for line in result.output.splitlines()[-_OUTPUT_LINES:])


def _report_on(workspace: Workspace, items: list[Item], done: list[Trial], format_: str) -> None:
    stale = stale_paths(workspace, items)
    warnings = [_stale(item, stale[item.id]) for item in items if item.id in stale]
    if format_ in ("text", "json"):
        say(*(f"warning: {warning.message}" for warning in warnings))
    if format_ == "json":
        show_json([_as_json(workspace, trial) for trial in done])
    elif format_ != "text":
        problems = [_problem(trial) for trial in done if trial.result.outcome != "passed"]
        click.echo(reports.render([*problems, *warnings], format_, "The lessons' examples and cases"))


def _as_json(workspace: Workspace, trial: Trial) -> Document:
    item, what, result = trial
    return {"id": item.id, "name": item.name, "what": what, **result._asdict(), "verification": _state(workspace, item)}


def _problem(trial: Trial) -> Problem:
    item, what, result = trial
    lesson = f'The lesson {item.name} ("{item.content["rule"]}")'
    if result.outcome == "failed":
        message = f"{lesson} is failing" if what == "case" else f"{lesson} fails its {what}"
    else:
        message = f"{lesson} was not verified"
    hint = f"try it with: git lessons test {item.name}"
    return Problem(f"{what}/{item.id}", f"{message}: {result.why}", hint, severity=_SEVERITIES[result.outcome])


def _stale(item: Item, patterns: list[str]) -> Problem:
    message = f"No file matches {listing(patterns)} any more, which the lesson {item.name} is about."
    return Problem(f"stale/{item.id}", message, f"change or end it: git lessons edit {item.name}", severity="warning")
