"""How the lessons of a decision stand to those in force, and to each other."""

from typing import NamedTuple

from gitlessons.comparing.compare import Comparison, Relation, compare
from gitlessons.comparing.exact import by_checks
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
    items, batch = {item.id: item for item in workspace.lessons}, {step.item.id for step in planned}
    others = {
        item.id: item.content for item in items.values() if item.binds_here and item.id not in batch
    }
    found, nearest, problem = list[RelatedPair](), list[RelatedPair](), ""
    for step in filter(_is_lesson_in_force, planned):
        comparison = _compared(workspace, step, list(others.values()), answered)
        unknown = [Relation(id_, "unclear", "", "") for id_ in comparison.nearest]
        for relations, pairs in (
            (_with_declared(step, comparison.relations, others), found),
            (unknown, nearest),
        ):
            pairs += [
                RelatedPair(step.item, items[r.id], others[r.id], r, step.content, r.id in batch)
                for r in relations
            ]
        problem = problem or comparison.problem
        others[step.item.id] = step.content
    return RelatedPairs(found, problem, nearest)


def _is_lesson_in_force(step: Step) -> bool:
    return (
        step.status == "active"
        and step.action in ("approve", "rollback")
        and not step.item.is_skill
    )


def _compared(
    workspace: Workspace, step: Step, others: list[Content], answered: set[str]
) -> Comparison:
    """Words that were approved before were compared then. Only their checks can have met something since."""
    if step.action == "rollback" or step.item.signed.get("rule") == step.content["rule"]:
        open_pairs = [
            other for other in others if not _was_overruled(workspace, step.item.id, other["id"])
        ]
        conflicts = [
            each for each in exact_relations(step.content, open_pairs) if each.kind == "conflicts"
        ]
        return Comparison(conflicts, "", [])
    return compare(
        step.content, others, workspace.git.setting(models.SETTING), workspace.clone, answered
    )


def _was_overruled(workspace: Workspace, a: str, b: str) -> bool:
    states = workspace.ledger.states
    return any(
        id_ in states and other in states[id_].latest.overruled for id_, other in ((a, b), (b, a))
    )


def _with_declared(
    step: Step, relations: list[Relation], others: dict[str, Content]
) -> list[Relation]:
    """Anyone can write `replaces` into a draft, so it is put to the person like any other finding."""
    earlier = step.item.state.latest.content.get("replaces", []) if step.item.state else []
    declared = [
        id_ for id_ in step.content.get("replaces", []) if id_ in others and id_ not in earlier
    ]
    return [
        *(Relation(id_, "replaces", "draft", "its draft says so") for id_ in declared),
        *(relation for relation in relations if relation.id not in declared),
    ]


def exact_relations(content: Content, others: list[Content]) -> list[Relation]:
    """The clear ones that need no model."""
    found = (by_checks(content, other) for other in others if other["id"] != content["id"])
    return [
        relation
        for relation in found
        if relation and relation.kind not in ("compatible", "unclear")
    ]


def exactly_related(workspace: Workspace, content: Content) -> list[tuple[Relation, Item]]:
    binding = {item.id: item for item in workspace.lessons if item.binds_here}
    return [
        (each, binding[each.id])
        for each in exact_relations(content, [i.content for i in binding.values()])
    ]


def in_words(relation: Relation, other: Item) -> str:
    return f"it {relation.verb} {other.name}: {relation.why}"
