"""What is installed, whether it works, and how to mend it."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from gitlessons.decisions.signer import Signer, approver
from gitlessons.decisions.workspace import Workspace
from gitlessons.hosts import claude
from gitlessons.install import claude_settings, git_hooks, scripts, self_test
from gitlessons.install.setup import project_settings
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted
from gitlessons.repo.git import Git
from gitlessons.repo.history import short_ref
from gitlessons.state import activity
from gitlessons.state.clone import Clone
from gitlessons.trust import keys

_INSTALL = "git lessons install"


class Row(NamedTuple):
    state: str  # ok, note or broken
    name: str
    detail: str
    mend: str = ""
    last_ran: float | None = None
    is_hook: bool = False


def examine(workspace: Workspace) -> list[Row]:
    if not workspace.ledger.policy.entries:
        return [Row("broken", "lessons", "not set up in this repository", "git lessons init")]
    return [*_lessons(workspace), *_key(workspace), *hook_rows(workspace.clone), *_agent_moments(workspace.clone)]


def hook_rows(clone: Clone) -> list[Row]:
    if not clone.is_enforced():
        return [Row("broken", "hooks", "uninstalled in this clone", _INSTALL)]
    return [*(_git_hook(clone, slot) for slot in git_hooks.slots(clone)), *_claude(clone)]


def _lessons(workspace: Workspace) -> Iterator[Row]:
    ledger = workspace.ledger
    active = counted(sum(item.is_active for item in workspace.items), "lesson")
    yield Row("ok", "lessons", f"{active} in force; the default branch is {short_ref(ledger.default_ref) or 'unknown'}")
    yield from (Row("note", "lessons", notice) for notice in ledger.notices)
    yield from (Row("note", "draft", str(error), error.hint) for error in workspace.broken)
    if sum(person.role == "owner" for person in ledger.policy.approvers.values()) < 2:
        mend = "git lessons approvers add EMAIL PUBKEY_FILE --owner"
        yield Row("note", "owners", "there is one owner key; add a second, or losing it means refounding", mend)


def _key(workspace: Workspace) -> Iterator[Row]:
    try:
        signer = approver(workspace.git, workspace.ledger.policy)
    except LessonsError as error:
        yield Row("note", "key", f"you can propose but not approve: {error}", error.hint.partition("\n")[0])
        return
    if row := unguarded_key(signer):
        yield row
    elif signer.path.endswith(".pub") and not signer.is_hardware():
        yield Row("note", "key", f"{signer.path} did not sign just now", "start or unlock the agent that holds it")
    else:
        yield Row("ok", "key", f"{signer.path} approves as {signer.email}")


def unguarded_key(signer: Signer) -> Row | None:
    if signer.is_hardware() or not keys.signs_unasked(signer.path):
        return None
    detail = f"{signer.path} signs without asking, so a program running as you could approve lessons"
    if signer.path.endswith(".pub"):
        return Row("note", "key", detail, "have the agent that holds it confirm each use")
    return Row(
        "note", "key", detail, f"ssh-add -d {signer.path}" if signer.is_locked() else f"ssh-keygen -p -f {signer.path}"
    )


def _git_hook(clone: Clone, slot: git_hooks.Slot) -> Row:
    row = Row("broken", f"git {slot.hook}", "", _INSTALL, activity.last_run(clone, f"git-{slot.hook}"), True)
    where = os.path.relpath(slot.path, clone.root) if slot.path.is_relative_to(clone.root) else str(slot.path)
    if self_test.git_hook_fires(clone, slot):
        return row._replace(state="ok", detail=f"fires from {where}", mend="")
    git = Git(clone.root)
    if f"lessons-{slot.hook}" in (git.ask("hook", "list", slot.hook) or "").split("\n"):
        return row._replace(state="note", detail="set in git's configuration only, which git before 2.54 ignores")
    if slot.path.parent.exists() and not slot.path.parent.is_dir():
        return row._replace(
            detail="core.hooksPath switches hooks off", mend=f"git config --unset core.hooksPath; {_INSTALL}"
        )
    if scripts.OPEN not in scripts.content_of(slot.path):
        return row._replace(detail=f"not installed in {where}")
    mends = {"husky": "npx husky", "lefthook": "lefthook install"}
    return row._replace(detail=f"is in {where} but does not fire", mend=mends.get(slot.manager, _INSTALL))


def _claude(clone: Clone) -> Iterator[Row]:
    paths = {"project": project_settings(clone), "user": claude.user_settings()}
    try:
        texts = {
            path: claude_settings.read(path) for path in (*paths.values(), f"{clone.root}/{claude.LOCAL_SETTINGS}")
        }
    except LessonsError as error:
        yield Row("broken", "Claude Code", f"{error}, so Claude Code ignores the file", error.hint)
        return
    missing = {name: set(claude_settings.missing_events(texts[path])) for name, path in paths.items()}
    complete = [name for name, events in missing.items() if events <= set(claude.ONLY_HEARD)]
    if off := [path for path, text in texts.items() if claude_settings.parsed(text).get("disableAllHooks")]:
        yield Row("broken", "Claude Code", f"{off[0]} switches all hooks off", "take disableAllHooks out of it")
    elif not complete:
        yield Row("broken", "Claude Code", "hooks are missing from its settings", _INSTALL)
    elif not self_test.agent_hook_refuses(clone):
        yield Row("broken", "Claude Code", "the hook is in its settings but does not answer", _INSTALL)
    else:
        yield Row("ok", "Claude Code", f"the hook answers; it is in the {' and '.join(complete)} settings")
    if complete and all(missing.values()):
        yield Row("note", "Claude Code", "a hook is missing, so calls that you decline are not heard", _INSTALL)
    if complete == ["project"]:
        detail = "without hooks in your own settings, nothing holds it on an old branch or started in a subfolder"
        yield Row("note", "Claude Code", detail, f"{_INSTALL} --yes")


def _agent_moments(clone: Clone) -> Iterator[Row]:
    for moment in dict.fromkeys(claude.MOMENTS.values()):
        if last := activity.last_run(clone, f"{claude.NAME}-{moment}"):
            yield Row("ok", f"Claude Code {moment}", "", "", last, True)
        elif moment in ("session", "before-tool", "turn-end"):
            yield Row("note", f"Claude Code {moment}", "", "", None, True)
