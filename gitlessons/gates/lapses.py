"""Telling the person when git's hooks have stopped enforcing lessons, which git itself never does."""

from gitlessons.model.lesson import Lesson
from gitlessons.model.text import listing
from gitlessons.repo.git import PROGRAM_SETTING, Git
from gitlessons.repo.hook_slots import ON_PICK, switched_off
from gitlessons.state.clone import Clone

_KINDS = {  # those that each hook enforces
    "pre-commit": ("branch", "path", "run", "text"),
    ON_PICK: ("branch",),
    "commit-msg": ("branch", "message"),
    "pre-push": ("branch", "message", "path", "push", "run", "text", "together"),
}


def git_hooks_notice(clone: Clone, lessons: list[Lesson]) -> str:
    """Empty if every hook that a lesson needs is on. Personal lessons need none where none was installed."""
    needed = [hook for hook, kinds in _KINDS.items() if any(lesson.has_check(*kinds) for lesson in lessons)]
    if not (needed and clone.git_dir and (off := [hook for hook in switched_off(clone) if hook in needed])):
        return ""
    git = Git(clone.root)
    if not git.setting(PROGRAM_SETTING, "--local"):
        return (
            ""
            if clone.shelter
            else "this clone's git hooks are not installed; to enforce lessons there: git lessons install"
        )
    path = git.setting("core.hooksPath")
    cause = f", since core.hooksPath is {path}" if path else ""
    mend = "git config --unset core.hooksPath; git lessons install" if path == "/dev/null" else "git lessons install"
    return f"git's hooks are switched off for lessons ({listing(off, 'and')}){cause}. To switch them on: {mend}"
