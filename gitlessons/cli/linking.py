"""Commands about following another repository's lessons."""

import click

from gitlessons.cli import cards, reports
from gitlessons.cli.signing import branch_option, report
from gitlessons.cli.terminal import (
    confirm,
    json_option,
    open_workspace,
    require_person,
    say,
    show,
    show_json,
    unlocked,
    yes_option,
)
from gitlessons.decisions import exports, linking, related
from gitlessons.decisions.commit import Outcome, commit, target_for
from gitlessons.decisions.signer import approver
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted
from gitlessons.trust.ledger import linked_states
from gitlessons.trust.links import Source
from gitlessons.verify.lesson_diff import linked_changes


@click.command()
@click.argument("url", required=False)
@click.option("--name", help="What to call it here. Without it, the end of the address.")
@click.option("--follow", metavar="BRANCH", help="The branch to follow, if not its default one.")
@branch_option
@yes_option
@json_option
def link(url: str | None, name: str | None, follow: str | None, branch: bool, yes: bool, as_json: bool) -> None:
    """Follow another repository's lessons. With no URL, list those that are followed."""
    if url is None:
        _list(open_workspace(), as_json)
        return
    require_person()
    workspace = open_workspace()
    approver(workspace.git, workspace.ledger.policy, owner=True)
    source = linking.fetched(workspace, linking.new_link(workspace, url, name, follow))
    for other in workspace.ledger.policy.links.values():
        if other == source.link or (other.founding == source.link.founding and other.name != source.link.name):
            raise LessonsError(f"that is linked already, as {other.name}", "take its changes with: git lessons update")
        if other.name == source.link.name and other.url != source.link.url and name is None:
            raise LessonsError(f"{other.name} is the name of another link", "choose one with --name")
    say(f"Follow {source.link.url}, branch {source.link.branch}, with the founding {source.link.founding[:12]}")
    say("These people will decide what it enforces here:", *cards.approver_lines(source.policy))
    say(*(f"note: it follows {other.url}, which linking it does not" for other in source.policy.links.values()))
    _show_changes(workspace, [source])
    _sign(workspace, source, "link", branch, yes)


def _list(workspace: Workspace, as_json: bool) -> None:
    rows = [s.link._asdict() | {"lessons": len(linked_states(s, {}))} for s in workspace.ledger.sources]
    if as_json:
        show_json(rows)
        return
    show(*(f"{row['name']}  {row['url']}  {row['branch']}  {counted(row['lessons'], 'lesson')}" for row in rows))
    if not rows:
        say("No repository is followed", "hint: follow one with: git lessons link URL")


def _named(workspace: Workspace, names: tuple[str, ...]) -> list[Source]:
    sources = {source.link.name: source for source in workspace.ledger.sources}
    if unknown := [name for name in names if name not in sources]:
        raise LessonsError(f"no link is named {unknown[0]}", "see them with: git lessons link")
    if not sources:
        raise LessonsError("no repository is followed", "follow one with: git lessons link URL")
    return [sources[name] for name in names or sources]


def _show_changes(workspace: Workspace, sources: list[Source]) -> None:
    names = {source.link.name for source in sources}
    before = [source for source in workspace.ledger.sources if source.link.name in names]
    notes = linked_changes(before, sources)
    say(*(reports.render_diff(notes, "text").splitlines() if notes else ["No lesson changes"]))
    changed = {note.id for note in notes}
    for state in (each for source in sources for each in linked_states(source, {}) if each.id in changed):
        clashes = related.exactly_related(workspace, state.content)
        opposed = (each for each in clashes if each[0].kind == "conflicts" and each[1].source != state.source)
        say(*(f"Look out, {state.name}: {related.in_words(*each)}" for each in opposed))


def _sign(workspace: Workspace, source: Source, action: str, branch: bool, yes: bool) -> None:
    signer, label = approver(workspace.git, workspace.ledger.policy, owner=True), f"{action}-{source.link.name}"
    target = target_for(workspace, label if branch else None)
    confirm(f"{action.capitalize()} {source.link.name}, with a signed commit on {target.branch}?", yes)
    _report(workspace, linking.sign_link(workspace, source, action, target, unlocked(signer)), label, "Signed commit")


def _report(workspace: Workspace, outcome: Outcome, label: str, what: str) -> None:
    after = Workspace(workspace.clone)
    report(after, outcome, label, what)
    if outcome.target.is_new:
        say("It holds once that branch is merged")
    else:
        say(*exports.refresh(after))


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--check", is_flag=True, help="Only show what would change, and exit with 1 if anything would.")
@branch_option
@yes_option
def update(names: tuple[str, ...], check: bool, branch: bool, yes: bool) -> None:
    """Fetch the linked lessons, show what changed, and commit that.

    It needs no key, since their own approvers have signed them. With --branch it needs no person either.
    """
    if not (check or branch):
        require_person()
    workspace = open_workspace()
    sources = [linking.fetched(workspace, source.link) for source in _named(workspace, names)]
    target = target_for(workspace, "update-links" if branch or check else None)
    record = linking.update_record(workspace, sources, target._replace(parent="HEAD") if check else target)
    if not record.files:
        say("The linked lessons are up to date")
        return
    _show_changes(workspace, sources)
    if check:
        raise LessonsError("the linked lessons are not up to date", "take the changes with: git lessons update")
    confirm(f"Commit that on {target.branch}?", yes)
    _report(workspace, commit(workspace, target, record, None), "update-links", "Commit")


@click.command()
@click.argument("name")
@branch_option
@yes_option
def unlink(name: str, branch: bool, yes: bool) -> None:
    """Stop following another repository's lessons."""
    require_person()
    workspace = open_workspace()
    (source,) = _named(workspace, (name,))
    say(*(f"No longer enforced: {each.content['rule']}" for each in linked_states(source, {})))
    _sign(workspace, source, "unlink", branch, yes)
