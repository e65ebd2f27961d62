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

# Anything else is a signature whose key is not known here.
_SIGNATURES = {"G": "good", "N": "none", "B": "bad"}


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
            version = versions.get(digest)
            status = version.status if version else ""
            content = substance(version.content) if version else Content()
            changes = list(differences(earlier, content)) if earlier and status == "active" else []
            commit = commits.get(digest, "")
            entry = Entry(
                id=state.id,
                name=state.name,
                number=number,
                action=str(decision.get("action", "")),
                by=str(decision.get("by", "")),
                at=str(decision.get("at", "")),
                digest=digest,
                status=status,
                changes=changes,
                commit=commit,
                signature=signatures.get(commit, ""),
            )
            entries.append(entry)
            earlier = content or earlier
    return entries


def _commits(workspace: Workspace, states: list[LessonState]) -> dict[str, str]:
    """By digest, the first commit with that version.

    The default branch is searched first, then HEAD, then every branch.
    """
    ledger = workspace.ledger
    verifier = Verifier(version.sealed for state in states for version in state.versions)
    sealed_files = SealedFiles(workspace.git, verifier)
    ids = {state.id for state in states}
    found: dict[str, str] = {}
    read: list[str] = []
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
