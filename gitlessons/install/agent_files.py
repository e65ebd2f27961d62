"""The agents' settings files: which have entries of ours, and editing them safely."""

import json
import os
import shutil
import tomllib
from pathlib import Path
from typing import Protocol

from jsonschema import Draft202012Validator

from gitlessons.hosts.host import Host, host_named
from gitlessons.hosts.table import HOSTS
from gitlessons.install.hook_entries import PROGRAM, HookEntries
from gitlessons.install.json_edit import parsed
from gitlessons.install.server_entries import JsonServer, TomlServer
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.repo.hook_slots import content_of
from gitlessons.state import store

_HANDLERS = {"type": "array", "items": {"type": "object"}}
_GROUPS = {"type": "array", "items": {"type": "object", "properties": {"hooks": _HANDLERS}}}
_HOOKS = {"type": "object", "additionalProperties": _GROUPS}
_OBJECT = {"type": "object"}
_JSON_SHAPE = _OBJECT | {"properties": {"hooks": _HOOKS, "mcpServers": _OBJECT, "hooksConfig": _OBJECT}}
_TRUST = _OBJECT | {"properties": {"state": _OBJECT | {"additionalProperties": _OBJECT}}}
_TOML_SHAPE = {"properties": {"features": _OBJECT, "mcp_servers": _OBJECT, "hooks": _TRUST}}


class Entries(Protocol):
    def put(self, text: str) -> str: ...

    def take(self, text: str) -> str: ...


Files = list[tuple[str, Entries]]  # a path may come twice


def every_host() -> list[Host]:
    return list(map(host_named, HOSTS))


def is_installed(host: Host) -> bool:
    return bool(shutil.which(host.places.program)) or os.path.isdir(host.places.of_user())


def has_our_hooks(path: str) -> bool:
    return PROGRAM.encode() in content_of(Path(path))


def user_hooks(host: Host) -> str:
    return host.places.of_user(host.places.user_hooks)


def of_project(root: str, hosts: list[Host]) -> Files:
    hooks: Files = [(os.path.join(root, host.places.project_hooks), HookEntries(host)) for host in hosts]
    paths = dict.fromkeys(os.path.join(root, host.places.servers) for host in hosts)
    return hooks + [(path, TomlServer() if path.endswith(".toml") else JsonServer()) for path in paths]


def of_user(hosts: list[Host]) -> Files:
    return [(user_hooks(host), HookEntries(host, "user")) for host in hosts]


def read(path: str) -> str:
    """The file's text, with its line ends and any byte order mark, once it is known to be safe to edit."""
    try:
        text = content_of(Path(path)).decode()
        if path.endswith(".toml"):
            _require_shape(path, tomllib.loads(text), _TOML_SHAPE, {"object": "a table"})
            return text
        text = text if text.strip() else "{}\n"
        allows_comments = Path(path).parent.name in (".gemini", ".cursor") or Path(path).name == "config.json"
        settings = parsed(text) if allows_comments else json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise LessonsError(f"{path}:{error.lineno}: not valid JSON: {error.msg}", "correct it and try again") from error
    except tomllib.TOMLDecodeError as error:
        raise LessonsError(f"{path}: not valid TOML: {error}", "correct it and try again") from error
    except UnicodeError as error:
        raise LessonsError(f"{path}: not UTF-8 text", "save it as UTF-8 and try again") from error
    _require_shape(path, settings, _JSON_SHAPE, {"object": "an object", "array": "an array"})
    return text


def _require_shape(path: str, settings: object, shape: Document, names: dict[str, str]) -> None:
    for wrong in Draft202012Validator(shape).iter_errors(settings):
        message = f"{path}: {wrong.json_path} must be {names[str(wrong.validator_value)]}"
        raise LessonsError(message, "correct it and try again")


def edited(files: Files, wanted: bool) -> dict[str, str]:
    """The new text of those that would change, with our entries put in or taken out."""
    before = {path: read(path) for path, _ in files if wanted or b"lessons" in content_of(Path(path))}
    after = dict(before)
    for path, entries in files:
        if path in before:
            after[path] = entries.put(after[path]) if wanted else entries.take(after[path])
    return {path: text for path, text in after.items() if text != before[path]}


def write(texts: dict[str, str]) -> None:
    for path, text in texts.items():
        if text.strip("\ufeff{} \t\r\n") or os.path.islink(path):
            store.replace_file(os.path.realpath(path), text.encode())  # dotfiles are often links
        else:
            os.remove(path)
