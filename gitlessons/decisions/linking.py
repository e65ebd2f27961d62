"""Following another repository's lessons: linking to it, taking its updates, and letting it go."""

import os
import re
import tempfile

from gitlessons.decisions import exports
from gitlessons.decisions.approvers import extended
from gitlessons.decisions.commit import Outcome, Record, Target, commit
from gitlessons.decisions.sealing import path_for
from gitlessons.decisions.signer import Signer
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.writer import as_strings, write_yaml
from gitlessons.hosts.skill import is_skill
from gitlessons.model.errors import CannotCheckError, LessonsError
from gitlessons.model.lesson import FOLDER, POLICY, Document
from gitlessons.model.names import slug
from gitlessons.repo import clones
from gitlessons.repo.diffs import tree_files
from gitlessons.repo.git import Git, GitError
from gitlessons.trust.ledger import linked_states
from gitlessons.trust.links import Source
from gitlessons.trust.policy import LINK_NAME, Link, PolicyChange
from gitlessons.trust.seal import Verifier
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.seen_versions import SeenVersions
from gitlessons.trust.versions import unsuperseded
from gitlessons.wording.screening import objection


def new_link(workspace: Workspace, url: str, name: str | None, branch: str | None) -> Link:
    """Not yet pinned.

    A relative path is kept relative to the root, for colleagues with the same layout.
    """
    if re.match(r"\w+://[^/]*:[^/]*@|https?://[^/]*@", url) or objection(url):
        raise LessonsError(
            "that address holds a user name or a secret, and would be committed", "give it without"
        )
    if os.path.isdir(url) and not os.path.isabs(url):
        url = os.path.relpath(url, workspace.clone.root)
    address = url.rstrip("/").removesuffix(".git").rstrip("/")
    name = name or slug(re.split(r"[/:]", address)[-1])
    if not re.fullmatch(LINK_NAME, name) or name == "personal":
        raise LessonsError(
            f'"{name}" cannot name a link',
            "give one of small letters, digits and hyphens, with --name",
        )
    return Link(name, url, branch or "", "")


def fetched(workspace: Workspace, link: Link) -> Source:
    """The source as it is now, with all that this repository knows of it already."""
    known = [source for source in workspace.ledger.sources if source.link.name == link.name]
    verifier = Verifier(
        sealed for source in known for sealed in (*source.policy.entries, *source.signed)
    )
    with tempfile.TemporaryDirectory() as folder:
        _clone(workspace.git, link, folder)
        sealed_files, seen = SealedFiles(Git(folder), verifier), SeenVersions()
        branch = link.branch or _default_branch(sealed_files)
        if tip := sealed_files.git.commit(f"refs/heads/{branch}"):
            seen.catch_up(sealed_files, tip, "")
    _require_founding(workspace, link, seen)
    link = link._replace(branch=branch, founding=seen.policy.id)
    same_founding = (source for source in known if source.link.founding == link.founding)
    before = next(same_founding, Source(link))
    accepted = (version.sealed for version in seen.accepted())
    source = before._replace(link=link).joined([seen.policy], accepted)
    _require_provable(source, seen)
    return source


def _clone(git: Git, link: Link, folder: str) -> None:
    try:
        clones.fetch_small_files(git, link.url, link.branch, folder)
    except GitError as error:
        hint = (
            "check the address, the branch and your access; the lessons that are here stay in force"
        )
        raise CannotCheckError(f"could not fetch {link.name}: {error}", hint) from error


def _default_branch(sealed_files: SealedFiles) -> str:
    """The HEAD of somebody's clone may be on any branch."""
    git = sealed_files.git
    head = git.commit("HEAD")
    founded_on = str(sealed_files.policy_at(head).founding.get("branch", "")) if head else ""
    return founded_on if git.commit(f"refs/heads/{founded_on}") else git.branch()


def _require_founding(workspace: Workspace, link: Link, seen: SeenVersions) -> None:
    if not seen.policy.entries:
        raise LessonsError(
            f"{link.url} has no lessons on its default branch",
            "set them up there, and push: git lessons init",
        )
    if seen.policy.id == workspace.ledger.policy.id:
        raise LessonsError(
            f"{link.url} has this repository's own lessons", "name another repository"
        )
    if link.founding not in ("", seen.policy.id):
        hint = (
            "once you know why, an owner links it again: "
            f"git lessons link {link.url} --name {link.name}"
        )
        raise LessonsError(f"{link.name} has another founding than the one that was pinned", hint)


def _require_provable(source: Source, seen: SeenVersions) -> None:
    """There, history dates a version before its signer's removal. A copy cannot show that."""
    valid = {version.digest for version in source.versions}
    theirs = seen.accepted()
    for version in unsuperseded(theirs, [*theirs, *source.versions]):
        matters = not is_skill(version.content) and version.status != "rejected"
        if matters and version.digest not in valid:
            hint = (
                "have an approver there decide on it again, "
                f"as with: git lessons level {version.id} LEVEL"
            )
            raise LessonsError(
                f"lesson {version.id} of {source.link.name} is signed with a key that was removed",
                hint,
            )


def files_of(source: Source) -> dict[str, Document]:
    """What this repository keeps of a source: its approvers, and each lesson's latest version."""
    files = {source.policy_path: as_strings(source.policy.to_document())}
    for version in sorted(source.heads, key=lambda version: version.order):
        path = path_for(version.sealed.document).replace(FOLDER, source.folder, 1)
        if path in files:
            folder, name = os.path.split(path)
            path = f"{folder}/{version.digest[:8]}-{name}"
        files[path] = version.sealed.document
    return files


def _changed_files(
    workspace: Workspace, target: Target, source: Source, is_kept: bool = True
) -> dict[str, bytes | None]:
    wanted = files_of(source) if is_kept else {}
    present = tree_files(workspace.git, target.parent, source.folder)
    documents = SealedFiles(workspace.git, Verifier()).documents(present.values())
    files: dict[str, bytes | None] = dict.fromkeys(present.keys() - wanted.keys())
    for path, document in wanted.items():
        if path not in present or documents[present[path]] != document:
            files[path] = write_yaml(document)
    return files


def _exported(
    workspace: Workspace, target: Target, old: list[Source], new: list[Source]
) -> dict[str, bytes]:
    old_names = {source.link.name for source in old}
    linked = [state for state in workspace.ledger.linked if state.source not in old_names]
    for source in new:
        linked += linked_states(source, {})
    return exports.in_commit(workspace, target, [], linked)


def sign_link(
    workspace: Workspace, source: Source, action: str, target: Target, signer: Signer
) -> Outcome:
    """`action` is link or unlink."""
    policy, link = workspace.ledger.policy, source.link
    entry = link.as_change() if action == "link" else PolicyChange(action=action, name=link.name)
    files = _changed_files(workspace, target, source, is_kept=action == "link")
    files |= _exported(workspace, target, [source], [source] if action == "link" else [])
    files[POLICY] = write_yaml(extended(policy, entry, signer).to_document())
    subject = f"{action.capitalize()} the lessons of {link.name}"
    record = Record(subject, [f"Lesson-Action: {action}"], files, policy.id)
    return commit(workspace, target, record, signer)


def update_record(workspace: Workspace, sources: list[Source], target: Target) -> Record:
    files: dict[str, bytes | None] = {}
    for source in sources:
        files |= _changed_files(workspace, target, source)
    if files:
        files |= _exported(workspace, target, sources, sources)
    subject = f"Update the lessons of {', '.join(source.link.name for source in sources)}"
    return Record(subject, ["Lesson-Action: update-link"], files, workspace.ledger.policy.id)
