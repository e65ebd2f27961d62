"""Putting our git hooks in place, and taking them out. core.hooksPath is never set by us."""

from collections.abc import Callable
from pathlib import Path

from gitlessons.install import lefthook, scripts
from gitlessons.repo import config
from gitlessons.repo.git import PROGRAM_SETTING, Git
from gitlessons.repo.history import worktree_roots
from gitlessons.repo.hook_slots import HOOKS, slot_for, slots
from gitlessons.state import store
from gitlessons.state.clone import Clone, enclosing

_CHECKOUT = "post-checkout"


def needs_lefthook(clone: Clone) -> bool:
    return lefthook.is_used(clone) or any(slot.manager == "lefthook" for slot in slots(clone))


def install(clone: Clone, program: str) -> None:
    git = Git(clone.root)
    config.set_value(git, PROGRAM_SETTING, program)
    for hook in HOOKS:
        # Git 2.54 and later run these whoever takes the hook files over. Older ones ignore them.
        command = scripts.configured_command(hook)
        config.set_value(git, f"hook.lessons-{hook}.command", command)
        config.set_value(git, f"hook.lessons-{hook}.event", hook)
    for worktree in worktrees(clone):
        wire(worktree)


def worktrees(clone: Clone) -> list[Clone]:
    found = [clone]
    for root in worktree_roots(Git(clone.root)):
        place = (root, clone.common)
        found += [each for each in enclosing(root) if (each.root, each.common) == place]
    return list(dict.fromkeys(found))


def wire(clone: Clone) -> None:
    """The hook files of one work tree."""
    folder = Path(Git(clone.root).path("hooks"))
    if folder.exists() and not folder.is_dir():  # core.hooksPath=/dev/null
        return
    if folder.name == "_" and not folder.exists():  # husky's, in a work tree where it has not run
        store.replace_file(str(folder / ".gitignore"), b"*\n")
    if needs_lefthook(clone):
        lefthook.install(clone, HOOKS)
    is_per_worktree = needs_lefthook(clone) or folder.name == "_"
    on_checkout = slot_for(clone, str(folder), _CHECKOUT)
    wanted = list(slots(clone))
    if is_per_worktree and on_checkout.manager != "lefthook":
        wanted.append(on_checkout)
    for slot in wanted:
        scripts.add_block(slot.path, slot.hook, run_by_shell=slot.manager == "husky")


def uninstall(clone: Clone, keep_shared: bool, is_spared: Callable[[Path], bool]) -> list[Path]:
    """Returns the files that changed. A folder outside the clone may serve other clones too."""
    git = Git(clone.root)
    config.unset(git, PROGRAM_SETTING)
    for hook in HOOKS:
        config.remove_section(git, f"hook.lessons-{hook}")
    return sorted(
        path for worktree in worktrees(clone) for path in _unwire(worktree, keep_shared, is_spared)
    )


def _unwire(clone: Clone, keep_shared: bool, is_spared: Callable[[Path], bool]) -> list[Path]:
    settings = lefthook.local_config(clone)
    changed = [settings] if not is_spared(settings) and lefthook.uninstall(clone, HOOKS) else []
    folders = {Path(clone.common, "hooks"), Path(Git(clone.root).path("hooks"))}
    for folder in folders | {slot.path.parent for slot in slots(clone)}:
        if (
            not keep_shared
            or folder.is_relative_to(clone.root)
            or folder.is_relative_to(clone.common)
        ):
            # pre-commit and lefthook rename a hook that they find in their way.
            files = [
                (folder / f"{name}{suffix}", name)
                for name in (*HOOKS, _CHECKOUT)
                for suffix in ("", ".legacy", ".old")
            ]
            present = [
                (path, hook) for path, hook in files if path.exists() and not is_spared(path)
            ]
            changed += [path for path, hook in present if scripts.remove_block(path, hook)]
    return changed
