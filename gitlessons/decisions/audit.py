"""Every version of a lesson, with the commit that brought it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gitlessons.decisions.commit_signatures import signatures_of
from gitlessons.decisions.steps import decisions_so_far
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.lesson import substance
from gitlessons.model.names import id_in
from gitlessons.model.text import listing
from gitlessons.repo import diffs, history
from gitlessons.state import store
from gitlessons.trust.ledger import LessonState
from gitlessons.trust.seal import Verifier
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.versions import Version, parents_of
from gitlessons.wording.describe import differences

_BLOBS = "caches/blobs.json"


class Entry(NamedTuple):
    id: str
    name: str
    number: int
    action: str
    by: str
    at: str
    digest: str
    status: str  # "" where only a later version's record of it is left
    parents: list[int]  # the nearest versions before it that are known here
    changes: list[str]  # from those
    commit: str
    signature: str  # good, bad, unknown, none; "" without a commit

    @property
    def descent(self) -> str:
        """Empty where it simply follows the version before it."""
        if len(self.parents) > 1:
            return f"settles versions {listing(map(str, self.parents), 'and')}"
        if self.parents and self.parents != [self.number - 1]:
            return f"compared with version {self.parents[0]}"
        return ""


def log(workspace: Workspace, states: list[LessonState]) -> list[Entry]:
    commits = _commits(workspace, states)
    signatures = signatures_of(workspace, set(commits.values()) - {""})
    return [entry for state in states for entry in _entries(state, commits, signatures)]


def whole_log(workspace: Workspace) -> list[Entry]:
    return log(workspace, list(workspace.shown_states().values()))


def _entries(
    state: LessonState, commits: dict[str, str], signatures: dict[str, str]
) -> Iterator[Entry]:
    versions = {version.digest: version for version in state.versions}
    decisions = decisions_so_far(state)
    numbers = {decision["digest"]: number for number, decision in enumerate(decisions, 1)}
    numbered = [version for version in state.versions if version.digest in numbers]
    for decision in decisions:
        digest = decision["digest"]
        version = versions.get(digest)
        parents = parents_of(version, numbered) if version else []
        by_number = {numbers[parent.digest]: parent for parent in parents}
        commit = commits.get(digest, "")
        yield Entry(
            id=state.id,
            name=state.name,
            number=numbers[digest],
            action=str(decision.get("action", "")),
            by=str(decision.get("by", "")),
            at=str(decision.get("at", "")),
            digest=digest,
            status=version.status if version else "",
            parents=sorted(by_number),
            changes=_changes(version, by_number) if version else [],
            commit=commit,
            signature=signatures.get(commit, ""),
        )


def _changes(version: Version, parents: dict[int, Version]) -> list[str]:
    lines = []
    for number, parent in sorted(parents.items()):
        label = f"from version {number}, " if len(parents) > 1 else ""
        lines += [label + line for line in changes_from(parent, version)]
    return lines


def changes_from(parent: Version, version: Version) -> list[str]:
    """A version that ends a lesson says so by its status, and has no changes."""
    if version.status != "active":
        return []
    return list(differences(substance(parent.content), substance(version.content)))


def _commits(workspace: Workspace, states: list[LessonState]) -> dict[str, str]:
    """By digest, the first commit with that version.

    The default branch is searched first, then HEAD, then every branch. A commit at the edge of a
    shallow clone seems to add every file, so what it holds has no known commit.
    """
    ledger = workspace.ledger
    verifier = Verifier(version.sealed for state in states for version in state.versions)
    sealed_files = SealedFiles(workspace.git, verifier)
    ids = {state.id for state in states}
    edge = history.shallow_boundary(workspace.clone).split()
    files: list[diffs.Entry] = []
    read: list[str] = []
    head, default_tip = ledger.commits
    for tip in filter(None, (default_tip, head, "--branches")):
        files += [
            file for file in sealed_files.lesson_files([tip, *read]) if id_in(file.path) in ids
        ]
        read.append(f"^{tip}")
    digests = _digests(workspace, sealed_files, {file.new for file in files})
    found: dict[str, str] = {}
    for file in files:
        if digest := digests[file.new]:
            found.setdefault(digest, "" if file.commit in edge else file.commit)
    return found


def _digests(workspace: Workspace, sealed_files: SealedFiles, blobs: set[str]) -> dict[str, str]:
    """By blob id, the version that it holds, or "". They are slow to read, and never change."""
    founding = workspace.ledger.policy.id
    known: dict[str, str] = store.read(workspace.clone, _BLOBS).get(founding, {})
    if new := sealed_files.sealed(blobs - known.keys(), founding):
        known |= {blob: sealed.digest if sealed else "" for blob, sealed in new.items()}
        with suppress(OSError):
            store.write(workspace.clone, _BLOBS, {founding: known})
    return known
