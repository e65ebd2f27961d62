"""The review queue. Every answer is held in memory, and takes effect only at the end."""

import os
import sys
import termios
import tty
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import click

from gitlessons.cli import cards, relating, replaying, signing
from gitlessons.cli.deciding import rejectable_draft
from gitlessons.cli.drafting import from_editor
from gitlessons.cli.finding import personal_workspace, readable_workspace
from gitlessons.cli.terminal import ask, confirm, require_person, say, unlocked
from gitlessons.decisions import proposals, replacing, sealing, skills, steps
from gitlessons.decisions.commit import Target, target_for
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.meetings import Meeting, Meetings
from gitlessons.decisions.signer import Signer, approver, is_approver
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.learning import signals
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.text import counted
from gitlessons.page import waiting
from gitlessons.trust import keys

_KEYS = {"a": "[a]pprove", "b": "[b]ind everyone", "e": "[e]dit", "r": "[r]eject", "s": "[s]kip", "q": "[q]uit"}
_PASSPHRASE_TRIES = 3


@dataclass
class _Plan:
    workspace: Workspace
    branch: bool
    is_approver: bool
    signed: list[Step] = field(default_factory=list)
    replaced: list[Meeting] = field(default_factory=list)
    rejected: list[Item] = field(default_factory=list)  # those that need no key
    uncompared: dict[str, Meetings] = field(default_factory=dict)
    edits: dict[str, Document] = field(default_factory=dict)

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
        decided |= {meeting.other.id for meeting in self.replaced}
        return [item for item in self.workspace.items if item.id in self.edits and item.id not in decided]

    def shown(self, item: Item) -> Draft:
        draft = steps.waiting_draft(item)
        return draft._replace(content=self.edits[item.id], path="") if item.id in self.edits else draft

    def target(self) -> Target:
        return target_for(self.workspace, "review" if self.branch else None)


@click.command()
@signing.branch_option
def review(branch: bool) -> None:
    """Settle all that waits, with one key each and one passphrase."""
    require_person()
    workspace = readable_workspace()
    plan = _Plan(workspace, branch, is_approver(workspace.git, workspace.ledger.policy))
    if queue := waiting.queue(workspace):
        try:
            _walk(plan, [item for item, _ in queue])
            _settle_uncompared(plan)
            signer = _agreed(plan)
        except (KeyboardInterrupt, EOFError):
            say("", "Nothing was changed")
            raise click.Abort from None
        _carry_out(plan, signer)
    else:
        say("Nothing waits for review")
    _say_what_is_left(Workspace(workspace.clone), plan.is_approver)


def _walk(plan: _Plan, items: list[Item]) -> None:
    say(f"{len(items)} to review. Nothing changes until the end, and Ctrl-C drops it all")
    if plan.is_approver:
        _mention_target(plan)
    else:
        say("You are no approver here, so you can edit, and reject what is private")
    for number, item in enumerate(items, 1):
        place = f"[{number}/{len(items)}]"
        if by := next((meeting.new.name for meeting in plan.replaced if meeting.other.id == item.id), None):
            say("", *cards.wrapped(f"{place} {item.name} is passed over, since {by} takes its place"))
        elif _consider(plan, item, place) == "q":
            return


def _mention_target(plan: _Plan) -> None:
    """Now, while starting again with --branch costs nothing."""
    try:
        signing.mention_protection(plan.workspace, plan.target(), [])
    except LessonsError as error:
        say(*cards.wrapped(f"note: nothing can be committed, since {error}; {error.hint}"))


def _consider(plan: _Plan, item: Item, place: str) -> str:
    """The key that ended this card. Whatever fails leaves the card open, and the earlier answers as they are."""
    _show_card(plan, item, place)
    actions: dict[str, Callable[[], None]] = {
        "a": lambda: _approve(plan, item, everyone=False),
        "b": lambda: _approve(plan, item, everyone=True),
        "e": lambda: _edit(plan, item, place),
        "r": lambda: _reject(plan, item),
    }
    while (key := _answer(_offered(plan, item))) in actions:
        try:
            actions[key]()
        except LessonsError as error:
            _explain(error, item)
        else:
            if key != "e":
                break
    return key


