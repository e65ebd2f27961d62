"""The figures that say of each lesson whether it earns its keep."""

from collections.abc import Callable, Iterator
from functools import cached_property

from gitlessons.changes import exception_list
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_of
from gitlessons.learning import signals, statistics
from gitlessons.model.exceptions import Written
from gitlessons.model.lesson import AUTHOR, Lesson
from gitlessons.proving import rates
from gitlessons.proving.health import Health, HealthRecords
from gitlessons.proving.periods import Timeline, moment
from gitlessons.proving.standing import MEASURING, STANDINGS, Evidence, effect_of, standing_of
from gitlessons.state import counts, personal

__all__ = ["STANDINGS", "Measuring", "NamedFigures", "figures_of_lessons"]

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
    seconds: float = _SECONDS,
    progress: Callable[[str], None] = lambda _: None,
    own: Workspace | None = None,
) -> list[NamedFigures]:
    """Of the lessons that bind, worst first. `own` has personal ones, which count here too."""
    every = [*(own.lessons if own else []), *workspace.lessons]
    items = list({item.id: item for item in every if item.binds_here}.values())
    return sorted(Measuring(workspace, items).figures(seconds, progress), key=_rank)


class Measuring:
    def __init__(self, workspace: Workspace, items: list[Item]) -> None:
        self._workspace, self._items = workspace, items
        self._lessons = [Lesson.of(item.content, item.name) for item in items]

    @cached_property
    def exceptions(self) -> dict[str, list[Written]]:
        """By lesson id."""
        tip = self._workspace.ledger.commits[0]
        return exception_list.by_lesson(self._workspace.git, tip, self._lessons) if tip else {}

    @cached_property
    def health(self) -> HealthRecords:
        return HealthRecords(self._workspace, self._items)

    def figures(
        self, seconds: float = _SECONDS, progress: Callable[[str], None] = lambda _: None
    ) -> Iterator[NamedFigures]:
        workspace, clone, items = self._workspace, self._workspace.clone, self._items
        if not items:
            return
        lessons = list(zip(items, self._lessons, strict=True))
        histories = rates.histories(workspace, Timeline(workspace), lessons, seconds, progress)
        counted = counts.read(clone)
        corrections = statistics.Corrections(clone, signals.every(clone))
        lately = counts.since(clone, {item.id: _last_decided(item) for item in items})
        here, is_global = {item.id for item in workspace.lessons}, personal.is_it(clone)
        for item, lesson in lessons:
            health, tally = self.health.of(item), counted.of(item.id)
            evidence = Evidence(
                lesson=lesson,
                figures=statistics.of_lesson(lesson, counted, corrections),
                history=histories.get(item.id),
                exceptions=self._excepted(item),
                caught_lately=lately.get((item.id, "caught"), 0),
                allowed_lately=lately.get((item.id, "allowed"), 0),
                yeses_in_a_row=tally.get("allowed_in_a_row", 0),
                # A personal lesson is about other repositories too.
                lost_paths=_lost_paths(lesson, health) if item.id in here else (),
                is_failing=health.verification == "failing",
            )
            program = personal.program(is_global or item.id not in here)
            yield _named(item, evidence, tally.get("allowed", 0), program)

    def _excepted(self, item: Item) -> int:
        """A bot's commits are no sign that a lesson is in anyone's way."""
        return sum(each.kind != AUTHOR for each in self.exceptions.get(item.id, []))


def _named(item: Item, evidence: Evidence, allowed: int, program: str) -> NamedFigures:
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
        "mend": _command(item, standing.mend, program),
    }


def _command(item: Item, mend: str, program: str) -> str:
    """A linked lesson is changed at its source, and one kept in chat has no signed level."""
    if not mend:
        return ""
    if item.source and mend.startswith(_CHANGING):
        mend = f"show {item.name}"
    elif item.kept and mend.startswith(_CHANGING):
        mend = f"{'reject' if mend.startswith('retire') else 'edit'} {item.name}"
    return f"{program} {mend}"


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
