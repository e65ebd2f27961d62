"""git lessons import"""

from datetime import datetime

import click

from gitlessons.cli import import_listing, import_picking, import_reading, import_reviews
from gitlessons.cli.days import past_day
from gitlessons.cli.json_forms import found_as_json
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions import imports
from gitlessons.decisions.imports import Found
from gitlessons.decisions.instruction_files import instruction_files
from gitlessons.decisions.picks import HOW_TO_PICK
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting.reading import can_read
from gitlessons.model.errors import LessonsError
from gitlessons.wording.instructions import RULE


@click.command("import")
@click.argument(
    "files", metavar="[FILE]...", nargs=-1, type=click.Path(exists=True, dir_okay=False)
)
@click.option(
    "--pr",
    "pulls",
    metavar="N",
    multiple=True,
    help="Read this pull request's review comments, with gh or glab. May be repeated.",
)
@click.option(
    "--since",
    metavar="DATE",
    type=past_day,
    help="Read all review comments since this day: 2026-12-31, or '2 weeks ago'.",
)
@click.option(
    "--comments",
    metavar="FILE",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    help="Read review comments from the JSON of GitHub's API; - is stdin. May be repeated.",
)
@click.option("--pick", metavar="LINES", help=f"Propose these without asking: {HOW_TO_PICK}.")
@click.option(
    "--all", "every_line", is_flag=True, help="Also list the lines that read as description."
)
@click.option("--left-out", is_flag=True, help="List only the lines that read as description.")
@click.option("--no-model", is_flag=True, help="Send nothing to lessons.model.")
@json_option
def command(
    files: tuple[str, ...],
    pulls: tuple[str, ...],
    since: datetime | None,
    comments: tuple[str, ...],
    pick: str | None,
    every_line: bool,
    left_out: bool,
    no_model: bool,
    as_json: bool,
) -> None:
    """Pick rules from CLAUDE.md, AGENTS.md, Cursor's and ast-grep's files, or from code review.

    Each check is replayed on merged commits, and `--pick checks` leaves out one that would have
    stopped any. What you pick becomes private proposals, marked as imported. The files are not
    changed.
    """
    if comments:  # as after `--comments *.json`
        comments, files = (*comments, *files), ()
    reviews = import_reviews.Source(pulls, since, comments)
    given = sum(map(bool, reviews))
    if given > 1:
        raise click.UsageError("give only one of --pr, --since and --comments")
    if given and (files or every_line or left_out):
        raise click.UsageError(
            "--pr, --since and --comments go alone: no FILE, --all or --left-out"
        )
    if given:
        import_reviews.run(open_workspace(), reviews, pick, no_model, as_json)
    else:
        import_reviews.refuse_saved_comments(files)
        _import_files(open_workspace(), files, pick, every_line, left_out, no_model, as_json)


def _import_files(
    workspace: Workspace,
    files: tuple[str, ...],
    pick: str | None,
    every_line: bool,
    left_out: bool,
    no_model: bool,
    as_json: bool,
) -> None:
    survey = imports.survey(workspace, list(files) or _usual_files(workspace))
    say(*(f"note: {note}" for note in survey.notes))
    has_model = can_read(workspace)
    lines = survey.found
    if has_model and not no_model:
        lines = import_reading.with_model(workspace, lines)
    if left_out:
        lines = [each for each in lines if not each.is_rule]
    found = lines if every_line or left_out else _rules_among(lines)
    replays = import_picking.replays_of(workspace, found)
    if pick is None and not as_json:
        show(*import_listing.listing(found, replays))
    say(import_listing.summary(found, survey.files, replays, len(lines) - len(found)))
    say(*([] if has_model else import_reading.what_a_model_would_add(lines)))
    picked = import_picking.picked(workspace, found, replays, pick, as_json)
    proposed = imports.propose(workspace, [found[number - 1] for number in picked])
    ids = dict(zip(picked, proposed, strict=True))
    if as_json:
        numbered = enumerate(found, 1)
        show_json([found_as_json(at, each, replays.get(at), ids.get(at)) for at, each in numbered])
    elif proposed:
        import_picking.report(workspace, proposed)
    elif found:
        import_picking.report_none(found, replays)


def _usual_files(workspace: Workspace) -> list[str]:
    if paths := instruction_files(workspace):
        return paths
    hint = "name one: git lessons import FILE"
    raise LessonsError("there is no CLAUDE.md, AGENTS.md or Cursor rule file here", hint)


def _rules_among(lines: list[Found]) -> list[Found]:
    """Those that only a model found come last, so the others have the same numbers without it."""
    left_out = [each for each in lines if not each.is_rule]
    say(*(f"note: {note}" for note in import_listing.description_notes(left_out)))
    return sorted((each for each in lines if each.is_rule), key=lambda each: each.reads_as != RULE)
