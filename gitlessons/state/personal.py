"""The person's own repository of lessons, and the places where only those hold."""

import os

from gitlessons.model.digest import digest
from gitlessons.state.clone import Clone, rooted_at

SOURCE = "personal"


def folder() -> str:
    """Not by XDG_DATA_HOME, which Codex's MCP servers never get, and a desktop app may lack."""
    return os.path.realpath(os.path.expanduser("~/.gitlessons"))


def repository() -> Clone | None:
    clone = rooted_at(folder())
    return clone if clone and clone.is_enforced() else None


def with_lessons(clone: Clone) -> Clone | None:
    """The clone itself if it has lessons, or with external state if there are personal ones."""
    if clone.is_enforced():
        return clone
    own = repository()
    if own is None:
        return None
    return clone._replace(external_state=own.state("guests", digest(os.fsencode(clone.common))))


def outside(directory: str) -> Clone | None:
    """A folder that is in no repository."""
    own = repository()
    return Clone(directory, "", "", own.state("guests", "outside")) if own else None


def program(is_personal: bool) -> str:
    """How a command about such a lesson starts."""
    return "git lessons --global" if is_personal else "git lessons"


def is_it(clone: Clone) -> bool:
    return clone.root == folder()
