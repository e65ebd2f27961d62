"""Commands that decide on lessons."""

import click

from gitlessons.cli import cards
from gitlessons.cli.relating import Choices, keep_option
from gitlessons.cli.signing import OutdatedError, branch_option, decide
from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, yes_option
from gitlessons.decisions import proposals, purge, replacing, steps
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.rollback import rolling_back
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.learning import signals
from gitlessons.model.errors import LessonsError
from gitlessons.state.erasure import erase_copies


def _waiting(workspace: Workspace, references: tuple[str, ...]) -> list[Item]:
    items = (workspace.find(reference, lambda item: item.waiting) for reference in references)
    return list({item.id: item for item in items}.values())


@click.command()
@click.argument("references", metavar="[ID]...", nargs=-1)
@click.option("--everyone", is_flag=True, help="Bind people too, not only agents.")
@click.option("--replace", multiple=True, metavar="ID", help="End this lesson, and put the new one in its place.")
@keep_option
@click.option("--keep-all", is_flag=True, help="Keep the lessons whose relation is unclear or could not be compared.")
@branch_option
@yes_option
def approve(
    references: tuple[str, ...],
    everyone: bool,
    replace: tuple[str, ...],
    keep: tuple[str, ...],
    keep_all: bool,
    branch: bool,
    yes: bool,
) -> None:
    """Compare what waits with the other lessons, sign it, and put it in force.

    With no ID, signs every lesson that you kept in chat.
    """
    require_person()
    choices = Choices(keep, replace, keep_all)
    while True:
        workspace = open_workspace()
        try:
            decide(workspace, _approvals(workspace, references, everyone, choices), yes, branch, choices)
            return
        except OutdatedError as error:
            say("", f"note: {error}, so this is compared again", "")


def _approvals(workspace: Workspace, references: tuple[str, ...], everyone: bool, choices: Choices) -> list[Step]:
    if not (references := references or tuple(item.id for item in workspace.items if item.kept)):
        raise click.UsageError("no lesson was kept in chat, so name what to approve; git lessons shows what waits")

    def approval(item: Item) -> Step:
        settles_a_clash = item.is_active and not item.waiting and (choices.keep or choices.replace)
        return steps.change("approve", item, {}) if settles_a_clash else steps.approval(workspace, item, everyone)

    planned = list(map(approval, _waiting(workspace, references)))
    lessons = (step for step in planned if step.status == "active" and step.draft and not step.item.is_skill)
    if any("everyone" not in step.content["binds"] for step in lessons):
        say("note: with --everyone this would bind people too")
    return planned


@click.command()
@click.argument("reference", metavar="ID")
@branch_option
@yes_option
def reject(reference: str, branch: bool, yes: bool) -> None:
    """Turn down a proposal. A private one stays private."""
    require_person()
    workspace = open_workspace()
    (item,) = _waiting(workspace, (reference,))
    draft = rejectable_draft(item)
    if draft.source == "shared":
        decide(workspace, [steps.rejection(workspace, item)], yes, branch)
    else:
        rows = [("Rule", [draft.content["rule"]]), *cards.change_rows(item, draft.content)]
        say(f"Reject {cards.title(item)}", *cards.table(rows))
        confirm("Reject this proposal?", yes)
        proposals.reject_locally(workspace, item, draft)
        say(f"Rejected the {'proposed change to' if item.is_active else 'proposal'} {item.name}; nothing was committed")
    signals.note_decision(workspace.clone, "draft-rejected", draft.content["rule"])


def rejectable_draft(item: Item) -> Draft:
    draft = steps.waiting_draft(item)
    ways = {"edited": "sync", "diverged": f"approve {item.name}", "stranded": f"discard {item.name}"}
    if draft.source in ways:
        hint = f"settle it with: git lessons {ways[draft.source]}"
        raise LessonsError(f"{item.name} is {draft.source}, which is not a proposal", hint)
    return draft


@click.command()
@click.argument("reference", metavar="ID")
@branch_option
@yes_option
def retire(reference: str, branch: bool, yes: bool) -> None:
    """Stop enforcing a lesson."""
    require_person()
    workspace = open_workspace()
    decide(workspace, [steps.retirement(workspace.find(reference, lambda item: item.is_active))], yes, branch)


@click.command()
@click.argument("reference", metavar="ID")
@click.option("--to", metavar="VERSION", help="A number or a digest from git lessons log.")
@keep_option
@branch_option
@yes_option
def rollback(reference: str, to: str | None, keep: tuple[str, ...], branch: bool, yes: bool) -> None:
    """Return a lesson to the version before, as a new version.

    A lesson with only one version is retired. Lessons that it replaced are proposed again.
    """
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: item.is_active)
    displaced = [item]
    if item.status != "replaced":
        step = rolling_back(item, to)
        displaced = replacing.displaced_by(workspace, step)
        decide(workspace, [step], yes, branch, Choices(keep))
    for old in displaced:
        proposals.restore(workspace, old)
        say(f"Proposed {old.name} again", f"hint: compare it and put it in force with: git lessons approve {old.name}")


@click.command()
@click.argument("reference", metavar="ID")
@click.option("--purge-history", is_flag=True, help="Also rewrite git history without the lesson's text.")
@branch_option
@yes_option
def delete(reference: str, purge_history: bool, branch: bool, yes: bool) -> None:
    """Replace a lesson by a tombstone, and erase local copies."""
    if purge_history and branch:
        raise click.UsageError("--purge-history cannot go with --branch: the lesson would vanish with no tombstone")
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference)
    if purge_history:
        purge.require_rewritable(workspace)
        say(
            "This rewrites your branches and tags from the lesson's first commit on. Those commits get new ids and",
            "lose their signatures; every other lesson's seal stays valid. Each colleague must then clone again.",
        )
        confirm("Rewrite git history?")
    was_shared = bool(item.state) or any(draft.source != "private" for draft in item.drafts)
    if item.status == "deleted" and not purge_history:
        raise LessonsError(
            f"{item.id} is deleted already", f"to rewrite history too: git lessons delete {item.id} --purge-history"
        )
    if was_shared and item.status != "deleted":
        decide(workspace, [steps.deletion(item)], yes, branch)
    elif not was_shared:
        confirm(f"Erase the private proposal {item.name}?", yes)
        say(f"Erased {item.id}; it was never committed")
    erase_copies(workspace.clone, item.id)
    if purge_history:
        _purge(workspace, item)
    elif was_shared:
        say(f"Git history still holds its text. To remove that too: git lessons delete {item.id} --purge-history")


def _purge(workspace: Workspace, item: Item) -> None:
    pushes = purge.purge(workspace, item.id)
    if pushes is None:
        say("No local branch or tag holds its text")
        return
    say(
        "Its text is gone from your branches and tags. Remotes, other clones and your reflog still have it:",
        *(f"  {command}" for command in pushes),
        "Your reflog lets go of it by itself, within 30 days unless gc.reflogExpireUnreachable says otherwise.",
        "Branches that only the remote has are untouched, and a host may keep old commits for its pull requests.",
    )
