"""Finding a work tree and its private state, without starting git."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from gitlessons.hosts.table import HOSTS
from gitlessons.model.digest import digest
from gitlessons.model.lesson import POLICY
from gitlessons.model.record import Record

UNINSTALLED = "uninstalled"


class Clone(Record):
    """One work tree of a clone. All its work trees share `common`, and so one state folder."""

    root: str
    git_dir: str
    common: str
    # Where only personal lessons hold, the state is kept with those, and the place itself shows no
    # trace of us. Such a place may be no repository at all, and then has no `git_dir`.
    external_state: str = ""

    def state(self, *names: str) -> str:
        return os.path.join(self.external_state or _state_folder(self.common), *names)

    def has_foreign_state(self) -> bool:
        return not self.external_state and self.state() != os.path.join(self.common, "lessons")

    def has_lessons(self) -> bool:
        """Our committed hooks count too, or deleting the folder would switch new clones off."""
        if os.path.isdir(self.state()) or self.has_foreign_state():
            return True
        if os.path.exists(os.path.join(self.root, POLICY)):
            return True
        settings = (os.path.join(self.root, row.project_hooks) for row in HOSTS.values())
        return any(map(_has_our_hooks, settings))

    def is_enforced(self) -> bool:
        # Hooks in the user's settings serve other clones too, so `uninstall` may have to leave
        # them in place.
        return self.has_lessons() and not os.path.exists(self.state(UNINSTALLED))

    def has_reftable(self) -> bool:
        """Then no ref has a file of its own."""
        return os.path.isdir(os.path.join(self.common, "reftable"))

    def worktree_name(self) -> str:
        return "main" if self.git_dir == self.common else f"linked-{os.path.basename(self.git_dir)}"

    def git_dirs(self) -> list[str]:
        linked = os.path.join(self.common, "worktrees")
        names = sorted(os.listdir(linked)) if os.path.isdir(linked) else []
        return [self.common, *(os.path.join(linked, name) for name in names)]


@cache
def _state_folder(common: str) -> str:
    """The folder is closed to all but its owner.

    Another user of the clone, as in a container, has one at home.
    """
    own = os.path.join(common, "lessons")
    if os.access(own, os.R_OK | os.X_OK) or not os.path.isdir(own):
        return own
    return os.path.join(user_folder(), "states", digest(os.fsencode(common)))


def _has_our_hooks(path: str) -> bool:
    """A home folder can be a repository, and then these are the person's own settings."""
    with suppress(OSError), open(path, "rb") as settings:
        is_users = any(row.of_user(row.user_hooks) == path for row in HOSTS.values())
        return not is_users and b"git-lessons-hook" in settings.read()
    return False


def enclosing(path: str) -> Iterator[Clone]:
    """The work trees that hold `path`, innermost first."""
    while True:
        if clone := rooted_at(path):
            yield clone
        path, name = os.path.split(path)
        if not name:
            return


def rooted_at(root: str) -> Clone | None:
    git_dir = os.path.join(root, ".git")
    if not os.path.exists(git_dir):
        return None
    if os.path.isfile(git_dir):
        git_dir = os.path.join(root, first_line(git_dir).removeprefix("gitdir: "))
    if not os.path.isfile(os.path.join(git_dir, "HEAD")):
        return None
    git_dir = common = os.path.realpath(git_dir)
    if elsewhere := first_line(os.path.join(git_dir, "commondir")):
        common = os.path.realpath(os.path.join(git_dir, elsewhere))
    return Clone(root, git_dir, common)


def head_ref(git_dir: str) -> str:
    """The ref that HEAD names: "" when it is detached, and refs/heads/.invalid with a reftable."""
    line = first_line(os.path.join(git_dir, "HEAD"))
    return line.removeprefix("ref: ") if line.startswith("ref: ") else ""


def first_line(path: str) -> str:
    try:
        with open(path, "rb") as file:
            # A branch may end in any other space.
            return os.fsdecode(file.readline()).strip(" \t\r\n")
    except FileNotFoundError:
        return ""


def user_folder() -> str:
    settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    return os.path.join(settings, "gitlessons")


def default_key() -> str:
    return os.path.join(user_folder(), "approval_key")
