"""What is to become of the lessons that a new one is related to."""

from collections import Counter
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from gitlessons.comparing.compare import Relation
from gitlessons.decisions import replacing
from gitlessons.decisions.related import RelatedPair, RelatedPairs, related_pairs
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError


class Choices(NamedTuple):
    keep: tuple[str, ...] = ()
    replace: tuple[str, ...] = ()
    keep_all: bool = False


NO_CHOICES = Choices()


def named_lesson(workspace: Workspace, name: str, planned: list[Step]) -> Item:
    """One that binds here, or will once the planned steps are taken."""
    planned_ids = {step.item.id for step in planned}

    def will_bind(item: Item) -> bool:
        return not item.is_skill and (item.binds_here or item.id in planned_ids)

    item = workspace.find(name, will_bind)
    if not will_bind(item):
        raise LessonsError(f"{item.name} is no lesson in force", "see those with: git lessons list")
    return item


def replacement(item: Item, pairs: RelatedPairs, planned: list[Step]) -> RelatedPair | None:
    """A person may replace a lesson in which the comparison found nothing.

    None if any of several could replace it.
    """
    ids = {pair.new.id for pair in pairs.found if pair.other.id == item.id}
    related = [step for step in planned if step.item.id in ids]
    if not related and len(planned) > 1:
        return None
    step = (related or planned)[0]
    relation = Relation(item.id, "replaces", "", "")
    return RelatedPair(step.item, item, item.content, relation, step.content)


def is_overruled(pair: RelatedPair, kept_ids: set[str]) -> bool:
    return pair.other.id in kept_ids or (pair.is_in_batch and pair.new.id in kept_ids)


def pairs_after(
    workspace: Workspace, step: Step, earlier: list[Step], gone: set[str]
) -> RelatedPairs:
    """For one more step of a batch, as if the earlier ones were taken and `gone` had ended."""
    contents = {each.item.id: each.content for each in earlier if each.status == "active"}
    gone = gone | {each.item.id for each in earlier if each.status != "active"}
    staying = [item for item in workspace.items if item.id not in gone]
    future = copy(workspace)
    future.items = [replace(item, kept=contents.get(item.id, item.kept)) for item in staying]
    pairs = related_pairs(future, [step], set())
    found = [pair._replace(is_in_batch=pair.other.id in contents) for pair in pairs.found]
    # What rules the step out comes before any question about it.
    found.sort(key=lambda pair: not (pair.is_clear and pair.is_in_batch))
    return pairs._replace(found=found)


def require_one_update_each(pairs: list[RelatedPair]) -> None:
    updates = Counter(pair.other.name for pair in pairs if replacing.continues(pair))
    for name, count in updates.items():
        if count > 1:
            raise LessonsError(
                f"{count} of these would be the next version of {name}",
                "approve them one at a time",
            )


def replaceable(pairs: list[RelatedPair]) -> list[RelatedPair]:
    """One pair for each of our own lessons that is in force."""
    ours = [pair for pair in pairs if not pair.is_in_batch and not pair.other.source]
    first_of_each = {pair.other.id: pair for pair in reversed(ours)}
    return list(reversed(first_of_each.values()))
