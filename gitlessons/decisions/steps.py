"""Decisions on lessons: what each one would seal, and sealing them."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gitlessons.checks.examples import failing_examples
from gitlessons.decisions.commit import Outcome, Record, Target, commit
from gitlessons.decisions.drafts import Draft, read_source, screen
from gitlessons.decisions.signer import Signer
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.files.writer import as_strings, tidy_lesson, write_yaml
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import ACTIVE, ARCHIVE, FORMAT, POLICY, Document, substance
from gitlessons.model.names import file_name, id_in, slug
from gitlessons.model.text import counted
from gitlessons.repo.diffs import tree_files
from gitlessons.trust.ledger import Standing
from gitlessons.trust.versions import Version
from gitlessons.wording.describe import example_line
from gitlessons.wording.samples import with_true_examples


class Step(NamedTuple):
    action: str
    item: Item
    content: Document
    status: str
    draft: Draft | None = None  # the one that this settles
    to: str = ""  # the digest that a rollback returns to

    @property
    def verb(self) -> str:
        return {"level": "Change the level of", "rollback": "Roll back"}.get(self.action, self.action.capitalize())

    @property
    def label(self) -> str:
        """For commit messages and branch names. A deletion leaves no word of the rule."""
        return slug(self.content.get("rule", "")) or self.item.id


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def waiting_draft(item: Item) -> Draft:
    if item.waiting is None:
        command = "edit" if item.is_active else "restore"
        hint = f"to propose {'a change' if item.is_active else 'it again'}: git lessons {command} {item.name}"
        raise LessonsError(f"{item.name} is {item.status}, and nothing of it waits for a decision", hint)
    return item.waiting


def in_force(item: Item) -> Standing:
    if item.standing is None or not item.is_active:
        hint = f"decide on it with: git lessons approve {item.name} (or reject)" if item.waiting else ""
        raise LessonsError(f"{item.name} is {item.status}, not active", hint or "see them all with: git lessons list")
    return item.standing


def approval(workspace: Workspace, item: Item, everyone: bool = False) -> Step:
    draft = waiting_draft(item)
    if draft.outcome != "active":
        return (deletion(item) if draft.outcome == "deleted" else retirement(item))._replace(draft=draft)
    if draft.path:
        screen(read_source(workspace.clone, Path(draft.path)))
    require_right_examples(draft.content, item.name)
    return Step("approve", item, draft.content | ({"binds": ["everyone"]} if everyone else {}), "active", draft)


def require_right_examples(content: Document, name: str) -> None:
    for group, example in failing_examples(content):
        problem = "should be caught but is not" if group == "violates" else "should pass but is caught"
        hint = f"correct the check or the example with: git lessons edit {name}"
        raise LessonsError(f"an example of {name} {problem}: {example_line(example)}", hint)


def rejection(workspace: Workspace, item: Item) -> Step:
    """Of a shared draft. Turning down a change seals the lesson again as it stands, so that the log shows it."""
    draft = waiting_draft(item)
    if item.standing and item.is_active:
        return Step("reject", item, substance(item.standing.current.content), "active", draft)
    screen(read_source(workspace.clone, Path(draft.path)))
    return Step("reject", item, draft.content, "rejected", draft)


def retirement(item: Item) -> Step:
    return Step("retire", item, substance(in_force(item).current.content), "retired")


def change(action: str, item: Item, fields: Document) -> Step:
    return Step(action, item, with_true_examples(in_force(item).content | fields), "active")


def deletion(item: Item) -> Step:
    return Step("delete", item, {"format": FORMAT, "id": item.id}, "deleted")


def rollback(item: Item, to: str | None = None) -> Step:
    standing = item.standing
    if standing is None or standing.latest.status == "deleted":
        raise LessonsError(
            f"{item.name} is {item.status}, so there is no version to return to", "see: git lessons list"
        )
    if to is None and not _before_last_change(standing) and item.is_active:
        return retirement(item)._replace(action="rollback")  # before its first version there was no lesson
    version = _earlier_version(standing, item.name, to)
    status = "retired" if version.status == "replaced" else version.status
    return Step("rollback", item, substance(version.content), status, to=version.digest)


def _before_last_change(standing: Standing) -> list[str]:
    """The digest to return to, if any. Rejecting a change and refounding seal a lesson again without changing it."""
    decisions = [decision for decision in standing.latest.decisions if decision.get("action") != "void"]
    changes = [at for at, decision in enumerate(decisions) if decision.get("action") not in ("reject", "refound")]
    return [decisions[changes[-1] - 1]["digest"]] if changes and changes[-1] else []


def _earlier_version(standing: Standing, name: str, to: str | None) -> Version:
    """`to` is a number from `git lessons log`, or the start of a digest."""
    history = [decision["digest"] for decision in decisions_so_far(standing)]
    if to is None:
        wanted = _before_last_change(standing)
    elif to.isdecimal() and len(to) < 5:
        wanted = history[int(to) - 1 : int(to)]
    else:
        wanted = [digest for digest in history if digest.startswith(to)]
    if len(wanted) != 1:
        raise LessonsError(
            f"{name} has no {f'version {to}' if to else 'earlier version'}", f"see: git lessons log {name}"
        )
    for version in standing.versions:
        if version.digest == wanted[0] and version.is_understood:
            return version
    raise LessonsError(
        f"that version of {name} is not known here: a squash merge, a shallow fetch or a refounding left it behind",
        f"pick another from git lessons log {name} with --to, or end the lesson with: git lessons retire {name}",
    )


def decisions_so_far(standing: Standing | None, with_void: bool = False) -> list[Document]:
    """Every decision behind every version that stands, so that the next one settles any divergence."""
    heads = standing.heads if standing else []
    every = [d for v in heads for d in (*v.decisions[:-1], v.decisions[-1] | {"digest": v.digest})]
    return list(
        {decision["digest"]: decision for decision in every if with_void or decision.get("action") != "void"}.values()
    )


def was_turned_down(workspace: Workspace, step: Step) -> str | None:
    """The status of an earlier lesson with this rule that a person retired or rejected."""
    if step.action != "approve":
        return None
    if (
        ended := [head.status for head in step.item.standing.heads if head.status != "active"]
        if step.item.standing
        else []
    ):
        return ended[0]
    rule = same_words(step.content["rule"])
    if step.item.is_active and same_words(step.item.content["rule"]) == rule:
        return None
    for item in workspace.items:
        earlier = [(draft.content, "rejected") for draft in item.drafts if draft.rejected]
        if item.standing and not item.standing.in_force:
            earlier.append((item.standing.content, item.standing.status))
        if statuses := [status for content, status in earlier if same_words(content["rule"]) == rule]:
            return statuses[0]
    return None


def same_words(rule: str) -> list[str]:
    return [word.strip(".,!;:`*'\"") for word in rule.casefold().split()]


def require_understood(steps: list[Step]) -> None:
    for step in steps:
        if step.item.standing and not all(version.is_understood for version in step.item.standing.heads):
            message = f"{step.item.name} is from a newer version, and deciding on it here would drop parts of it"
            raise LessonsError(message, "upgrade gitlessons")


def take(workspace: Workspace, steps: list[Step], target: Target, signer: Signer) -> Outcome:
    founding = workspace.ledger.policy.id
    versions = signer.seal(
        "lesson", founding, [next_version(step, signer.email, workspace.ledger.lapsed) for step in steps]
    )
    spent = [path for step in steps for path in _spent_files(step)]
    shared = [os.path.relpath(path, workspace.clone.root) for path in spent if not _is_private(workspace, path)]
    files = dict.fromkeys([*files_of(workspace, {step.item.id for step in steps}, target), *shared], None) | {
        path_for(version.document): write_yaml(version.document) for version in versions
    }
    if not workspace.ledger.policy_is_published and not tree_files(workspace.git, target.parent, POLICY):
        # The founding is still on another branch, and without it nobody could verify this one.
        files[POLICY] = write_yaml(workspace.ledger.policy.to_document())
    what = f"lesson {steps[0].label}" if len(steps) == 1 else counted(len(steps), "lesson")
    trailers = [trailer for step in steps for trailer in (f"Lesson: {step.item.id}", f"Lesson-Action: {step.action}")]
    return commit(
        workspace, target, Record(f"{steps[0].verb} {what}", trailers, files, founding, versions, None, spent), signer
    )


def next_version(step: Step, email: str, lapsed: list[Version]) -> Document:
    """Lapsed versions are superseded too, since a rebase merge could date them before their signer's removal."""
    decision = {"action": step.action, "by": email, "at": now()} | ({"to": step.to} if step.to else {})
    earlier = decisions_so_far(step.item.standing, with_void=True)
    ours = (v for v in lapsed if v.id == step.item.id and all(v.digest != each["digest"] for each in earlier))
    void = [{"action": "void", "by": email, "at": decision["at"], "digest": version.digest} for version in ours]
    decisions = [*earlier, *void, decision]
    return dict(as_strings(tidy_lesson(step.content | {"status": step.status, "decisions": decisions})))


def path_for(document: Document) -> str:
    folder = ACTIVE if document["status"] == "active" else ARCHIVE
    return f"{folder}/{file_name(document['id'], str(document.get('rule', '')))}"


def files_of(workspace: Workspace, ids: set[str], target: Target) -> list[str]:
    """The lessons' sealed files in the commit that we build on."""
    paths = tree_files(workspace.git, target.parent, ACTIVE, ARCHIVE)
    return [path for path in paths if id_in(path) in ids]


def _spent_files(step: Step) -> list[str]:
    drafts = (
        step.item.drafts if step.action == "delete" else [d for d in step.item.drafts if d.rejected or d == step.draft]
    )
    return [draft.path for draft in drafts if draft.path]


def _is_private(workspace: Workspace, path: str) -> bool:
    return path.startswith(workspace.clone.state())
