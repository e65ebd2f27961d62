"""Finding lessons wherever they hold: in this repository first, then among the personal ones."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from gitlessons.cli.selection import is_global, select_global
from gitlessons.cli.terminal import open_workspace, say
from gitlessons.model.errors import LessonsError
from gitlessons.state import personal

if TYPE_CHECKING:  # a listing seldom needs a workspace
    from gitlessons.decisions.workspace import Item, Workspace

_Opened = TypeVar("_Opened")


def personal_workspace() -> "Workspace | None":
    """Unless the command is about it already."""
    from gitlessons.decisions.workspace import Workspace

    if is_global():
        return None
    clone = personal.repository()
    return Workspace(clone) if clone else None


def readable_workspace(with_branches: bool = False) -> "Workspace":
    return readable(open_workspace, with_branches)


def readable(open_: Callable[[bool], _Opened], with_branches: bool) -> _Opened:
    try:
        return open_(with_branches)
    except LessonsError as error:
        if is_global() or not personal.repository():
            raise
        say(f"note: {error}, so only your personal lessons hold")
        select_global()
        return open_(False)


def find_anywhere(
    reference: str,
    prefer: Callable[["Item"], object],
    is_selected: bool = True,
    with_branches: bool = False,
) -> "tuple[Workspace, Item]":
    """With `is_selected`, finding a personal lesson turns the rest of the command to those."""
    try:
        workspace = open_workspace(with_branches)
        item = workspace.find(reference, prefer)
        if prefer(item):
            return workspace, item
        return _among_personal(reference, prefer, is_selected) or (workspace, item)
    except LessonsError:
        if found := _among_personal(reference, prefer, is_selected):
            return found
        raise


def _among_personal(
    reference: str, prefer: Callable[["Item"], object], select: bool
) -> "tuple[Workspace, Item] | None":
    own = personal_workspace()
    if not own or not any(prefer(item) for item in own.named(reference)):
        return None
    if select:
        select_global()
    return own, own.find(reference, prefer)
