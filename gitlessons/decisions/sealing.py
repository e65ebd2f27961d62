"""Sealing decisions on lessons, and committing them."""

import os

from gitlessons.decisions import exports, skills
from gitlessons.decisions.commit import Outcome, Record, Target, commit
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.signer import Signer
from gitlessons.decisions.steps import Step, decisions_so_far, now
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.writer import as_strings, tidy_lesson, write_yaml
from gitlessons.hosts.skill import is_skill
from gitlessons.model.content import Decision
from gitlessons.model.lesson import ACTIVE, ARCHIVE, POLICY, SKILLS, Document
from gitlessons.model.names import file_name, id_in
from gitlessons.model.text import counted
from gitlessons.repo.diffs import tree_files
from gitlessons.trust import local
from gitlessons.trust.seal import Sealed
from gitlessons.trust.versions import Version


def take(workspace: Workspace, steps: list[Step], target: Target, signer: Signer) -> Outcome:
    ledger = workspace.ledger
    documents = [next_version(step, signer.email, ledger.lapsed) for step in steps]
    versions = signer.seal("lesson", ledger.policy.id, documents)
    # An update settles a draft that has another id.
    settled = (
        d
        for step in steps
        for d in (*step.item.drafts, step.draft)
        if d and d.path and _settles(step, d)
    )
    spent = list(dict.fromkeys(draft.path for draft in settled))
    in_tree = [path for path in spent if not path.startswith(workspace.clone.state())]
    files: dict[str, bytes | None] = {
        os.path.relpath(path, workspace.clone.root): None for path in in_tree
    }
    files |= files_for(workspace, versions, target)
    files |= {
        path: content for step in steps for path, content in skills.committed_files(step).items()
    }
    files |= exports.in_commit(workspace, target, versions, ledger.linked)
    if not ledger.policy_is_published and not tree_files(workspace.git, target.parent, POLICY):
        # The founding is still on another branch, and without it nobody could verify this one.
        files[POLICY] = write_yaml(ledger.policy.to_document())
    trailers = [
        trailer
        for step in steps
        for trailer in (f"Lesson: {step.item.id}", f"Lesson-Action: {step.action}")
    ]
    record = Record(_subject(steps), trailers, files, ledger.policy.id, versions, spent_files=spent)
    return commit(workspace, target, record, signer)


def _subject(steps: list[Step]) -> str:
    first, *others = (step for step in steps if step.action != "replace")
    if not others:
        return f"{first.verb} {'skill' if first.item.is_skill else 'lesson'} {first.label}"
    verb = first.verb if all(step.verb == first.verb for step in others) else "Decide on"
    return f"{verb} {counted(len(others) + 1, 'lesson')}"


def take_privately(workspace: Workspace, step: Step, signer: Signer) -> None:
    """A private skill is sealed like any other, and stays among this clone's own decisions."""
    policy = workspace.ledger.policy
    versions = signer.seal("lesson", policy.id, [next_version(step, signer.email, [])])
    local.record(workspace.clone, policy.id, versions, None)
    for draft in (
        draft for draft in step.item.drafts if draft.source == "private" and _settles(step, draft)
    ):
        os.remove(draft.path)


def next_version(step: Step, email: str, lapsed: list[Version]) -> Document:
    """Lapsed versions are superseded too, since a rebase merge could date them before their signer's removal."""
    decision: Decision = {"action": step.action, "by": email, "at": now()}
    if step.to:
        decision["to"] = step.to
    if step.overruled:
        decision["overruled"] = list(step.overruled)
    earlier = decisions_so_far(step.item.state, with_void=True)
    ours = (
        v
        for v in lapsed
        if v.id == step.item.id and all(v.digest != each["digest"] for each in earlier)
    )
    void = [
        {"action": "void", "by": email, "at": decision["at"], "digest": version.digest}
        for version in ours
    ]
    decisions = [*earlier, *void, decision]
    return dict(
        as_strings(tidy_lesson(step.content | {"status": step.status, "decisions": decisions}))
    )


def path_for(document: Document) -> str:
    folder = ARCHIVE if document["status"] != "active" else SKILLS if is_skill(document) else ACTIVE
    return f"{folder}/{file_name(document['id'], str(document.get('rule', '')))}"


def files_for(
    workspace: Workspace, versions: list[Sealed], target: Target
) -> dict[str, bytes | None]:
    """The new versions' files, and None for those of the same lessons in the commit that we build on."""
    ids = {version.document["id"] for version in versions}
    old = [
        path
        for path in tree_files(workspace.git, target.parent, ACTIVE, ARCHIVE, SKILLS)
        if id_in(path) in ids
    ]
    return dict.fromkeys(old) | {
        path_for(version.document): write_yaml(version.document) for version in versions
    }


def _settles(step: Step, draft: Draft) -> bool:
    return step.action == "delete" or draft.rejected or draft == step.draft
