"""Writing the page to a file."""

from contextlib import suppress
from pathlib import Path

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.state import pages, store, traces


def write_own(workspace: Workspace, personal: Workspace | None, page: bytes) -> Path:
    try:
        store.write_bytes(workspace.clone, pages.OWN, page)
    except OSError as error:
        hint = "write it elsewhere with: git lessons web --output lessons.html --with-private"
        raise LessonsError(
            f"cannot write in {workspace.clone.state()}: {error.strerror}", hint
        ) from error
    if personal:
        with suppress(OSError):  # a sandbox may allow no writing at home
            traces.note(personal.clone, workspace.clone)
    return Path(workspace.clone.state(pages.OWN))


def write_shared(path: Path, as_typed: str, page: bytes) -> None:
    try:
        store.replace_file(str(path), page)
    except OSError as error:
        raise LessonsError(
            f"cannot write {as_typed}: {error.strerror}", "give --output another place"
        ) from error