def _explain(error: LessonsError, item: Item) -> None:
    say(*cards.wrapped(f"Not done: {error}. Your earlier answers stand"))
    say(*(f"hint: {line}" for line in error.hint.splitlines()))
    if "--keep" in error.hint or "--replace" in error.hint:
        say(f"hint: that option goes with: git lessons approve {item.name}")


def _show_card(plan: _Plan, item: Item, place: str) -> None:
    draft, kind = plan.shown(item), waiting.kind_of(item, steps.waiting_draft(item))
    step = Step("approve", item, draft.content, draft.outcome, draft)
    _, *body = cards.step_card(step, plan.workspace, replaying.card_rows(plan.workspace, [step]).get(item.id, ()))
    heading = f"{place} {kind}{', edited' * (item.id in plan.edits)}: {cards.title(item)}"
    say("", "-" * cards.width(), *cards.wrapped(heading, f"  {waiting.KINDS[kind]}", ""))
    say(*cards.table([("Versions", waiting.sides(item))]), *cards.wrapped(*body))
    if "b" in _offered(plan, item):
        say("To approve it for people as well as agents, press b")
    if not plan.is_approver and draft.source not in ("shared", "diverged"):
        say("To put it before an approver:", f"  git lessons share {item.name}")


def _offered(plan: _Plan, item: Item) -> str:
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
    while (key := _pressed("  ".join(_KEYS[key] for key in offered))) not in {*offered, "a", "r"}:
        say("Press one of the letters in brackets")
    return key


def _pressed(prompt: str) -> str:
    terminal = sys.stdin.fileno()
    before = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSAFLUSH)  # a key typed ahead must not answer a card that nobody has read
        click.echo(f"{prompt} > ", err=True, nl=False)
        while len(key := _next_key(terminal)) != 1:
            pass
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
    say(key)
    return key


def _next_key(terminal: int) -> str:
    """An arrow key or a paste arrives as several characters, which together are no answer."""
    typed = os.read(terminal, 1024)
    if typed in (b"", b"\x04"):
        raise EOFError
    return typed.decode(errors="replace").strip().lower()


def _approve(plan: _Plan, item: Item, everyone: bool) -> None:
    workspace = plan.workspace
    step = steps.approval(workspace, replace(item, drafts=[plan.shown(item)]), everyone)
    step = _signable(plan, step._replace(item=item, draft=item.waiting))
    gone = {each.id for each in (*plan.rejected, *(meeting.other for meeting in plan.replaced)) if each.kept}
    meetings = relating.settle_next(workspace, step, plan.final, gone)
    steps.require_understood(replacing.with_choices([step], meetings.found, []))
    signing.confirm_doubts(workspace, [step])
    if (
        meetings.found or item.is_active
    ):  # later cards are compared as if this were in force, so it cannot be taken back
        relating.confirm_uncompared(meetings, keep_all=False)
    elif meetings.problem:
        plan.uncompared[item.id] = meetings
    plan.signed.append(step)
    plan.replaced += meetings.found


def _settle_uncompared(plan: _Plan) -> None:
    """With no model this is so of most reminders, so it is asked once and not on every card."""
    if not plan.uncompared:
        return
    problems = dict.fromkeys(meetings.problem for meetings in plan.uncompared.values())
    nearest = (meeting for meetings in plan.uncompared.values() for meeting in meetings.nearest)
    say("", *cards.wrapped(f"Some lessons could not be compared: {'; '.join(problems)}", "The nearest in wording:"))
    say(*cards.wrapped(*(f"  {m.new.name} and {m.other.name}: {m.content['rule']}" for m in nearest)))
    if not ask(f"Approve {counted(len(plan.uncompared), 'lesson')} without that comparison?"):
        plan.signed = [step for step in plan.signed if step.item.id not in plan.uncompared]


def _signable(plan: _Plan, step: Step) -> Step:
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


def _reject(plan: _Plan, item: Item) -> None:
    if rejectable_draft(item).source == "shared":
        plan.signed.append(_signable(plan, steps.rejection(plan.workspace, item)))
    else:
        plan.rejected.append(item)


