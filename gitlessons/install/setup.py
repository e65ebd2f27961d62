"""Installing and uninstalling the hooks of one clone."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from gitlessons.decisions.commit import locally_changed
from gitlessons.decisions.signer import ALLOWED_SIGNERS, write_allowed_signers
from gitlessons.hosts import claude
from gitlessons.install import claude_commands, claude_settings, git_hooks, lefthook, scripts
from gitlessons.model.errors import LessonsError
from gitlessons.repo.git import Git
from gitlessons.state import store
from gitlessons.state.clone import UNINSTALLED, Clone, user_folder
from gitlessons.trust.policy import Policy

_SIGNERS_SETTING = "gpg.ssh.allowedSignersFile"


def hook_program() -> str:
    folders = [os.path.dirname(sys.argv[0]), sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    if program := shutil.which("git-lessons-hook", path=os.pathsep.join(filter(None, folders))):
        return os.path.abspath(program)
    raise LessonsError("the git-lessons-hook program was not found", "install gitlessons again")


def project_settings(clone: Clone) -> str:
    return os.path.join(clone.root, claude.PROJECT_SETTINGS)


def check_installable(clone: Clone) -> None:
    """Fail before anything is changed."""
    hook_program()
    claude_settings.read(project_settings(clone))
    claude_settings.read(claude.user_settings())
    if git_hooks.needs_lefthook(clone):
        lefthook.with_jobs(clone, git_hooks.HOOKS)


def lacks_user_hooks() -> bool:
    return bool(claude_settings.missing_events(claude_settings.read(claude.user_settings())))


def settings_to_commit(clone: Clone) -> dict[str, bytes]:
    """The project's settings with our hooks, unless committing them would take the person's own edits along."""
    git, name, path = Git(clone.root), claude.PROJECT_SETTINGS, project_settings(clone)
    is_edited = locally_changed(git, [name]) or git.text("status", "--porcelain", "--", name)
    if is_edited or not _is_plain(git, name):
        return {}
    commands = {each: text for each, text in claude_commands.missing(clone.root).items() if _is_plain(git, each)}
    return {name: claude_settings.with_hooks(claude_settings.read(path)).encode(), **commands}


def _is_plain(git: Git, name: str) -> bool:
    path = os.path.join(git.directory, name)
    return not git.ignores(name) and os.path.realpath(path) == path


def install(clone: Clone, policy: Policy, for_user: bool) -> None:
    git = Git(clone.root)
    store.create(clone)
    store.remove(clone, UNINSTALLED)
    git_hooks.install(clone, hook_program())
    claude_settings.update(project_settings(clone), wanted=True)
    claude_commands.install(clone.root)
    if for_user:
        claude_settings.update(claude.user_settings(), wanted=True)
    write_allowed_signers(clone, policy)
    if not git.setting(_SIGNERS_SETTING):
        git.run("config", "--local", _SIGNERS_SETTING, clone.state(ALLOWED_SIGNERS))
    _register([*_other_clones(clone), clone.common])


def uninstall(clone: Clone) -> tuple[list[str], list[str]]:
    """The files that changed, and the other clones for whose sake the user's own settings were left alone."""
    git, others = Git(clone.root), _other_clones(clone)
    settings = [project_settings(clone), *([] if others else [claude.user_settings()])]
    for path in settings:
        claude_settings.read(path)
    changed = [str(path) for path in git_hooks.uninstall(clone, keep_shared=bool(others))]
    changed += [path for path in settings if claude_settings.update(path, wanted=False)]
    changed += claude_commands.uninstall(clone.root)
    scripts.remove_if_empty(Path(settings[0]).parent)
    if git.setting(_SIGNERS_SETTING, "--local") == clone.state(ALLOWED_SIGNERS):
        git.run("config", "--local", "--unset", _SIGNERS_SETTING)
    if clone.has_lessons():
        store.write_bytes(clone, UNINSTALLED, b"")
    _register(others)
    return changed, others


def uncommitted(clone: Clone) -> list[str]:
    """Files of ours in the work tree that colleagues get only once they are committed."""
    folders = {slot.path.parent for slot in git_hooks.slots(clone) if not slot.path.is_relative_to(clone.common)}
    hooks = (path for folder in folders for path in folder.glob("*") if scripts.OPEN in scripts.content_of(path))
    paths = [claude.PROJECT_SETTINGS, *claude_commands.files()]
    paths += [str(path.relative_to(clone.root)) for path in hooks if path.is_relative_to(clone.root)]
    return [
        row[3:] for row in Git(clone.root).lines("status", "--porcelain", "-z", "--untracked-files=all", "--", *paths)
    ]


def _registry() -> Path:
    return Path(user_folder(), "clones")


def _other_clones(clone: Clone) -> list[str]:
    listed = os.fsdecode(scripts.content_of(_registry())).splitlines()
    return [common for common in listed if common != clone.common and os.path.isdir(os.path.join(common, "lessons"))]


def _register(clones: list[str]) -> None:
    os.makedirs(user_folder(), mode=0o700, exist_ok=True)
    store.replace_file(str(_registry()), os.fsencode("".join(f"{common}\n" for common in clones)))
