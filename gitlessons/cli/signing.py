"""The part that all signed decisions share: show, confirm, sign, report."""

import click

from gitlessons.cli import cards, relating, replaying
from gitlessons.cli.relating import NO_CHOICES, Choices
from gitlessons.cli.terminal import confirm, mention_missing_hooks, say, unlocked
from gitlessons.decisions import exports, replacing, sealing, skills, steps
from gitlessons.decisions.commit import Outcome, Target, target_for
from gitlessons.decisions.related import RelatedPair
from gitlessons.decisions.signer import Signer, approver
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.skill import scope_of
from gitlessons.judge.judge import judge
from gitlessons.model.actions import Push
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import counted, listing
from gitlessons.state import kept, verification

branch_option = click.option("--branch", is_flag=True, help="Commit to a new lessons/ branch, without a checkout.")


class OutdatedError(LessonsError):
    """What the person was shown no longer holds."""


def decide(workspace: Workspace, planned: list[Step], yes: bool, branch: bool, choices: Choices = NO_CHOICES) -> None:
    planned = [steps.as_our_own(workspace, step) for step in planned]
    steps.require_understood(planned)
    signer = approver(workspace.git, workspace.ledger.policy)
    for step in planned:
        skills.require_room(workspace, step)
    if any(step.is_private for step in planned):
        _decide_privately(workspace, planned, signer, yes)
        return
    target = target_for(workspace, planned[0].label if branch else None)
    replays = replaying.card_rows(workspace, planned)
    for step in planned:
        say(*cards.step_card(step, workspace, replays.get(step.item.id, ())))
    replaced, overruled = relating.settle(workspace, planned, choices)
    final = replacing.with_choices(planned, replaced, overruled)
    steps.require_understood(final)
    mention_protection(workspace, target, final)
    what = planned[0].item.name if len(planned) == 1 else f"these {counted(len(planned), 'lesson')}"
    confirm(f"{planned[0].verb} {what}, with a signed commit on {target.branch}?", yes)
    confirm_doubts(workspace, planned)
    signer = unlocked(signer)
    if is_outdated(workspace, Workspace(workspace.clone), {step.item.id for step in (*planned, *final)}):
        raise OutdatedError("the lessons changed meanwhile", "nothing was changed; run the command again")
    if has_moved(workspace, target):
        raise OutdatedError(f"{target.branch} has moved, or is no longer checked out", "nothing was changed; try again")
    wind_up(workspace, planned, final, replaced, sealing.take(workspace, final, target, signer))


def mention_protection(workspace: Workspace, target: Target, final: list[Step]) -> None:
    if not target.is_new and _is_protected(workspace, target.branch, final):
        say(f"note: a lesson forbids pushing to {target.branch};", "  with --branch this goes to a new branch instead")


def is_outdated(shown: Workspace, now: Workspace, ids: set[str]) -> bool:
    """Whether another command has changed what is in force, or one of these lessons."""
    return _in_force(shown) != _in_force(now) or bool(ids - unchanged(shown, now))


def has_moved(workspace: Workspace, target: Target) -> bool:
    """An agent may commit or switch branches while a question stands."""
    git = workspace.git
    return not target.is_new and (git.branch(), git.commit("HEAD")) != (target.branch, target.parent)


def _in_force(workspace: Workspace) -> set[str]:
    return {version.digest for state in workspace.ledger.states.values() for version in state.in_force}


def unchanged(shown: Workspace, now: Workspace) -> set[str]:
    def state(item: Item) -> object:
        return item.drafts, item.kept, item.state and [head.digest for head in item.state.heads]

    before = {item.id: state(item) for item in shown.items}
    return {item.id for item in now.items if state(item) == before.get(item.id)}


def confirm_doubts(workspace: Workspace, planned: list[Step]) -> None:
    """The questions that --yes never answers."""
    for step in planned:
        if earlier := steps.was_turned_down(workspace, step):
            _doubt(f"The rule of {step.item.name} was {earlier} before.", "Bring it back?")
    for step in filter(steps.is_unvouched, planned):
        _doubt(f"An agent proposed {step.item.name}.", "Something it read may have told it to. Do you mean it?")
    _confirm_imports([step for step in planned if steps.is_imported(step)])


