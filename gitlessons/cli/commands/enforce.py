"""git lessons enforce"""

import click

from gitlessons.cli import cards
from gitlessons.cli.json_forms import tally_as_json
from gitlessons.cli.progress import reading_progress
from gitlessons.cli.proposal import show_proposal
from gitlessons.cli.terminal import (
    json_option,
    open_workspace,
    require_person,
    say,
    show,
    show_json,
)
from gitlessons.decisions.related import Binding
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting import enforcing
from gitlessons.drafting.enforcing import Outcome
from gitlessons.hosts.presence import agent_mark
from gitlessons.llm import models
from gitlessons.model.errors import CannotCheckError
from gitlessons.model.text import counted


@click.command("enforce")
@click.argument("references", metavar="[ID]...", nargs=-1)
@json_option
def command(references: tuple[str, ...], as_json: bool) -> None:
    """Ask the model for checks for these reminders, or for all.

    Each check that passes verification is a proposed change, and holds once it is approved. The
    model is the one in git config lessons.model. With none, only the grammar is tried. Where no
    exact check can serve, it may suggest that a model reads the added lines.
    """
    if agent_mark():  # a script may run it, but an agent may not spend the quota
        require_person()
    workspace = open_workspace()
    items = enforcing.reminders(workspace, references)
    with reading_progress() as progress:
        outcomes = enforcing.enforce(workspace, items, progress)
    if as_json:
        show_json([_as_json(outcome) for outcome in outcomes])
    elif outcomes:
        _show(Workspace(workspace.clone), outcomes)
    else:
        say("There is no reminder to find a check for", "hint: see the lessons: git lessons list")
    _report_unread(workspace, [each for each in outcomes if not each.reading.is_answered])


def _as_json(outcome: Outcome) -> dict[str, object]:
    content = outcome.change or outcome.item.content
    return {
        "id": outcome.item.id,
        "name": outcome.item.name,
        "rule": content["rule"],
        "level": content["level"],
        "checks": content.get("checks", []),
        "problem": "" if outcome.change else outcome.reading.problem,
        "replay": tally_as_json(outcome.replay) if outcome.replay else None,
    }


def _show(workspace: Workspace, outcomes: list[Outcome]) -> None:
    changed = [outcome for outcome in outcomes if outcome.change]
    binding = Binding(workspace) if changed else None
    for outcome in changed:
        verb = "Proposed a change to" if outcome.item.is_active else "Revised"
        show_proposal(workspace, verb, workspace.find(outcome.item.id), outcome.replay, binding)
        show("")
    for outcome in outcomes:
        if outcome.reading.is_answered and not outcome.change:
            reason = outcome.reading.problem or enforcing.NO_EXACT_CHECK
            show(f"{cards.title(outcome.item)} stays a reminder: {reason}")
    say(f"Found a check for {len(changed)} of {counted(len(outcomes), 'reminder')}")
    if changed:
        ids = " ".join(outcome.item.id for outcome in changed)
        say(f"hint: put them in force with: git lessons approve {ids}")


def _report_unread(workspace: Workspace, unread: list[Outcome]) -> None:
    if not unread:
        return
    if not workspace.git.setting(models.SETTING):
        say(f"hint: {models.what_it_would_add('find checks that the grammar cannot')}")
        return
    raise CannotCheckError(
        f"{counted(len(unread), 'reminder')} could not be read: {unread[0].reading.problem}",
        f"check git config {models.SETTING}, and run this again; the answers so far are kept",
    )
