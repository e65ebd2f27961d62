"""Writing what is in force back into the work tree. Everything written is sealed already, so this needs no key."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gitlessons.decisions.commit import locally_changed
from gitlessons.decisions.drafts import read_source
from gitlessons.decisions.journal import check_out, set_aside
from gitlessons.decisions.sealing import path_for
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.reader import FileError
from gitlessons.files.writer import write_yaml
from gitlessons.model.lesson import FOLDER, POLICY, Document, is_sealed_path
from gitlessons.repo.commits import set_index, store_files
from gitlessons.trust.ledger import Ledger, Standing
from gitlessons.trust.policy import valid_chain
from gitlessons.trust.seal import Verifier
from gitlessons.trust.versions import Version, sealed_version


class Synced(NamedTuple):
    written: list[str]
    removed: list[str]
    set_aside: list[str]


def sync(workspace: Workspace) -> Synced:
    git = workspace.git
    on_disk = _on_disk(workspace)
    right, missing = _compare(workspace, on_disk)
    staged = git.lines("ls-files", "-z", "--", FOLDER)
    wrong = sorted(path for path in {*on_disk, *staged} - {*right, *missing} if is_sealed_path(path))
    copies = [set_aside(workspace.clone, path) for path in locally_changed(git, [*wrong, *missing])]
    blobs = store_files(git, dict.fromkeys(wrong) | missing)
    kept = store_files(git, {path: Path(git.directory, path).read_bytes() for path in right})
    set_index(git, {**kept, **blobs})
    check_out(git, blobs)
    return Synced(sorted(missing), wrong, copies)


def _on_disk(workspace: Workspace) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for file in Path(workspace.clone.root, FOLDER).rglob("*"):
        path = os.path.relpath(file, workspace.clone.root)
        if is_sealed_path(path) and not file.is_dir():
            found[path] = {}
            with suppress(FileError):
                found[path] = read_source(workspace.clone, file).document
    return found


def _compare(workspace: Workspace, on_disk: dict[str, Document]) -> tuple[list[str], dict[str, bytes]]:
    """The files that are as they should be, however they are formatted, and those to write."""
    ledger, policy = workspace.ledger, workspace.ledger.policy
    standing = {s.id: heads for s in ledger.standings.values() if (heads := _belonging(s, ledger))}
    verifier = Verifier([*policy.entries, *(version.sealed for heads in standing.values() for version in heads)])
    sealed = {path: sealed_version(document, policy.id, verifier) for path, document in sorted(on_disk.items())}
    present = {(version.digest, version.signer): path for path, version in sealed.items() if version}
    right, missing = [], {}
    for heads in standing.values():
        paths = [present[key] for version in heads if (key := _key(version)) in present]
        right += paths
        if not paths:
            missing[path_for(heads[-1].sealed.document)] = write_yaml(heads[-1].sealed.document)
    chain = valid_chain(on_disk.get(POLICY, {}), verifier)
    if chain.extends(policy) and chain.to_document()["entries"] == on_disk[POLICY]["entries"]:
        return [*right, POLICY], missing
    return right, missing | {POLICY: write_yaml(policy.to_document())}


def _belonging(standing: Standing, ledger: Ledger) -> list[Version]:
    """An unpublished decision is written only where it replaces nothing, or syncing would publish an abandoned one."""
    settled = [version for version in standing.heads if version not in standing.unpublished]
    return settled or [version for version in standing.in_force if not ledger.is_stranded(version)]


def _key(version: Version) -> tuple[str, str]:
    return version.digest, version.sealed.signer
