"""Editing a draft. Its file stays when it has an error, and the next `edit` opens it again."""

from pathlib import Path

from gitlessons.decisions import drafts, proposals
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.files.reader import FileError
from gitlessons.model.content import Content, without
from gitlessons.state import store


def _file_name(lesson_id: str) -> str:
    return f"editing/{lesson_id}.yaml"


def keep_for_editor(workspace: Workspace, lesson_id: str, content: Content) -> None:
    store.write_bytes(workspace.clone, _file_name(lesson_id), drafts.as_yaml(content))


def file_to_edit(workspace: Workspace, item: Item, content: Content) -> Path:
    path = Path(workspace.clone.state(_file_name(item.id)))
    if not path.exists():
        keep_for_editor(workspace, item.id, content)
    return path


def take_edited(workspace: Workspace, item: Item, path: Path) -> Content:
    try:
        file = drafts.read_file(workspace.clone, path)
        edited = drafts.content_of(file, item.id)
        drafts.screen(file)
        if edited["id"] != item.id:
            raise file.error(("id",), f"the id must stay {item.id}")
    except FileError as error:
        error.hint = f"your text is kept; correct it with: git lessons edit {item.name}"
        raise
    path.unlink()
    return edited


def with_fields(old: Content, fields: Content) -> Content:
    """An empty mapping takes its field away."""
    both = old | fields
    removed = [key for key, value in both.items() if value == {}]
    return proposals.from_options(without(both, *removed))