def _doubt(reason: str, question: str) -> None:
    say(*cards.wrapped(reason))
    confirm(question)


def wind_up(
    workspace: Workspace, planned: list[Step], final: list[Step], replaced: list[RelatedPair], outcome: Outcome
) -> None:
    for item in replacing.drop_kept(workspace, replaced):
        say(f"{item.name}, which was only kept in chat, is dropped. To have it back: git lessons restore {item.name}")
    after = Workspace(workspace.clone)
    for step in planned:
        kept.drop(after.clone, step.item.id)
    for step in final:
        say(_result(after, step))
        _render(after, step)
        if step.status != "active":
            verification.forget(after.clone, step.item.id)
    report(after, outcome, planned[0].label)
    say(*exports.refresh(after))
    for name in (step.item.name for step in final if outcome.target.is_new and step.action in ("replace", "update")):
        say(f"hint: until that branch is merged, pause the old lesson here with: git lessons allow {name} --for 8h")
    mention_missing_hooks(after)


def _decide_privately(workspace: Workspace, planned: list[Step], signer: Signer, yes: bool) -> None:
    step, *others = planned
    if others:
        raise LessonsError("a private skill makes no commit, so it cannot go with others", "decide on it by itself")
    say(*cards.step_card(step, workspace))
    confirm(f"{step.verb} {step.item.name}, for this clone only?", yes)
    sign_privately(workspace, step, unlocked(signer))


def sign_privately(workspace: Workspace, step: Step, signer: Signer) -> None:
    sealing.take_privately(workspace, step, signer)
    say(f"{step.item.name} is now {step.status}; nothing was committed")
    _render(Workspace(workspace.clone), step)


def _render(workspace: Workspace, step: Step) -> None:
    if step.item.is_skill:
        scope = scope_of(step.content) if step.status == "active" else ""
        say(*skills.render_here(workspace, {step.item.id}, scope))


def _confirm_imports(imported: list[Step]) -> None:
    """Anyone who could commit to those files wrote them, so --yes is not enough."""
    if imported:
        files = dict.fromkeys(step.content["origin"].get("file", "a file").partition(":")[0] for step in imported)
        which = imported[0].item.name if len(imported) == 1 else f"{len(imported)} of these"
        question = "Have you read it, and do you mean it?"
        _doubt(f"The text of {which} was imported from {listing(files, 'and')}.", question)


def _result(workspace: Workspace, step: Step) -> str:
    state = workspace.ledger.states[step.item.id]
    if step.action == "reject":
        return f"Rejected the draft of {state.name}"
    if state.unpublished and len(state.heads) > 1:
        return f"{state.name}: signed. The earlier version applies here too until the branch is merged"
    return f"{state.name} is now {state.status}" + (f", at level {state.level}" if state.lessons() else "")


def report(workspace: Workspace, outcome: Outcome, label: str, what: str = "Signed commit") -> None:
    branch = outcome.target.branch
    say(f"{what} {outcome.commit[:10]} on {branch}")
    say(*(f"note: your unsigned edit was kept in {path}" for path in outcome.set_aside))
    remotes = workspace.git.lines("remote")
    remote = "origin" if "origin" in remotes else next(iter(remotes), None)
    if remote and outcome.target.is_new:
        say(f"hint: share it with: git push {remote} {branch}")
    elif remote and _is_protected(workspace, branch, []):
        say(f"hint: share it through a pull request into {branch}: git push {remote} HEAD:refs/heads/lessons/{label}")


def _is_protected(workspace: Workspace, branch: str, planned: list[Step]) -> bool:
    """Whether a person's push there is refused, once the planned steps are taken."""
    root, changed = workspace.clone.root, {step.item.id for step in planned}
    lessons = [lesson for lesson in workspace.ledger.lessons() if lesson.id not in changed]
    lessons += [Lesson.of(step.content, "") for step in planned if step.status == "active"]
    return any(finding.holds for finding in judge(lessons, [Push(root, branch)], root, None))