def _edit(plan: _Plan, item: Item, place: str) -> None:
    old: Document = {"checks": []} | plan.shown(item).content
    try:
        new = proposals.following_rule(old, from_editor(plan.workspace, item, old))
    except LessonsError as error:
        raise LessonsError(str(error), "what you saved is kept; press e to go on with it") from error
    if new == old:
        say("It is as it was")
        return
    plan.edits[item.id] = new
    _show_card(plan, item, place)


def _agreed(plan: _Plan) -> Signer | None:
    """The last moment at which nothing has changed."""
    signed = [*plan.final, *(step for step in plan.signed if step.is_private)]
    rows = [(step.verb, [_signed_in_words(step)]) for step in signed]
    rows += [("Drop", [meeting.content["rule"]]) for meeting in plan.replaced if meeting.other.kept]
    rows += [("Reject here", [_rejected_in_words(item)]) for item in plan.rejected]
    rows += [("Save the edit", [plan.edits[item.id]["rule"]]) for item in plan.edited]
    if not rows:
        say("", "Nothing was changed")
        return None
    say("", "-" * cards.width(), "Your decisions", *cards.table(rows), "")
    confirm(f"Go ahead, with {f'a signed commit on {plan.target().branch}' if plan.public else 'no commit'}?")
    return _unlocked(approver(plan.workspace.git, plan.workspace.ledger.policy)) if plan.signed else None


def _signed_in_words(step: Step) -> str:
    if step.action == "reject":
        return _rejected_in_words(step.item)
    has_level = step.status == "active" and not step.item.is_skill
    return (
        f"{step.content['rule']} ({step.content['level']})" if has_level else step.item.content["rule"] or step.item.id
    )


def _rejected_in_words(item: Item) -> str:
    return f"the change to {item.name}" if item.is_active else str(item.content["rule"])


def _unlocked(signer: Signer) -> Signer:
    """A slip of the finger must not cost a whole review, so the passphrase is tried before it is needed."""
    for _ in range(_PASSPHRASE_TRIES - 1 if signer.is_locked() else 0):
        tried = unlocked(signer)
        try:
            keys.sign(tried.path, tried.passphrase, "gitlessons-unlock", [b"unlock"])
            return tried
        except LessonsError:
            say("That did not unlock the key. Try again")
    return unlocked(signer)


def _carry_out(plan: _Plan, signer: Signer | None) -> None:
    workspace = plan.workspace
    if signer:
        signing.require_current(workspace)
    if signer and plan.public:
        outcome = sealing.take(workspace, plan.final, plan.target(), signer)
        signing.wind_up(workspace, plan.public, plan.final, plan.replaced, outcome)
    for step in plan.signed:
        if signer and step.is_private:
            signing.sign_privately(workspace, step, signer)
    _carry_out_locally(plan)
    turned_down = {item.id for item in (*plan.rejected, *(s.item for s in plan.signed if s.action == "reject"))}
    for item, draft in waiting.queue(workspace):
        if item.id in turned_down or item.id in plan.edits:
            kind = "draft-rejected" if item.id in turned_down else "draft-edited"
            signals.note_decision(workspace.clone, kind, draft.content["rule"])


def _carry_out_locally(plan: _Plan) -> None:
    now = Workspace(plan.workspace.clone)
    drafts = {item.id: item.waiting for item in now.items}
    for item in (*plan.rejected, *plan.edited):
        if drafts.get(item.id) != item.waiting:
            say(*cards.wrapped(f"note: {item.name} changed after you saw it, so it is left as it is"))
        elif item in plan.rejected:
            proposals.reject_locally(now, item, steps.waiting_draft(item))
            say(f"Rejected {'the change to ' * item.is_active}{item.name}")
        else:
            proposals.revise(now, item, plan.edits[item.id])
            say(f"Saved your edit of {item.name}")


def _say_what_is_left(workspace: Workspace, can_approve: bool) -> None:
    if left := waiting.queue(workspace):
        say("", f"{counted(len(left), 'card')} left for another time: git lessons review")
    if left and not can_approve:
        say("To put one before an approver: git lessons share ID", "To become one: git lessons approvers join")
    if errands := [*waiting.errands(workspace), *waiting.personal_errands(personal_workspace())]:
        say("", "This waits too, and cannot be settled here:")
    for errand in errands:
        say(*cards.wrapped(f"  {errand.text}"), *([f"    git lessons {errand.command}"] if errand.command else []))
