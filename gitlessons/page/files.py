"""Writing the page to a file."""

from pathlib import Path

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.state import store

_OWN_PAGE = "page/lessons.html"


def write_own(workspace: Workspace, page: bytes) -> Path:
    try:
        store.write_bytes(workspace.clone, _OWN_PAGE, page)
    except OSError as error:
        hint = "write it elsewhere with: git lessons web --output lessons.html --with-private"
        raise LessonsError(
            f"cannot write in {workspace.clone.state()}: {error.strerror}", hint
        ) from error
    return Path(workspace.clone.state(_OWN_PAGE))


def write_shared(path: Path, as_typed: str, page: bytes) -> None:
    try:
        store.replace_file(str(path), page)
    except OSError as error:
        raise LessonsError(
            f"cannot write {as_typed}: {error.strerror}", "give --output another place"
        ) from error
