"""The agents' settings files: which have entries of ours, and editing them safely."""

import json
import os
import shutil
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from gitlessons.hosts.host import PROGRAM, Host
from gitlessons.install.extra_entries import FormatVersion, OverridingHooks
from gitlessons.install.hook_entries import HookEntries
from gitlessons.install.json_edit import parsed
from gitlessons.install.plugin_file import SUFFIX, entries_for
from gitlessons.install.server_entries import JsonServer, TomlServer
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.repo.hook_slots import content_of
from gitlessons.state import store

_HANDLERS = {"type": "array", "items": {"type": "object"}}
_GROUPS = {"type": "array", "items": {"type": "object", "properties": {"hooks": _HANDLERS}}}
_HOOKS = {"type": "object", "additionalProperties": _GROUPS}
_OBJECT = {"type": "object"}
_JSON_KEYS = {"hooks": _HOOKS, "mcpServers": _OBJECT}
_TOML_KEYS = {"mcp_servers": _OBJECT}
_CORRECT_IT = "correct it and try again"


class Entries(Protocol):
    def put(self, text: str) -> str: ...

    def take(self, text: str) -> str: ...


class Edit(NamedTuple):
    """Entries of ours for a file. One file may get several."""

    path: str
    host: Host
    entries: Entries


def is_installed(host: Host) -> bool:
    return bool(shutil.which(host.row.program)) or os.path.isdir(host.row.of_user())


def has_our_hooks(path: str) -> bool:
    return PROGRAM.encode() in content_of(Path(path))


def user_hooks(host: Host) -> str:
    return host.row.of_user(host.row.user_hooks)


def project_hooks(root: str, host: Host) -> str:
    return os.path.join(root, host.row.project_hooks)


def of_project(root: str, hosts: list[Host]) -> list[Edit]:
    hooks = [Edit(project_hooks(root, host), host, entries_for(host)) for host in hosts]
    servers: dict[str, Edit] = {}  # some hosts share a file
    for host in (host for host in hosts if host.row.servers):
        path = os.path.join(root, host.row.servers)
        servers.setdefault(
            path, Edit(path, host, TomlServer() if path.endswith(".toml") else JsonServer())
        )
    return [*hooks, *servers.values(), *_extras(hooks)]


def of_user(hosts: list[Host]) -> list[Edit]:
    hooks = [Edit(user_hooks(host), host, entries_for(host, "user")) for host in hosts]
    return [*hooks, *_extras(hooks)]


def _extras(hooks: list[Edit]) -> list[Edit]:
    extras = []
    for path, host, entries in hooks:
        if host.settings_version[0]:
            extras.append(Edit(path, host, FormatVersion(host)))
        for name in host.overriding_hooks:
            other = os.path.join(os.path.dirname(path), name)
            if os.path.exists(other) and isinstance(entries, HookEntries):
                extras.append(Edit(other, host, OverridingHooks(entries)))
    return extras


def read(path: str, host: Host) -> str:
    """The text, with its line ends and any byte order mark, once it is known to be safe to edit."""
    try:
        text = content_of(Path(path)).decode()
    except UnicodeError as error:
        raise LessonsError(f"{path}: not UTF-8 text", "save it as UTF-8 and try again") from error
    if path.endswith(SUFFIX):
        return text
    if path.endswith(".toml"):
        _require_toml(path, text, host)
        return text
    text = text if text.strip() else "{}\n"
    _require_json(path, text, host)
    return text


def settings_in(path: str, host: Host) -> Document:
    if path.endswith(SUFFIX):
        return {}
    text = read(path, host)
    return tomllib.loads(text) if path.endswith(".toml") else parsed(text)


def _require_toml(path: str, text: str, host: Host) -> None:
    try:
        settings = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise LessonsError(f"{path}: not valid TOML: {error}", _CORRECT_IT) from error
    _require_shape(path, settings, _TOML_KEYS | host.settings_shape(path), {"object": "a table"})


def _require_json(path: str, text: str, host: Host) -> None:
    try:
        if host.allows_comments(path):
            settings = parsed(text)
        else:
            settings = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise LessonsError(
            f"{path}:{error.lineno}: not valid JSON: {error.msg}", _CORRECT_IT
        ) from error
    _require_shape(
        path,
        settings,
        _JSON_KEYS | host.settings_shape(path),
        {"object": "an object", "array": "an array"},
    )


def _require_shape(
    path: str, settings: object, keys: Mapping[str, object], type_names: dict[str, str]
) -> None:
    import jsonschema_rs

    schema = {**_OBJECT, "properties": dict(keys)}
    with suppress(ValueError):  # it takes only what JSON has, and TOML has dates
        if jsonschema_rs.is_valid(schema, settings):
            return
    from jsonschema import Draft202012Validator  # slow to load, but it says what is wrong

    for wrong in Draft202012Validator(schema).iter_errors(settings):
        expected = type_names[str(wrong.validator_value)]
        raise LessonsError(f"{path}: {wrong.json_path} must be {expected}", _CORRECT_IT)


def edited(edits: list[Edit], wanted: bool) -> dict[str, str]:
    """The new text of the files that would change, with our entries put in or taken out."""
    if not wanted:
        edits = [edit for edit in edits if b"lessons" in content_of(Path(edit.path))]
    before = {edit.path: read(edit.path, edit.host) for edit in edits}
    after = dict(before)
    for path, _, entries in edits:
        after[path] = entries.put(after[path]) if wanted else entries.take(after[path])
    return {path: text for path, text in after.items() if text != before[path]}


def loses_trust(edit: Edit) -> bool:
    """Whether the host will skip one of our entries, once `edit` is made."""
    if not (edit.host.distrusts_changed_entries and isinstance(edit.entries, HookEntries)):
        return False
    return edit.entries.differ_off_windows(read(edit.path, edit.host))


def write(texts: dict[str, str]) -> None:
    for path, text in texts.items():
        if text.strip("\ufeff{} \t\r\n") or os.path.islink(path):
            store.replace_file(os.path.realpath(path), text.encode())  # dotfiles are often links
        else:
            os.remove(path)
