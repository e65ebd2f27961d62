"""Returning a lesson to an earlier version."""

from gitlessons.decisions.steps import Step, decisions_so_far, retirement
from gitlessons.decisions.workspace import Item
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import substance
from gitlessons.trust.ledger import LessonState
from gitlessons.trust.versions import Version

_NO_CHANGE = ("keep", "refound", "reject")


def rolling_back(item: Item, to: str | None = None) -> Step:
    state = item.state
    if state is None or state.latest.status == "deleted":
        raise LessonsError(
            f"{item.name} is {item.status}, so there is no version to return to",
            "see: git lessons list",
        )
    if to is None and not _before_last_change(state) and item.is_active:
        # Before its first version there was no lesson.
        return retirement(item)._replace(action="rollback")
    version = _earlier_version(state, item.name, to)
    status = "retired" if version.status == "replaced" else version.status
    return Step("rollback", item, substance(version.content), status, to=version.digest)


def _before_last_change(state: LessonState) -> list[str]:
    """The digest to return to, if any. Some decisions seal a lesson again without changing it."""
    decisions = [each for each in state.latest.decisions if each.get("action") != "void"]
    changes = [at for at, each in enumerate(decisions) if each.get("action") not in _NO_CHANGE]
    if not changes or changes[-1] == 0:
        return []
    return [decisions[changes[-1] - 1]["digest"]]


def _earlier_version(state: LessonState, name: str, to: str | None) -> Version:
    """`to` is a number from `git lessons log`, or the start of a digest."""
    history = [decision["digest"] for decision in decisions_so_far(state)]
    if to is None:
        wanted = _before_last_change(state)
    elif to.isdecimal() and len(to) < 5:
        wanted = history[int(to) - 1 : int(to)]
    else:
        wanted = [digest for digest in history if digest.startswith(to)]
    if len(wanted) != 1:
        which = f"version {to}" if to else "earlier version"
        raise LessonsError(f"{name} has no {which}", f"see: git lessons log {name}")
    for version in state.versions:
        if version.digest == wanted[0] and version.is_understood:
            return version
    raise LessonsError(
        f"that version of {name} is not known here: a squash merge, "
        "a shallow fetch or a refounding left it behind",
        f"pick another from git lessons log {name} with --to, "
        f"or end the lesson with: git lessons retire {name}",
    )
