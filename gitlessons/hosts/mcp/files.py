"""Tools that read and write this machine's files."""

from collections.abc import Iterator

from gitlessons.hosts.mcp import edits
from gitlessons.hosts.mcp.call import Call, words_in
from gitlessons.model.actions import Action, Read, Write
from gitlessons.startup.on_use import shlex

_VERBS = {
    "read": "cat head read tail view",
    "get": "get load show",
    "search": "find grep search",
    "write": "append create overwrite save write",
    "edit": "edit format insert modify patch reformat replace update",
    "delete": "delete remove rm trash unlink",
    "move": "move mv rename",
    "copy": "copy cp",
    "mkdir": "mkdir",
}
_KINDS = {verb: kind for kind, verbs in _VERBS.items() for verb in verbs.split()}
_WEB_VERBS = {"get", "create", "update", "patch", "delete"}  # alone, their path is an address
_FILES = {"file", "files", "filesystem", "fs"}
_FOLDERS = {"dir", "directory", "folder"}
_PIECES = set("block content line lines refactoring regex str string symbol text".split())
_PLAIN = set(
    """
    after and at based before body by contents editor for from in many media multi multiple new or
    path pattern safe specific to tool with
    """.split()
)
# With one of these in a name, a path is an address in some service.
SERVICES = frozenset(
    """
    api azure blob box browser bucket canva cloud confluence drive dropbox endpoint figma firebase
    gcs gdrive hdfs http jira memory nextcloud note notes notion obsidian onedrive owner playwright
    puppeteer r2 s3 sharepoint site slack storage supabase url vault webdav wiki
    """.split()
)
_PATHS = (
    "relativepath",
    "pathinproject",
    "path",
    "filepath",
    "paths",
    "filepaths",
    "file",
    "files",
)
_OTHER_PATHS = ("filename", "absolutepath", "targetfile", "targetpath", "notebookpath")
_SOURCES = ("source", "sourcepath", "src", "from", "oldpath", "path")
_DESTINATIONS = ("destination", "destinationpath", "dest", "dst", "target", "to", "newpath")


def file_effects(call: Call) -> list[Action]:
    if call.is_elsewhere or call.mentions(SERVICES):
        return []
    if "patch" in call.tool and (patched := _patched(call)):
        return patched
    # An editor may be a single tool, which is told its verb.
    words = [*words_in(call.text("command", "operation", "action")[:40]), *call.tool]
    kind = _kind(words, call)
    if not kind:
        return []
    files = call.items("files") or [call]
    return [action for file in files for action in _effects(kind, set(words), file)]


def _kind(words: list[str], call: Call) -> str:
    """Empty unless the name speaks of files, or of nothing else."""
    verbs = [word for word in words if word in _KINDS]
    changing = [verb for verb in verbs if _KINDS[verb] != "search"]  # as in find_and_replace
    if not verbs:
        return ""
    verb = (changing or verbs)[0]
    nouns = set(words) - set(verbs) - _PLAIN - (call.server - _FILES)
    is_plain = nouns <= _FILES | _FOLDERS | _PIECES
    if _KINDS[verb] == "get":  # its size, its problems and its history are not its text
        return "read" if is_plain and nouns & _FILES else ""
    if verb in _WEB_VERBS and not (nouns or call.server & _FILES):
        return ""
    return _KINDS[verb] if is_plain or nouns & _FILES else ""


def _effects(kind: str, words: set[str], call: Call) -> Iterator[Action]:
    if kind in ("move", "copy") and call.text(*_DESTINATIONS):
        yield from _carried("mv" if kind == "move" else "cp", call)
        return
    if kind in ("move", "delete") and words & _PIECES and not words & _FILES:
        kind = "edit"
    if kind == "write" and words & _FOLDERS:
        kind = "mkdir"
    for path in _paths(call):
        yield from _on_path(kind, words, call, path)


def _paths(call: Call) -> list[str]:
    """Serena and JetBrains start from the project's top folder."""
    is_from_top = call.value("relativepath", "pathinproject") and not call.value("projectpath")
    start = call.world.root(call.directory) if is_from_top else ""
    names = [name for name in call.texts(*_PATHS, *_OTHER_PATHS) if name]
    return [call.path(name, start) for name in names if "://" not in name.removeprefix("file://")]


def _on_path(kind: str, words: set[str], call: Call, path: str) -> Iterator[Action]:
    is_folder = call.world.is_directory(path) or bool(words & _FOLDERS)
    if kind == "delete":
        yield Write(path, tree=is_folder, removes=True)
    elif kind == "mkdir" and not call.world.exists(path):
        yield Write(path, captured=True, age="absent")
    elif is_folder:
        return  # a listing reads no file, and a search or an edit names none
    elif kind == "read" or (kind == "search" and call.world.is_file(path)):
        yield Read(path)
    elif kind == "write" or (kind == "edit" and _replaces_all(words, call)):
        yield edits.whole(call, path)
    elif kind == "edit":
        yield edits.changed(call, path)._replace(captured=bool(words & {"format", "reformat"}))
    elif kind == "move":
        yield Write(path, removes=True)


def _replaces_all(words: set[str], call: Call) -> bool:
    """As update_file does, if it is given only a path and a text."""
    others = call.field_words - {"path", "file", "in", "project", "encoding"}
    return "file" in words and "insert" not in words and others in ({"content"}, {"text"})


def _carried(program: str, call: Call) -> list[Action]:
    paths = [call.path(name) for name in (*call.texts(*_SOURCES), call.text(*_DESTINATIONS))]
    return _on_files(shlex.join([program, *paths]), call)


def _patched(call: Call) -> list[Action]:
    from gitlessons.hosts.patches import BEGIN, patch_actions

    patch = call.text("patch", "input", "diff")
    if patch.lstrip().startswith(BEGIN):
        return _only_files(patch_actions(patch, call.directory, call.world))
    return _on_files(f"git apply <<< {shlex.quote(patch)}", call) if patch else []


def _on_files(script: str, call: Call) -> list[Action]:
    """What the script would do to files. No program is run, so a ban on one is not broken."""
    from gitlessons.shell.actions import shell_actions

    return _only_files(shell_actions(script, call.directory, call.world))


def _only_files(actions: list[Action]) -> list[Action]:
    return [action for action in actions if isinstance(action, (Read, Write))]
