"""Whether one agent's hooks are in place on this machine, and what they cannot do."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from gitlessons.hosts.host import Host
from gitlessons.install import agent_files, self_test
from gitlessons.install.hook_entries import PROGRAM, HookEntries
from gitlessons.install.json_edit import parsed
from gitlessons.install.row import INSTALL, Row
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.repo.hook_slots import content_of
from gitlessons.state import activity, personal
from gitlessons.state.clone import Clone

_STAY_IN_THE_ROOT = ("claude", "gemini")  # started in a subfolder, these do not load the project's hooks


def _hook_files(clone: Clone, host: Host) -> dict[str, str]:
    return {"project": os.path.join(clone.root, host.places.project_hooks), "user": agent_files.user_hooks(host)}


def is_hooked(clone: Clone, host: Host) -> bool:
    return any(map(agent_files.has_our_hooks, _hook_files(clone, host).values()))


def installed(clone: Clone, host: Host) -> Iterator[Row]:
    title, paths = host.places.title, _hook_files(clone, host)
    try:
        texts = {name: agent_files.read(path) for name, path in paths.items()}
        off = [problem for path in host.places.guarded({clone.root}) for problem in _switches(path)]
    except LessonsError as error:
        yield Row("broken", title, f"{error}, so {title} ignores the file", error.hint)
        return
    missing = {name: set(HookEntries(host, name).absent(text)) for name, text in texts.items()}
    complete = [name for name, events in missing.items() if events <= set(host.only_heard)]
    if off:
        yield Row("broken", title, f"{off[0][0]} switches all hooks off", f"take {off[0][1]} out of it")
    elif not complete:
        yield Row("broken", title, "hooks are missing from its settings", INSTALL)
    elif not self_test.agent_hook_refuses(clone, host):
        yield Row("broken", title, "the hook is in its settings but does not answer", INSTALL)
    else:
        yield Row("ok", title, f"the hook answers; it is in the {' and '.join(complete)} settings")
    if complete and all(missing.values()):
        yield Row("note", title, "a hook is missing, so calls that you decline are not heard", INSTALL)
    for name in complete:
        if set(HookEntries(host, name).missing(texts[name])) - missing[name]:
            yield Row("note", title, f"the hooks in the {name} settings are edited or out of date", f"{INSTALL} --yes")
    if complete and agent_files.is_installed(host):
        yield from _untrusted(clone, host, [paths[name] for name in complete])
    if complete == ["project"] and (host.name == "claude" or agent_files.is_installed(host)):
        where = "on an old branch or started in a subfolder" if host.name in _STAY_IN_THE_ROOT else "on an old branch"
        yield Row("note", title, f"without hooks in your own settings, nothing holds it {where}", f"{INSTALL} --yes")


def _settings(path: str) -> Document:
    if path.endswith(".toml"):
        return tomllib.loads(agent_files.read(path))
    return parsed(agent_files.read(path))


def _switches(path: str) -> Iterator[tuple[str, str]]:
    """The file, with each setting in it that switches our hooks off."""
    settings = _settings(path)
    gemini = settings.get("hooksConfig", {})
    found = {
        "disableAllHooks": settings.get("disableAllHooks"),
        "features.hooks": path.endswith(".toml") and settings.get("features", {}).get("hooks") is False,
        "hooksConfig": gemini.get("enabled") is False or PROGRAM in str(gemini.get("disabled")),
    }
    yield from ((path, name) for name, is_off in found.items() if is_off)


def _untrusted(clone: Clone, host: Host, paths: list[str]) -> Iterator[Row]:
    title = host.places.title
    if host.name == "codex":
        states = _settings(host.places.of_user("config.toml")).get("hooks", {}).get("state", {})
        trusted = [key.rsplit(":", 2)[0] for key, state in states.items() if "trusted_hash" in state]
        events = [re.sub(r"\B([A-Z])", r"_\1", event).lower() for event in host.moments]
        if not any(all(f"{path}:{event}" in trusted for event in events) for path in paths):
            detail = "it enforces NOTHING until you have trusted the hooks"
            yield Row("note", title, detail, "start codex here, trust the folder, and accept the hooks in its review")
    elif host.name != "claude" and not activity.last_run(clone, f"{host.name}-session"):
        yield Row("note", title, "it runs hooks only in a folder that you have trusted", "start it here, and trust it")


def in_use(clone: Clone, host: Host) -> Iterator[Row]:
    for moment in dict.fromkeys(host.moments.values()):
        last = activity.last_run(clone, f"{host.name}-{moment}")
        if last or moment in ("session", "before-tool", "turn-end"):
            yield Row("ok" if last else "note", f"{host.places.title} {moment}", "", last_ran=last, is_hook=True)
    servers = Path(clone.root, host.places.servers)
    if not personal.is_it(clone) and b'"lessons"' not in content_of(servers):
        mend = f"{INSTALL}, or add a server there that runs: git lessons mcp"
        yield Row("note", host.places.title, f"the MCP server is not in {host.places.servers}", mend)
    yield from (Row("note", f"{host.places.title} limit", limit) for limit in host.limits)
