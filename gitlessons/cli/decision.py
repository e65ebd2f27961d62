"""The part that all signed decisions share: show, confirm, sign, report."""

import shlex

import click

from gitlessons.cli import cards, linter_consent, model_checks, relations, shown
from gitlessons.cli.tallies import replay_rows
from gitlessons.cli.terminal import confirm, mention_missing_hooks, say, unlocked
from gitlessons.decisions import exports, replacing, sealing, skills, steps
from gitlessons.decisions.choices import NO_CHOICES, Choices
from gitlessons.decisions.cleanup import forget_superseded
from gitlessons.decisions.commit import Outcome, Target
from gitlessons.decisions.outdated import require_current
from gitlessons.decisions.related import RelatedPair
from gitlessons.decisions.remotes import is_protected, remote_to_share_with
from gitlessons.decisions.signer import Signer, approver
from gitlessons.decisions.steps import Step
from gitlessons.decisions.targets import target_of
from gitlessons.decisions.workspace import Workspace
from gitlessons.hosts.skill import scope_of
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted, listing
from gitlessons.repo.branches import Branch

branch_option = click.option(
    "--branch", is_flag=True, help="Commit to a new lessons/ branch, without a checkout."
)


def decide(
    workspace: Workspace,
    planned: list[Step],
    yes: bool,
    branch: bool,
    choices: Choices = NO_CHOICES,
) -> None:
    planned = [steps.as_our_own(workspace, step) for step in planned]
    steps.require_understood(planned)
    signer = approver(workspace.git, workspace.ledger.policy)
    for step in planned:
        skills.require_room(workspace, step)
    if any(step.is_private for step in planned):
        _decide_privately(workspace, planned, signer, yes)
        return
    target = target_of(workspace, planned, planned[0].label if branch else None)
    _show_cards(workspace, planned)
    replaced, overruled = relations.settle(workspace, planned, choices, yes)
    final = replacing.with_choices(planned, replaced, overruled)
    steps.require_understood(final)
    mention_protection(workspace, target, final)
    what = planned[0].item.name if len(planned) == 1 else f"these {counted(len(planned), 'lesson')}"
    confirm(f"{planned[0].verb} {what}, with a signed commit on {target.branch}?", yes)
    confirm_doubts(workspace, planned)
    signer = unlocked(signer)
    require_current(workspace, target, {step.item.id for step in (*planned, *final)})
    outcome = sealing.take(workspace, final, target, signer)
    wind_up(workspace, planned, final, replaced, outcome)


def _show_cards(workspace: Workspace, planned: list[Step]) -> None:
    model_checks.prepare_cards(workspace, planned)
    replays = replay_rows(workspace, planned)
    for step in planned:
        is_repeat = shown.was_just_shown(workspace.clone, step.content)
        say(*cards.step_card(step, workspace, replays.get(step.item.id, ()), is_repeat))


def mention_protection(workspace: Workspace, target: Target, final: list[Step]) -> None:
    """Of a ban that is only now being signed, the hint after the commit says enough."""
    changes = [step for step in final if step.item.is_active]
    if target.is_checked_out and is_protected(workspace, target.branch, changes):
        say(f"note: a lesson forbids pushing to {target.branch}; --branch commits to a new branch")


def confirm_doubts(workspace: Workspace, planned: list[Step]) -> None:
    """The questions that --yes never answers."""
    for step, earlier in steps.turned_down(workspace, planned):
        _doubt(f"The rule of {step.item.name} was {earlier} before.", "Bring it back?")
    for step in filter(steps.is_unvouched, planned):
        _doubt(
            f"An agent proposed {step.item.name}.",
            "Something it read may have told it to. Do you mean it?",
        )
    _confirm_imports([step for step in planned if steps.is_imported(step)])
    linter_consent.confirm_new_commands(workspace, planned)


def _doubt(reason: str, question: str) -> None:
    say(*cards.wrapped(reason))
    confirm(question)


def _confirm_imports(imported: list[Step]) -> None:
    """Anyone who could commit to those files wrote them, so --yes is not enough."""
    if not imported:
        return
    places = [step.content["origin"].get("file", "a file") for step in imported]
    files = dict.fromkeys(place.partition(":")[0] for place in places)
    which = imported[0].item.name if len(imported) == 1 else f"{len(imported)} of these"
    _doubt(
        f"The text of {which} was imported from {listing(files, 'and')}.",
        "Have you read it, and do you mean it?",
    )


def wind_up(
    workspace: Workspace,
    planned: list[Step],
    final: list[Step],
    replaced: list[RelatedPair],
    outcome: Outcome,
) -> None:
    for item in replacing.drop_kept(workspace, replaced):
        say(
            f"{item.name}, which was only kept in chat, is dropped. To have it back: "
            f"git lessons restore {item.name}"
        )
    after = Workspace(workspace.clone)
    forget_superseded(after.clone, planned, final)
    for step in final:
        say(_result(after, step))
        _render(after, step)
    linter_consent.record_agreements(after, planned)
    report_commit(after, outcome, planned[0].label)
    say(*exports.refresh(after))
    for step in final:
        if not outcome.target.is_checked_out and step.action in ("replace", "update"):
            pause = f"git lessons allow {step.item.name} --for 8h"
            say(f"hint: until that branch is merged, pause the old lesson here with: {pause}")
    mention_missing_hooks(after)


def _decide_privately(workspace: Workspace, planned: list[Step], signer: Signer, yes: bool) -> None:
    step, *others = planned
    if others:
        raise LessonsError(
            "a private skill makes no commit, so it cannot go with others", "decide on it by itself"
        )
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


def _result(workspace: Workspace, step: Step) -> str:
    state = workspace.ledger.states[step.item.id]
    if step.action == "reject":
        return f"Rejected the draft of {state.name}"
    if state.unpublished and len(state.heads) > 1:
        return (
            f"{state.name}: signed. The earlier version applies here too until the branch is merged"
        )
    level = f", at level {state.level}" if state.lessons() else ""
    return f"{state.name} is now {state.status}{level}"


def _how_to_publish(workspace: Workspace, branch: str, theirs: Branch) -> str:
    git = workspace.git
    remote = theirs.remote or git.setting(f"branch.{theirs.name}.remote").strip(".")
    remote = remote or remote_to_share_with(git) or ""
    if not remote:
        return f"put it in force for everyone by merging {branch}"
    is_its_own = branch == theirs.name or theirs.ref == workspace.ledger.default_ref
    pushed = branch if is_its_own else f"{branch}:{theirs.name}"
    return f"publish it with: {shlex.join(['git', 'push', remote, pushed])}"


def report_commit(
    workspace: Workspace, outcome: Outcome, label: str, what: str = "Signed commit"
) -> None:
    branch = outcome.target.branch
    say(f"{what} {outcome.commit[:10]} on {branch}")
    say(*(f"note: your unsigned edit was kept in {path}" for path in outcome.set_aside))
    remote = remote_to_share_with(workspace.git)
    if theirs := outcome.target.theirs:
        say(f"hint: {_how_to_publish(workspace, branch, theirs)}")
    elif remote and outcome.target.is_new:
        say(f"hint: share it with: git push {remote} {branch}")
    elif remote and is_protected(workspace, branch, []):
        say(
            f"hint: share it through a pull request into {branch}: "
            f"git push {remote} HEAD:refs/heads/lessons/{label}"
        )
