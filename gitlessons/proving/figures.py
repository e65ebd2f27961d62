"""The figures that say of each lesson whether it earns its keep."""

from collections import Counter
from collections.abc import Callable

from gitlessons.changes import exception_list
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_of
from gitlessons.learning import signals, statistics
from gitlessons.model.lesson import AUTHOR, Lesson
from gitlessons.proving import rates
from gitlessons.proving.health import Health, HealthRecords
from gitlessons.proving.periods import Timeline, moment
from gitlessons.proving.standing import MEASURING, STANDINGS, Evidence, effect_of, standing_of
from gitlessons.state import counts

__all__ = ["STANDINGS", "NamedFigures", "figures_of_lessons"]

_SECONDS = 2  # for reading history
_CHANGING = ("level", "retire", "enforce")


class NamedFigures(statistics.Figures):
    id: str
    name: str
    allowed: int
    exceptions: int
    history: rates.History | None  # None if commits cannot show the lesson
    standing: str
    reason: str
    mend: str  # a whole command; empty if nothing needs mending


def figures_of_lessons(
    workspace: Workspace,
    items: list[Item] | None = None,
    seconds: float = _SECONDS,
    progress: Callable[[str], None] = lambda _: None,
) -> list[NamedFigures]:
    """Worst first. Without `items`, of the workspace's own lessons that bind."""
    if items is None:
        items = [item for item in workspace.lessons if item.binds_here]
    if not items:
        return []
    clone, timeline = workspace.clone, Timeline(workspace)
    lessons = [(item, Lesson.of(item.content, item.name)) for item in items]
    histories = rates.histories(workspace, timeline, lessons, seconds, progress)
    exceptions = _exceptions(workspace, timeline.tip, [lesson for _, lesson in lessons])
    counted, records = counts.read(clone), HealthRecords(workspace, items)
    heard = signals.every(clone)
    lately = counts.since(clone, {item.id: _last_decided(item) for item in items})
    own = {item.id for item in workspace.lessons}
    found = []
    for item, lesson in lessons:
        health, tally = records.of(item), counted.of(item.id)
        evidence = Evidence(
            lesson=lesson,
            figures=statistics.of_lesson(clone, lesson, counted, heard),
            history=histories.get(item.id),
            exceptions=exceptions[item.id],
            caught_lately=lately.get((item.id, "caught"), 0),
            allowed_lately=lately.get((item.id, "allowed"), 0),
            yeses_in_a_row=tally.get("allowed_in_a_row", 0),
            # A personal lesson is about other repositories too.
            lost_paths=_lost_paths(lesson, health) if item.id in own else (),
            is_failing=health.verification == "failing",
        )
        found.append(_named(item, evidence, tally.get("allowed", 0)))
    return sorted(found, key=_rank)


def _exceptions(workspace: Workspace, tip: str, lessons: list[Lesson]) -> Counter[str]:
    """A bot's commits are no sign that a lesson is in anyone's way."""
    written = exception_list.by_lesson(workspace.git, tip, lessons) if tip else {}
    return Counter({id_: sum(each.kind != AUTHOR for each in written[id_]) for id_ in written})


def _named(item: Item, evidence: Evidence, allowed: int) -> NamedFigures:
    standing, effect = standing_of(evidence), effect_of(evidence)
    return {
        "id": item.id,
        "name": item.name,
        **evidence.figures,
        "verdict": effect.word if effect else MEASURING,
        "allowed": allowed,
        "exceptions": evidence.exceptions,
        "history": evidence.history,
        "standing": standing.word,
        "reason": standing.reason,
        "mend": _command(item, standing.mend),
    }


def _command(item: Item, mend: str) -> str:
    """A linked lesson is changed at its source, and one kept in chat has no signed level."""
    if not mend:
        return ""
    if item.source and mend.startswith(_CHANGING):
        mend = f"show {item.name}"
    elif item.kept and mend.startswith(_CHANGING):
        mend = f"{'reject' if mend.startswith('retire') else 'edit'} {item.name}"
    return f"git lessons {mend}"


def _rank(figures: NamedFigures) -> tuple[int, int, int]:
    friction = figures["broken"] + figures["allowed"] + figures["exceptions"]
    return STANDINGS.index(figures["standing"]), -friction, -figures["caught"]


def _last_decided(item: Item) -> float:
    return moment(item.state.current.decisions[-1].get("at", "")) if item.state else 0


def _lost_paths(lesson: Lesson, health: Health) -> tuple[str, ...]:
    """None, unless all has gone that the lesson is about.

    "Never read or commit .env" is at its best once that file has gone.
    """
    places = [] if lesson.checks else [lesson.when.get("paths", [])]
    if not lesson.checks and lesson.when.keys() != {"paths"}:
        return ()
    for check in checks_of(lesson):
        is_a_guard = "read" in check.fields or needs.TRACKED in check.needs()
        if is_a_guard or "creating" in check.fields.get("only", []):
            return ()
        places.append(
            [path for field in check.scope_fields for path in check.fields.get(field, [])]
        )
    is_all_lost = all(patterns and set(patterns) <= set(health.stale_paths) for patterns in places)
    return tuple(health.stale_paths) if is_all_lost else ()
