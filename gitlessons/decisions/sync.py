"""Writing what is in force back into the work tree. It is sealed already, so this needs no key."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gitlessons.decisions.commit import locally_changed
from gitlessons.decisions.drafts import read_file
from gitlessons.decisions.journal import check_out, set_aside
from gitlessons.decisions.linking import files_of
from gitlessons.decisions.sealing import path_for
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.reader import FileError
from gitlessons.files.writer import write_yaml
from gitlessons.hosts import skill
from gitlessons.model.lesson import FOLDER, POLICY, Document, is_sealed_path
from gitlessons.repo import index
from gitlessons.repo.commits import hash_files, set_index, store_files
from gitlessons.trust.ledger import Ledger, LessonState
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
    staged = index.tracked(git, FOLDER)
    wrong = sorted(
        path for path in {*on_disk, *staged} - {*right, *missing} if is_sealed_path(path)
    )
    stale, unrendered = _compare_skills(workspace)
    wrong, missing = wrong + stale, missing | unrendered
    copies = [set_aside(workspace.clone, path) for path in locally_changed(git, [*wrong, *missing])]
    blobs = store_files(git, dict.fromkeys(wrong) | missing)
    set_index(git, {**hash_files(git, right, "-w"), **blobs})
    check_out(git, blobs)
    return Synced(sorted(missing), wrong, copies)


def _compare_skills(workspace: Workspace) -> tuple[list[str], dict[str, bytes]]:
    """The project's SKILL.md files of ours that should be gone, and those to write."""
    root = workspace.clone.root
    wanted = _rendered_skills(workspace.ledger)
    found = {}
    for path in index.tracked(workspace.git, *set(skill.FOLDERS.values())):
        if skill.is_rendered_path(path) and Path(root, path).is_file():
            found[path] = Path(root, path).read_bytes()
    stale = [
        path
        for path, text in found.items()
        if path not in wanted and skill.id_marked_in(text.decode(errors="replace"))
    ]
    if wanted and index.has_unstaged_changes(workspace.git, *wanted):
        return stale, wanted
    return stale, {path: text for path, text in wanted.items() if found.get(path) != text}


def _rendered_skills(ledger: Ledger) -> dict[str, bytes]:
    files = {}
    for state in ledger.states.values():
        versions = _belonging(state, ledger)
        if not versions:
            continue
        latest = versions[-1]
        if latest.status == "active" and skill.scope_of(latest.content) == "project":
            for path in skill.paths_of(latest.content):
                files[path] = skill.rendered(latest.content).encode()
    return files


def _on_disk(workspace: Workspace) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for file in Path(workspace.clone.root, FOLDER).rglob("*"):
        path = os.path.relpath(file, workspace.clone.root)
        if is_sealed_path(path) and not file.is_dir():
            found[path] = {}
            with suppress(FileError):
                found[path] = read_file(workspace.clone, file).document
    return found


def _compare(
    workspace: Workspace, on_disk: dict[str, Document]
) -> tuple[list[str], dict[str, bytes]]:
    """The files that are as they should be, however they are formatted, and those to write."""
    ledger, policy = workspace.ledger, workspace.ledger.policy
    belonging = [_belonging(state, ledger) for state in ledger.states.values()]
    signed = [version.sealed for heads in belonging for version in heads]
    verifier = Verifier([*policy.entries, *signed])
    present = {}
    for path, document in sorted(on_disk.items()):
        if sealed := sealed_version(document, policy.id, verifier):
            present[sealed.digest, sealed.signer] = path
    right, missing = [], {}
    for heads in filter(None, belonging):
        seals = [(version.digest, version.sealed.signer) for version in heads]
        paths = [present[seal] for seal in seals if seal in present]
        right += paths
        if not paths:
            missing[path_for(heads[-1].sealed.document)] = write_yaml(heads[-1].sealed.document)
    for source in ledger.sources:
        for path, document in files_of(source).items():
            if on_disk.get(path) == document:
                right.append(path)
            else:
                missing[path] = write_yaml(document)
    chain = valid_chain(on_disk.get(POLICY, {}), verifier)
    if chain.extends(policy) and chain.to_document()["entries"] == on_disk[POLICY]["entries"]:
        return [*right, POLICY], missing
    return right, missing | {POLICY: write_yaml(policy.to_document())}


def _belonging(state: LessonState, ledger: Ledger) -> list[Version]:
    """An unpublished decision is written only where it replaces nothing.

    Otherwise syncing would publish an abandoned one.
    """
    settled = [version for version in state.heads if version not in state.unpublished]
    shared = (version for version in state.in_force if skill.scope_of(version.content) != "private")
    return settled or [version for version in shared if not ledger.is_stranded(version)]
