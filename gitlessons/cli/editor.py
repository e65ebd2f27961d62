"""Opening a draft in git's editor."""

import os
import subprocess
import sys

from gitlessons.decisions.edits import file_to_edit, take_edited
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.repo import config

_NEED_A_TERMINAL = ("vi", "vim", "nano", "editor")


def from_editor(workspace: Workspace, item: Item, content: Content) -> Content:
    editor = config.editor(workspace.git)
    if not editor or (not sys.stdin.isatty() and os.path.basename(editor) in _NEED_A_TERMINAL):
        raise LessonsError(
            "there is no terminal for an editor", "give the change as options: git lessons edit -h"
        )
    path = file_to_edit(workspace, item, content)
    if subprocess.run(["sh", "-c", f'{editor} "$@"', editor, str(path)]).returncode:
        raise LessonsError(
            f"the editor {editor} failed; nothing was changed", f"what you saved is in {path}"
        )
    return take_edited(workspace, item, path)
