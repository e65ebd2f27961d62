"""Showing and signing a change of links, for `link`, `update` and `unlink`."""

from gitlessons.cli import reports
from gitlessons.cli.decision import report_commit
from gitlessons.cli.terminal import confirm, say, unlocked
from gitlessons.decisions import exports, linking
from gitlessons.decisions.commit import Outcome, target_for
from gitlessons.decisions.signer import approver
from gitlessons.decisions.sources import conflicts_of
from gitlessons.decisions.workspace import Workspace
from gitlessons.trust.links import Source
from gitlessons.verify.lesson_diff import linked_changes


def show_link_changes(workspace: Workspace, sources: list[Source]) -> None:
    names = {source.link.name for source in sources}
    before = [source for source in workspace.ledger.sources if source.link.name in names]
    notes = linked_changes(before, sources)
    if not notes:
        say("No lesson changes")
        return
    say(*reports.render_diff(notes, "text").splitlines())
    changed = {note.id for note in notes}
    for source in sources:
        for name, conflict in conflicts_of(workspace, source, changed):
            say(f"Look out, {name}: {conflict}")


def sign_link(workspace: Workspace, source: Source, action: str, branch: bool, yes: bool) -> None:
    signer = approver(workspace.git, workspace.ledger.policy, owner=True)
    label = f"{action}-{source.link.name}"
    target = target_for(workspace, label if branch else None)
    confirm(
        f"{action.capitalize()} {source.link.name}, with a signed commit on {target.branch}?", yes
    )
    outcome = linking.sign_link(workspace, source, action, target, unlocked(signer))
    report_link_commit(workspace, outcome, label, "Signed commit")


def report_link_commit(workspace: Workspace, outcome: Outcome, label: str, what: str) -> None:
    after = Workspace(workspace.clone)
    report_commit(after, outcome, label, what)
    if outcome.target.is_new:
        say("It holds once that branch is merged")
    else:
        say(*exports.refresh(after))
