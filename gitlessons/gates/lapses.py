"""Telling the person when lessons stop being enforced, or arriving, since git never does."""

from collections.abc import Collection, Iterator

from gitlessons.kinds import needs
from gitlessons.model.gates import COMMIT, PUSH
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import listing
from gitlessons.repo import history
from gitlessons.repo.git import PROGRAM_SETTING, Git
from gitlessons.repo.hook_slots import ON_PICK, command_to_unset_path, switched_off
from gitlessons.state.clone import Clone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.kinds.check import Check

_NOT_INSTALLED = (
    "this clone's git hooks are not installed; to enforce lessons there: git lessons install"
)


def _hooks_enforcing(check: "Check") -> Iterator[str]:
    is_of_messages, is_of_commits = needs.MESSAGES in check.needs(), needs.COMMITS in check.needs()
    if COMMIT in check.gates() and not is_of_messages:
        yield "pre-commit"
    if is_of_commits:
        yield ON_PICK
    if is_of_messages or is_of_commits:
        yield "commit-msg"
    if PUSH in check.gates():
        yield "pre-push"


def hooks_needed(lessons: list[Lesson]) -> set[str]:
    from gitlessons.kinds.table import checks_of  # `status` knows the answer already

    return {hook for check in checks_of(*lessons) for hook in _hooks_enforcing(check)}


def git_hooks_notice(clone: Clone, lessons: list[Lesson]) -> str:
    return notice_about(clone, hooks_needed(lessons))


def notice_about(clone: Clone, needed: Collection[str]) -> str:
    """Empty if every hook that a lesson needs is on.

    Personal lessons need none where none was installed.
    """
    if not needed or not clone.git_dir:
        return ""
    off = [hook for hook in switched_off(clone) if hook in needed]
    if not off:
        return ""
    git = Git(clone.root)
    if not git.setting(PROGRAM_SETTING, "--local"):
        return "" if clone.external_state else _NOT_INSTALLED
    path = git.setting("core.hooksPath")
    cause = f", since core.hooksPath is {path}" if path else ""
    mend = "git lessons install"
    if path == "/dev/null":
        mend = f"{command_to_unset_path(git)}; {mend}"
    return (
        f"git's hooks are switched off for lessons ({listing(off, 'and')}){cause}. "
        f"To switch them on: {mend}"
    )


def stale_default_notice(clone: Clone, default_ref: str) -> str:
    if not history.is_missing_from_last_fetch(clone, default_ref):
        return ""
    remote = default_ref.split("/")[2]
    return (
        f"the default branch {history.short_ref(default_ref)} was renamed or deleted, "
        "so new lessons do not reach this clone; "
        f"follow it with: git fetch --prune {remote}; git remote set-head {remote} --auto"
    )
