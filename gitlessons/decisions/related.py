"""How the lessons of a decision stand to those in force, and to each other."""

from typing import NamedTuple

from gitlessons.comparing.compare import Comparison, Relation, compare
from gitlessons.comparing.exact import by_checks
from gitlessons.comparing.index import LessonIndex
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.llm import models
from gitlessons.model.content import Content


class RelatedPair(NamedTuple):
    new: Item
    other: Item
    content: Content  # the other's, as it would be in force
    relation: Relation
    proposed: Content  # the new one's, as it would be in force
    is_in_batch: bool = False

    @property
    def is_clear(self) -> bool:
        return self.relation.kind != "unclear"


class RelatedPairs(NamedTuple):
    found: list[RelatedPair]
    problem: str  # why some pairs were not compared
    nearest: list[RelatedPair]  # the likeliest of those


def related_pairs(workspace: Workspace, planned: list[Step], answered: set[str]) -> RelatedPairs:
    """The person has said what becomes of the lessons in `answered`, so those need no question."""
    coming = list(filter(_is_lesson_in_force, planned))
    if not coming:
        return RelatedPairs([], "", [])
    items = {item.id: item for item in workspace.lessons}
    batch = {step.item.id for step in planned}
    others = {
        item.id: item.content for item in items.values() if item.binds_here and item.id not in batch
    }

    def pair(step: Step, relation: Relation) -> RelatedPair:
        id_ = relation.id
        return RelatedPair(step.item, items[id_], others[id_], relation, step.content, id_ in batch)

    found: list[RelatedPair] = []
    nearest: list[RelatedPair] = []
    problem = ""
    index = LessonIndex(others.values(), workspace.clone)
    model = workspace.git.setting(models.SETTING)
    for step in coming:
        if _has_new_words(step):
            comparison = compare(step.content, index, model, workspace.clone, answered)
        else:
            comparison = Comparison(_new_conflicts(workspace, step, index), "", [])
        relations = _with_declared(step, comparison.relations, others)
        found += [pair(step, relation) for relation in relations]
        nearest += [pair(step, Relation(id_, "unclear", "", "")) for id_ in comparison.nearest]
        problem = problem or comparison.problem
        others[step.item.id] = step.content
        index.add(step.content)
    index.save()
    return RelatedPairs(found, problem, nearest)


def _is_lesson_in_force(step: Step) -> bool:
    return (
        step.status == "active"
        and step.action in ("approve", "rollback")
        and not step.item.is_skill
    )


def _has_new_words(step: Step) -> bool:
    return step.action != "rollback" and step.item.signed.get("rule") != step.content["rule"]


def _new_conflicts(workspace: Workspace, step: Step, others: LessonIndex) -> list[Relation]:
    """Words approved before were compared then. Only their checks can have met something since."""
    return [
        relation
        for relation in _exact_relations(step.content, others)
        if relation.kind == "conflicts" and not _was_overruled(workspace, step.item.id, relation.id)
    ]


def _was_overruled(workspace: Workspace, first: str, second: str) -> bool:
    def overrules(own: str, other: str) -> bool:
        state = workspace.ledger.states.get(own)
        return state is not None and other in state.latest.overruled

    return overrules(first, second) or overrules(second, first)


def _with_declared(
    step: Step, relations: list[Relation], others: dict[str, Content]
) -> list[Relation]:
    """Anyone can write `replaces` into a draft, so it is put to the person like any finding."""
    earlier = step.item.state.latest.content.get("replaces", []) if step.item.state else []
    declared = [
        id_ for id_ in step.content.get("replaces", []) if id_ in others and id_ not in earlier
    ]
    return [
        *(Relation(id_, "replaces", "draft", "its draft says so") for id_ in declared),
        *(relation for relation in relations if relation.id not in declared),
    ]


def _exact_relations(content: Content, others: LessonIndex) -> list[Relation]:
    """The clear ones that need no model."""
    near = (other for other in others.near(content) if other["id"] != content["id"])
    found = (by_checks(content, other) for other in near)
    return [
        relation
        for relation in found
        if relation and relation.kind not in ("compatible", "unclear")
    ]


class Binding:
    """The lessons that bind here, for comparing several others with."""

    def __init__(self, workspace: Workspace) -> None:
        self._items = {item.id: item for item in workspace.lessons if item.binds_here}
        self._index = LessonIndex((item.content for item in self._items.values()), workspace.clone)
        self._index.save()

    def related_to(self, content: Content) -> list[tuple[Relation, Item]]:
        return [(each, self._items[each.id]) for each in _exact_relations(content, self._index)]


def exactly_related(workspace: Workspace, content: Content) -> list[tuple[Relation, Item]]:
    return Binding(workspace).related_to(content)


def in_words(relation: Relation, other: Item) -> str:
    return f"it {relation.verb} {other.name}: {relation.why}"
