"""The review queue, card by card."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import click

from gitlessons.cli import cards, relating, replaying, review_plan, signing
from gitlessons.cli.deciding import rejectable_draft
from gitlessons.cli.drafting import from_editor
from gitlessons.cli.finding import personal_workspace, readable_workspace
from gitlessons.cli.keypress import pressed
from gitlessons.cli.review_plan import Plan
from gitlessons.cli.terminal import require_person, say
from gitlessons.decisions import proposals, replacing, skills, steps
from gitlessons.decisions.signer import Signer, approver, is_approver
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.text import counted
from gitlessons.page import waiting

_KEYS = {"a": "[a]pprove", "b": "[b]ind everyone", "e": "[e]dit", "r": "[r]eject", "s": "[s]kip", "q": "[q]uit"}


@click.command()
@signing.branch_option
def review(branch: bool) -> None:
    """Settle all that waits, with one key each and one passphrase."""
    require_person()
    workspace = readable_workspace()
    plan = Plan(workspace, branch, is_approver(workspace.git, workspace.ledger.policy))
    if queue := waiting.queue(workspace):
        try:
            plan, signer = _agreed(plan, [item for item, _ in queue])
        except (KeyboardInterrupt, EOFError):
            say("", "Nothing was changed")
            raise click.Abort from None
        with _keeping_edits(plan):
            review_plan.carry_out(plan, signer)
    else:
        say("Nothing waits for review")
    _say_what_is_left(Workspace(workspace.clone), plan.is_approver)


def _agreed(plan: Plan, items: list[Item]) -> tuple[Plan, Signer | None]:
    """The last moment at which nothing has changed."""
    _introduce(plan, items)
    signer = None
    while True:
        with _keeping_edits(plan):
            _walk(plan, items)
            review_plan.settle_uncompared(plan)
            review_plan.confirm_decisions(plan)
            if plan.signed and not signer:
                signer = review_plan.unlocked_signer(plan.workspace)
            now = Workspace(plan.workspace.clone)
        if not plan.is_outdated(now):
            return plan, signer
        waits = {item.id: item for item, _ in waiting.queue(now)}
        plan, items = review_plan.renewed(plan, now), [waits[id_] for id_ in plan.answers if id_ in waits]


@contextmanager
def _keeping_edits(plan: Plan) -> Iterator[None]:
    try:
        yield
    except LessonsError:
        review_plan.keep_edits(plan, plan.edits)
        raise


def _introduce(plan: Plan, items: list[Item]) -> None:
    say(f"{len(items)} to review. Nothing changes until the end, and Ctrl-C drops it all")
    if plan.is_approver:
        _mention_target(plan)
    else:
        say("You are no approver here, so you can edit, and reject what is private")


def _walk(plan: Plan, items: list[Item]) -> None:
    """A card that has an answer already is shown only if that no longer works."""
    has_quit = False
    for number, item in enumerate(items, 1):
        place = f"[{number}/{len(items)}]"
        if by := next((pair.new.name for pair in plan.replaced if pair.other.id == item.id), None):
            say("", *cards.wrapped(f"{place} {item.name} is passed over, since {by} takes its place"))
        elif item.id not in plan.answers or not _ends_card(plan, item, place, plan.answers[item.id]):
            plan.answers.pop(item.id, None)
            if not has_quit:
                plan.answers[item.id] = _consider(plan, item, place)
                has_quit = plan.answers[item.id] == "q"


def _mention_target(plan: Plan) -> None:
    """Now, while starting again with --branch costs nothing."""
    try:
        signing.mention_protection(plan.workspace, plan.target(), [])
    except LessonsError as error:
        say(*cards.wrapped(f"note: nothing can be committed, since {error}; {error.hint}"))


def _consider(plan: Plan, item: Item, place: str) -> str:
    """The key that ended this card."""
    _show_card(plan, item, place)
    while True:
        key = _answer(_offered(plan, item))
        if _ends_card(plan, item, place, key):
            return key


def _ends_card(plan: Plan, item: Item, place: str, key: str) -> bool:
    """Act on the key. Whatever fails leaves the card open, and the earlier answers as they are."""
    try:
        if key in ("a", "b"):
            _approve(plan, item, everyone=key == "b")
        elif key == "r":
            _reject(plan, item)
        elif key == "e":
            _edit(plan, item, place)
    except LessonsError as error:
        _explain(error, item)
        return False
    return key != "e"


def _explain(error: LessonsError, item: Item) -> None:
    say(*cards.wrapped(f"Not done: {error}. Your earlier answers stand"))
    say(*(f"hint: {line}" for line in error.hint.splitlines()))
    if "--keep" in error.hint or "--replace" in error.hint:
        say(f"hint: that option goes with: git lessons approve {item.name}")


def _show_card(plan: Plan, item: Item, place: str) -> None:
    draft, kind = plan.shown(item), waiting.kind_of(item, steps.waiting_draft(item))
    step = Step("approve", item, draft.content, draft.outcome, draft)
    _, *body = cards.step_card(step, plan.workspace, replaying.card_rows(plan.workspace, [step]).get(item.id, ()))
    heading = f"{place} {kind}{', edited' if item.id in plan.edits else ''}: {cards.title(item)}"
    say("", "-" * cards.width(), *cards.wrapped(heading, f"  {waiting.KINDS[kind]}", ""))
    say(*cards.table([("Diverged", waiting.sides(item))]), *cards.wrapped(*body))
    if "b" in _offered(plan, item):
        say("To approve it for people as well as agents, press b")
    if not plan.is_approver and draft.source not in ("shared", "diverged"):
        say("To put it before an approver:", f"  git lessons share {item.name}")


def _offered(plan: Plan, item: Item) -> str:
    draft = plan.shown(item)
    stays = draft.outcome == "active"
    can = {
        "a": plan.is_approver,
        "b": plan.is_approver and stays and not item.is_skill and "everyone" not in draft.content["binds"],
        "e": stays and not item.source,
        "r": draft.source in ("private", "tightened") or (draft.source == "shared" and plan.is_approver),
    }
    return "".join(key for key in _KEYS if can.get(key, True))


def _answer(offered: str) -> str:
    """`a` and `r` count even where they are not offered, so that the person learns why not."""
    while (key := pressed("  ".join(_KEYS[key] for key in offered))) not in {*offered, "a", "r"}:
        say("Press one of the letters in brackets")
    return key


def _approve(plan: Plan, item: Item, everyone: bool) -> None:
    workspace = plan.workspace
    step = steps.approval(workspace, replace(item, drafts=[plan.shown(item)]), everyone)
    step = _signable(plan, step._replace(item=item, draft=item.waiting))
    gone = {each.id for each in (*plan.rejected, *(pair.other for pair in plan.replaced)) if each.kept}
    pairs = relating.settle_next(workspace, step, plan.final, gone)
    steps.require_understood(replacing.with_choices([step], pairs.found, []))
    if item.id not in plan.answers:
        signing.confirm_doubts(workspace, [step])
    # Later cards are compared as if this were in force, so it cannot be taken back.
    if pairs.found or item.is_active:
        relating.confirm_uncompared(pairs, keep_all=False)
    elif pairs.problem:
        plan.uncompared[item.id] = pairs
    plan.signed.append(step)
    plan.replaced += pairs.found


def _signable(plan: Plan, step: Step) -> Step:
    """What would stop the signing is found now, while it costs only this card."""
    workspace = plan.workspace
    approver(workspace.git, workspace.ledger.policy)
    step = steps.as_our_own(workspace, step)
    steps.require_understood([step])
    skills.require_room(workspace, step)
    names = [each.content["rule"] for each in (*plan.signed, step) if each.item.is_skill and each.status == "active"]
    if len(set(names)) < len(names):
        raise LessonsError(f"another skill named {names[-1]} has just been approved", "edit its name, or skip it")
    if not step.is_private:
        plan.target()
    return step


def _reject(plan: Plan, item: Item) -> None:
    if rejectable_draft(item).source == "shared":
        plan.signed.append(_signable(plan, steps.rejection(plan.workspace, item)))
    else:
        plan.rejected.append(item)


def _edit(plan: Plan, item: Item, place: str) -> None:
    old: Document = {"checks": []} | plan.shown(item).content
    try:
        new = proposals.following_rule(old, from_editor(plan.workspace, item, old), plan.workspace.viewpoint)
    except LessonsError as error:
        raise LessonsError(str(error), "what you saved is kept; press e to go on with it") from error
    if new == old:
        say("It is as it was")
        return
    plan.edits[item.id] = new
    _show_card(plan, item, place)


def _say_what_is_left(workspace: Workspace, can_approve: bool) -> None:
    if left := waiting.queue(workspace):
        say("", f"{counted(len(left), 'card')} left for another time: git lessons review")
    if left and not can_approve:
        say("To put one before an approver: git lessons share ID", "To become one: git lessons approvers join")
    if chores := [*waiting.chores(workspace), *waiting.personal_chores(personal_workspace())]:
        say("", "This waits too, and cannot be settled here:")
    for chore in chores:
        say(*cards.wrapped(f"  {chore.text}"))
        if chore.command:
            say(f"    git lessons {chore.command}")
