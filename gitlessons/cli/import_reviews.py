"""`import` for review comments."""

import re
import shlex
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import click

from gitlessons.cli import import_listing, import_picking, import_reading
from gitlessons.cli.json_forms import found_as_json
from gitlessons.cli.replayed import ReplayProgress
from gitlessons.cli.terminal import say, show, show_json
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting.reading import can_read
from gitlessons.llm import models
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted, shorten
from gitlessons.reviews import reading
from gitlessons.reviews.github import saved_comments
from gitlessons.reviews.known import Known, links_of
from gitlessons.reviews.points import Point, gathered
from gitlessons.reviews.survey import Survey, Surveyor
from gitlessons.reviews.threads import OUTSIDERS

_MOST_LINKS = 3
_EXAMPLE = re.compile(r"(?:, such as)?: \{.*")  # at the end of a fault, in JSON
_MOST_NOTED = 160  # characters of why a rule has no check


class Source(NamedTuple):
    """One of these is given."""

    pulls: Sequence[str]
    since: datetime | None
    files: Sequence[str]


def refuse_saved_comments(paths: Sequence[str]) -> None:
    """As an instruction file, each line of their JSON would be offered as a rule."""
    for path in paths:
        if path.endswith((".json", ".jsonl")) and saved_comments(_data_of(path), path)[0]:
            hint = f"run: git lessons import --comments {shlex.quote(path)}"
            raise LessonsError(f"{path} holds review comments", hint)


def _data_of(path: str) -> bytes:
    with click.open_file(path, "rb") as file:
        return bytes(file.read())


def run(
    workspace: Workspace, source: Source, pick: str | None, no_model: bool, as_json: bool
) -> None:
    """What was read before a failure is still offered. The failure comes last."""
    known, has_model = Known(workspace), can_read(workspace)
    survey = _survey(workspace, source, known, has_model and not no_model)
    if survey.failure and not survey.comments:
        raise survey.failure
    points = gathered(survey.points + _read_by_model(workspace, survey))
    say(*_notes(survey, source), _summary(survey, points))
    if not has_model and survey.comments:
        say(f"hint: {models.what_it_would_add('find the rules that are put less plainly')}")
    _offer(workspace, known, points, pick, as_json)
    if survey.failure:
        raise survey.failure


def _survey(workspace: Workspace, source: Source, known: Known, has_model: bool) -> Survey:
    progress = ReplayProgress("Reading reviews")
    surveyor = Surveyor(workspace, known, has_model, progress.show)
    try:
        if source.files:
            names = {"stdin" if path == "-" else path: path for path in source.files}
            return surveyor.of_files({name: _data_of(path) for name, path in names.items()})
        if source.since:
            return surveyor.since(source.since.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))
        return surveyor.of_pulls(source.pulls)
    finally:
        progress.end()


def _read_by_model(workspace: Workspace, survey: Survey) -> list[Point]:
    what = f"{counted(len(survey.for_a_model), 'comment')}, with the code that they are on"
    with import_reading.sending(workspace, what) as progress:
        points, problems = reading.by_model(workspace, survey.for_a_model, progress)
    if problems:
        say(f"note: {counted(len(problems), 'comment')} read without the model: {problems[0]}")
    return points


def _notes(survey: Survey, source: Source) -> Iterator[str]:
    if reasons := [f"{count:,} {reason}" for reason, count in survey.left_out.most_common()]:
        yield f"note: left out: {'; '.join(reasons)}"
    if source.files and survey.left_out[OUTSIDERS]:
        yield "note: in a file, a private member looks like an outsider; --pr and --since can tell"


def _summary(survey: Survey, points: list[Point]) -> str:
    enforced = sum(bool(each.fields["checks"]) for each in points)
    text = f"{counted(len(points), 'rule')} in {counted(survey.comments, 'review comment')}"
    return f"{text}, {enforced} with a check and {len(points) - enforced} told" if points else text


def _offer(
    workspace: Workspace, known: Known, points: list[Point], pick: str | None, as_json: bool
) -> None:
    found = dict(enumerate(map(known.as_found, points), 1))
    rules = list(found.values())
    replays = import_picking.replays_of(workspace, rules)
    if pick is None and not as_json:
        show(*import_listing.listing(rules, replays, lambda at: _sources(points[at - 1])))
    numbers = import_picking.picked(workspace, rules, replays, pick, as_json)
    ids = {at: known.propose(points[at - 1]) for at in numbers}
    if numbers or pick not in (None, "none"):
        for point in points:
            known.add_links(point)
    if as_json:
        forms = [
            found_as_json(at, each, replays.get(at), ids.get(at)) for at, each in found.items()
        ]
        show_json([form | _as_json(point) for form, point in zip(forms, points, strict=True)])
    elif ids:
        import_picking.report(workspace, list(ids.values()))
    elif points:
        import_picking.report_none(rules, replays)


def _sources(point: Point) -> list[str]:
    cause = _EXAMPLE.sub("", point.problem)
    lines = [f"no check: {shorten(cause, _MOST_NOTED)}"] if cause else []
    if point.pulls > 1:
        lines.append(f"said on {point.pulls} pull requests")
    return lines + [link["url"] for link in links_of(point)[:_MOST_LINKS]]


def _as_json(point: Point) -> dict[str, object]:
    numbers = sorted({each.pull for each in point.comments} - {0})
    return {"pull_requests": numbers, "problem": point.problem or None}
