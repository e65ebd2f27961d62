"""Commands for CI and reviewers."""

import click

from gitlessons.cli import reports
from gitlessons.cli.selection import current_clone
from gitlessons.cli.terminal import json_option, say
from gitlessons.gates import ci, git_hooks
from gitlessons.model.findings import Problem
from gitlessons.model.text import counted
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import personal
from gitlessons.verify import lesson_diff
from gitlessons.verify import verify as verifying

_format_option = click.option("--format", "format_", type=click.Choice(reports.FORMATS), default="text")


def _finish(problems: list[Problem], format_: str, title: str) -> None:
    if report := reports.render(problems, format_, title):
        click.echo(report)
    errors = sum(problem.severity == "error" for problem in problems)
    say(f"{title}: {counted(errors, 'error') if errors else 'passed'}")
    click.get_current_context().exit(int(errors > 0))


@click.command()
@click.option("--staged", is_flag=True, help="Judge the next commit, as the pre-commit hook would. The default.")
@click.option("--range", "span", metavar="A..B", help="Judge what B adds to A, as CI does.")
@_format_option
@json_option
def check(staged: bool, span: str | None, format_: str, as_json: bool) -> None:
    """Check changes against the lessons."""
    if staged and span is not None:
        raise click.UsageError("give --staged or --range, not both")
    clone = current_clone()
    if span is not None:
        problems, notices = ci.check_range(clone, span)
    else:
        clone = personal.with_lessons(clone) or clone
        snapshot = Snapshots(patience=None).of(clone)
        verdict, problems = git_hooks.staged(clone, snapshot)
        problems += [ci.as_problem(f, "error" if f.holds else "note") for f in (*verdict.held, *verdict.told)]
        notices = snapshot.notices
    say(*(f"note: {notice}" for notice in notices))
    if not clone.has_lessons():
        say("note: this repository has no lessons; set them up with: git lessons init")
    _finish(problems, "json" if as_json else format_, "Changes against the lessons")


@click.command()
@click.option("--base", metavar="REF", help="Verify HEAD as a pull request into REF.")
@_format_option
@json_option
def verify(base: str | None, format_: str, as_json: bool) -> None:
    """Verify that .lessons/ changed only by approvers' signatures."""
    _finish(verifying.verify(current_clone(), base), "json" if as_json else format_, "Signatures on the lessons")


@click.command()
@click.argument("base")
@click.option("--format", "format_", type=click.Choice(["text", "json", "markdown"]), default="text")
@json_option
def diff(base: str, format_: str, as_json: bool) -> None:
    """Explain what HEAD would do to BASE's lessons."""
    click.echo(reports.render_diff(lesson_diff.notes_on(current_clone(), base), "json" if as_json else format_))
