"""Decisions on lessons: what each one would seal."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from gitlessons.comparing.direction import direction
from gitlessons.decisions.drafts import Draft, require_useful, screen_draft
from gitlessons.decisions.exceptions import with_default
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.skill import scope_of
from gitlessons.model.content import Content, Decision, without
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import FORMAT, substance
from gitlessons.model.names import slug
from gitlessons.model.origin import may_be_planted
from gitlessons.model.sameness import rule_key
from gitlessons.trust.ledger import LessonState
from gitlessons.wording.samples import example_fault, with_true_examples

_VERBS = {"level": "Change the level of", "rollback": "Roll back"}


class Step(NamedTuple):
    action: str
    item: Item
    content: Content
    status: str
    draft: Draft | None = None  # the one that this settles
    to: str = ""  # the digest that a rollback returns to
    # Lessons that stay, though the comparison found a clear relation.
    overruled: tuple[str, ...] = ()

    @property
    def verb(self) -> str:
        return _VERBS.get(self.action, self.action.capitalize())

    @property
    def is_private(self) -> bool:
        content = self.item.content if self.status == "deleted" else self.content
        return scope_of(content) == "private"

    @property
    def has_new_checks(self) -> bool:
        checks = self.content.get("checks", [])
        return self.status == "active" and checks not in ([], self.item.signed.get("checks"))

    @property
    def label(self) -> str:
        """For commit messages and branch names. A deletion leaves no word of the rule."""
        return slug(self.content.get("rule", "")) or self.item.id


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def waiting_draft(item: Item) -> Draft:
    if item.waiting is None and item.source:
        raise not_ours(item)
    if item.waiting is None:
        if item.is_active:
            hint = f"to propose a change: git lessons edit {item.name}"
        else:
            hint = f"to propose it again: git lessons restore {item.name}"
        raise LessonsError(
            f"{item.name} is {item.status}, and nothing of it waits for a decision", hint
        )
    return item.waiting


def in_force(item: Item) -> LessonState:
    if item.state is None or not item.is_active:
        hint = "see them all with: git lessons list"
        if item.waiting:
            hint = f"decide on it with: git lessons approve {item.name} (or reject)"
        raise LessonsError(f"{item.name} is {item.status}, not active", hint)
    return item.state


def approval(workspace: Workspace, item: Item, everyone: bool = False) -> Step:
    draft = waiting_draft(item)
    if draft.outcome == "deleted":
        return deletion(item)
    if draft.outcome != "active":
        return Step("retire", item, substance(item.signed) or draft.content, "retired", draft)
    screen_draft(workspace.clone, draft)
    new = [each for each in draft.content["checks"] if each not in item.signed.get("checks", [])]
    require_useful(new, f"correct it with: git lessons edit {item.name}")
    require_right_examples(draft.content, item.name)
    content = with_default(draft.content, item.signed).copy()
    if everyone:
        content["binds"] = ["everyone"]
    return Step("approve", item, content, "active", draft)


def require_right_examples(content: Content, name: str) -> None:
    if fault := example_fault(content):
        hint = f"correct the check or the example with: git lessons edit {name}"
        raise LessonsError(f"an example of {name} {fault}", hint)


def rejection(workspace: Workspace, item: Item) -> Step:
    """Of a shared draft. Turning down a change seals the lesson again, so that the log shows it."""
    draft = waiting_draft(item)
    if item.is_active:
        return Step("reject", item, substance(item.signed), "active", draft)
    screen_draft(workspace.clone, draft)
    return Step("reject", item, draft.content, "rejected", draft)


def retirement(item: Item) -> Step:
    return Step("retire", item, substance(in_force(item).current.content), "retired")


def change(action: str, item: Item, fields: Content) -> Step:
    return Step(action, item, with_true_examples(in_force(item).content | fields), "active")


def deletion(item: Item) -> Step:
    return Step("delete", item, {"format": FORMAT, "id": item.id}, "deleted")


def decisions_so_far(state: LessonState | None, with_void: bool = False) -> list[Decision]:
    """Every decision behind every head, so that the next one settles any divergence."""
    heads = state.heads if state else []
    every: list[Decision] = []
    for head in heads:
        *earlier, last = head.decisions
        every += [*earlier, last | {"digest": head.digest}]
    wanted = (decision for decision in every if with_void or decision.get("action") != "void")
    return list({decision["digest"]: decision for decision in wanted}.values())


def was_turned_down(workspace: Workspace, step: Step) -> bool:
    return any(turned_down(workspace, [step]))


def turned_down(workspace: Workspace, planned: list[Step]) -> Iterator[tuple[Step, str]]:
    """The approvals of a rule that a person retired or rejected, each with that status."""
    ended = _ended_rules(workspace)
    for step in (step for step in planned if step.action == "approve"):
        heads = step.item.state.heads if step.item.state else []
        rule = rule_key(step.content["rule"])
        is_in_force = step.item.is_active and rule_key(step.item.content["rule"]) == rule
        if own := [head.status for head in heads if head.status != "active"]:
            yield step, own[0]
        elif rule in ended and not is_in_force:
            yield step, ended[rule]


def _ended_rules(workspace: Workspace) -> dict[str, str]:
    ended: dict[str, str] = {}
    for item in workspace.items:
        for draft in (draft for draft in item.drafts if draft.rejected):
            ended.setdefault(rule_key(draft.content["rule"]), "rejected")
        if item.state and not item.state.in_force:
            ended.setdefault(rule_key(item.state.content["rule"]), item.state.status)
    return ended


def is_imported(step: Step) -> bool:
    """Repository text that no person has signed yet."""
    is_new = step.action == "approve" and not step.item.is_active
    return is_new and step.content.get("origin", {}).get("via") == "import"


def is_unvouched(step: Step) -> bool:
    """An agent's proposal that something it had read may have prompted."""
    earlier = step.item.state.current.content.get("origin") if step.item.state else None
    origin = step.content.get("origin", {})
    return (
        step.action == "approve"
        and step.status == "active"
        and origin != earlier
        and may_be_planted(origin)
    )


def not_ours(item: Item) -> LessonsError:
    return LessonsError(
        f"{item.name} comes from {item.source}, "
        "so it can be tightened here but not changed or loosened",
        "change it there, then: git lessons update\n"
        f"for one exception: git lessons allow {item.name}",
    )


def as_our_own(workspace: Workspace, step: Step) -> Step:
    """A tighter version of a linked lesson is signed as this repository's, and holds beside it."""
    if not (step.item.source and step.item.state):
        return step
    is_tighter = (
        step.status == "active" and direction(step.item.state.content, step.content) != "looser"
    )
    if step.action not in ("approve", "level") or not is_tighter:
        raise not_ours(step.item)
    content = without(step.content, "replaces")
    own = workspace.ledger.states.get(step.item.id)
    drafts = step.item.drafts or [Draft(content, "tightened")]
    return step._replace(item=replace(step.item, state=own, drafts=drafts), content=content)


def require_understood(steps: list[Step]) -> None:
    for step in steps:
        if step.item.state and not all(version.is_understood for version in step.item.state.heads):
            message = (
                f"{step.item.name} is from a newer version, "
                "and deciding on it here would drop parts of it"
            )
            raise LessonsError(message, "upgrade gitlessons")
