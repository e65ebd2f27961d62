"""Every version of a lesson, with the commit that brought it."""

from typing import NamedTuple

from gitlessons.decisions.signer import ALLOWED_SIGNERS, write_allowed_signers
from gitlessons.decisions.steps import decisions_so_far
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.content import Content
from gitlessons.model.lesson import substance
from gitlessons.repo import walks
from gitlessons.trust.ledger import LessonState
from gitlessons.trust.seal import Verifier
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.wording.describe import differences

_SIGNATURES = {
    "G": "good",
    "N": "none",
    "B": "bad",
}  # anything else is a signature whose key is not known here


class Entry(NamedTuple):
    id: str
    name: str
    number: int
    action: str
    by: str
    at: str
    digest: str
    status: str  # "" where only a later version's record of it is left
    changes: list[str]
    commit: str
    signature: str  # good, bad, unknown, none; "" without a commit


def log(workspace: Workspace, states: list[LessonState]) -> list[Entry]:
    commits = _commits(workspace, states)
    signatures = _signatures(workspace, set(commits.values()))
    entries = []
    for state in states:
        versions = {version.digest: version for version in state.versions}
        earlier: Content = {}
        for number, decision in enumerate(decisions_so_far(state), 1):
            digest = decision["digest"]
            status, content = (
                (v.status, substance(v.content)) if (v := versions.get(digest)) else ("", {})
            )
            changes = list(differences(earlier, content)) if earlier and status == "active" else []
            action, by, at = (str(decision.get(key, "")) for key in ("action", "by", "at"))
            commit = commits.get(digest, "")
            details = (digest, status, changes, commit, signatures.get(commit, ""))
            entries.append(Entry(state.id, state.name, number, action, by, at, *details))
            earlier = content or earlier
    return entries


def _commits(workspace: Workspace, states: list[LessonState]) -> dict[str, str]:
    """By digest, the first commit with that version: on the default branch, or else on HEAD or any branch."""
    ledger = workspace.ledger
    sealed_files = SealedFiles(
        workspace.git, Verifier(version.sealed for state in states for version in state.versions)
    )
    ids, found, read = {state.id for state in states}, dict[str, str](), list[str]()
    for tip in filter(None, (ledger.default_ref, workspace.git.commit("HEAD"), "--branches")):
        for entry, sealed in sealed_files.versions([tip, *read], ledger.policy.id, ids):
            found.setdefault(sealed.digest, entry.commit)
        read.append(f"^{tip}")
    return found


def _signatures(workspace: Workspace, commits: set[str]) -> dict[str, str]:
    if not commits:
        return {}
    write_allowed_signers(workspace.clone, workspace.ledger.policy)
    letters = walks.signature_states(workspace.git, commits, workspace.clone.state(ALLOWED_SIGNERS))
    return {commit: _SIGNATURES.get(letter, "unknown") for commit, letter in letters.items()}
