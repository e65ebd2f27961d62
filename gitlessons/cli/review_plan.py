"""The answers of a review. They are held in memory, and take effect only at its end."""

from collections.abc import Container
from dataclasses import dataclass, field

from gitlessons.cli import cards, signing
from gitlessons.cli.drafting import keep_for_editor
from gitlessons.cli.terminal import ask, confirm, say, unlocked
from gitlessons.decisions import proposals, replacing, sealing, steps
from gitlessons.decisions.commit import Target, target_for
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.related import RelatedPair, RelatedPairs
from gitlessons.decisions.signer import Signer, approver
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.learning import signals
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.text import counted
from gitlessons.page import waiting
from gitlessons.repo.history import operation_under_way
from gitlessons.trust import keys


@dataclass
class Plan:
    workspace: Workspace
    branch: bool
    is_approver: bool
    signed: list[Step] = field(default_factory=list)
    replaced: list[RelatedPair] = field(default_factory=list)
    rejected: list[Item] = field(default_factory=list)  # those that need no key
    uncompared: dict[str, RelatedPairs] = field(default_factory=dict)
    edits: dict[str, Document] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # by id, the key that ended each card
    agreed_branch: str = ""  # the checked-out one that the last question named

    @property
    def public(self) -> list[Step]:
        return sorted((step for step in self.signed if not step.is_private), key=lambda step: step.action != "approve")

    @property
    def final(self) -> list[Step]:
        return replacing.with_choices(self.public, self.replaced, [])

    @property
    def edited(self) -> list[Item]:
        """Those that stay proposals."""
        decided = {item.id for item in (*self.rejected, *(step.item for step in self.signed))}
        decided |= {pair.other.id for pair in self.replaced}
        return [item for item in self.workspace.items if item.id in self.edits and item.id not in decided]

    def shown(self, item: Item) -> Draft:
        draft = steps.waiting_draft(item)
        return draft._replace(content=self.edits[item.id], path="") if item.id in self.edits else draft

    def target(self) -> Target:
        return target_for(self.workspace, "review" if self.branch else None)

    def is_outdated(self, now: Workspace) -> bool:
        items = (*(step.item for step in self.signed), *(m.other for m in self.replaced), *self.rejected, *self.edited)
        return self.has_left_branch() or signing.is_outdated(self.workspace, now, {item.id for item in items})

    def has_left_branch(self) -> bool:
        git = self.workspace.git
        return bool(
            self.agreed_branch and (git.branch() != self.agreed_branch or operation_under_way(self.workspace.clone))
        )


def renewed(plan: Plan, now: Workspace) -> Plan:
    """With only the answers and edits for what has not changed. Their steps are still to be planned."""
    same, statuses = signing.unchanged(plan.workspace, now), {item.id: item.status for item in now.items}
    what = "the branch" if plan.has_left_branch() else "the lessons"
    say("", *cards.wrapped(f"note: {what} changed meanwhile. Your answers stand, unless they are named here"))
    for item in plan.workspace.items:
        if item.id not in same and (plan.answers.get(item.id, "s") not in ("s", "q") or item.id in plan.edits):
            status = statuses.get(item.id, "gone")
            say(*cards.wrapped(f"  {item.name} has changed and is now {status}, so your answer is dropped"))
    keep_edits(plan, plan.edits.keys() - same)
    edits = {id_: content for id_, content in plan.edits.items() if id_ in same}
    answers = {id_: key for id_, key in plan.answers.items() if id_ in same}
    return Plan(now, plan.branch, plan.is_approver, edits=edits, answers=answers)


def keep_edits(plan: Plan, ids: Container[str]) -> None:
    for item in plan.workspace.items:
        if item.id in plan.edits and item.id in ids:
            keep_for_editor(plan.workspace, item.id, plan.edits[item.id])
            say(f"  Your edit is kept. To go on with it: git lessons edit {item.name}")


def settle_uncompared(plan: Plan) -> None:
    """With no model this is so of most reminders, so it is asked once and not on every card."""
    if not plan.uncompared:
        return
    problems = dict.fromkeys(pairs.problem for pairs in plan.uncompared.values())
    nearest = (pair for pairs in plan.uncompared.values() for pair in pairs.nearest)
    say("", *cards.wrapped(f"Some lessons could not be compared: {'; '.join(problems)}", "The nearest in wording:"))
    say(*cards.wrapped(*(f"  {m.new.name} and {m.other.name}: {m.content['rule']}" for m in nearest)))
    if not ask(f"Approve {counted(len(plan.uncompared), 'lesson')} without that comparison?"):
        plan.signed = [step for step in plan.signed if step.item.id not in plan.uncompared]
        plan.answers |= dict.fromkeys(plan.uncompared, "s")


def confirm_decisions(plan: Plan) -> None:
    signed = [*plan.final, *(step for step in plan.signed if step.is_private)]
    rows = [(step.verb, [_signed_in_words(step)]) for step in signed]
    rows += [("Drop", [pair.content["rule"]]) for pair in plan.replaced if pair.other.kept]
    rows += [("Reject here", [_rejected_in_words(item)]) for item in plan.rejected]
    rows += [("Save the edit", [plan.edits[item.id]["rule"]]) for item in plan.edited]
    if not rows:
        say("", "Nothing was changed")
        return
    say("", "-" * cards.width(), "Your decisions", *cards.table(rows), "")
    target = plan.target() if plan.public else None
    plan.agreed_branch = target.branch if target and not target.is_new else ""
    confirm(f"Go ahead, with {f'a signed commit on {target.branch}' if target else 'no commit'}?")


def _signed_in_words(step: Step) -> str:
    if step.action == "reject":
        return _rejected_in_words(step.item)
    if step.status == "active" and not step.item.is_skill:
        return f"{step.content['rule']} ({step.content['level']})"
    return step.item.content["rule"] or step.item.id


def _rejected_in_words(item: Item) -> str:
    return f"the change to {item.name}" if item.is_active else str(item.content["rule"])


def unlocked_signer(workspace: Workspace) -> Signer:
    """A slip of the finger must not cost a whole review, so the passphrase is tried before it is needed."""
    signer = approver(workspace.git, workspace.ledger.policy)
    if not signer.is_locked():
        return signer
    while True:
        tried = unlocked(signer)
        try:
            keys.sign(tried.path, tried.passphrase, "gitlessons-unlock", [b"unlock"])
            return tried
        except LessonsError:
            say("That did not unlock the key. Try again, or drop the review with Ctrl-C")


def carry_out(plan: Plan, signer: Signer | None) -> None:
    workspace = plan.workspace
    if signer and plan.public:
        outcome = sealing.take(workspace, plan.final, plan.target(), signer)
        signing.wind_up(workspace, plan.public, plan.final, plan.replaced, outcome)
    for step in plan.signed:
        if signer and step.is_private:
            signing.sign_privately(workspace, step, signer)
    for item in plan.rejected:
        proposals.reject_locally(workspace, item, steps.waiting_draft(item))
        say(f"Rejected the change to {item.name}" if item.is_active else f"Rejected {item.name}")
    for item in plan.edited:
        proposals.revise(workspace, item, plan.edits[item.id])
        say(f"Saved your edit of {item.name}")
    turned_down = {item.id for item in (*plan.rejected, *(s.item for s in plan.signed if s.action == "reject"))}
    for item, draft in waiting.queue(workspace):
        if item.id in turned_down or item.id in plan.edits:
            kind = "draft-rejected" if item.id in turned_down else "draft-edited"
            signals.note_decision(workspace.clone, kind, draft.content["rule"])
