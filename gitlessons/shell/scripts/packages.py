"""The scripts of package.json, composer.json and devbox.json."""

import os
from collections.abc import Iterator

from gitlessons.shell.options import Arguments, read_arguments
from gitlessons.shell.runners import PACKAGE_COMMANDS
from gitlessons.shell.scripts.tasks import Call, Disk, Task, strings, table, with_arguments
from gitlessons.shell.scripts.workspaces import MANIFEST, chosen_manifests
from gitlessons.shell.world import resolve
from gitlessons.startup.on_use import fnmatch, re, shlex

_RUN = ("run", "run-script", "rum", "urn")
_NPM_SHORTCUTS = {"start": "start", "stop": "stop", "t": "test", "test": "test", "tst": "test"}
_BUILT_INTO_BUN = ("build", "test")
_FOLDER_OPTIONS = ("--prefix", "-C", "--dir", "--cwd")
_FILTER_OPTIONS = ("--filter", "-F", "--workspace")
_BUILT_INTO_COMPOSER = set(
    "audit config exec init install outdated remove require show status update validate".split()
)


def package_tasks(call: Call, disk: Disk) -> Iterator[Task]:
    program, args, directory, _ = call
    own, name, passed = _call(program, args)
    if not name:
        return
    directory = resolve(directory, "".join(own.values(*_FOLDER_OPTIONS)[-1:]))
    if program == "pnpm" and own.has("-w", "--workspace-root"):
        directory = os.path.dirname(disk.nearest(directory, "pnpm-workspace.yaml")) or directory
    for manifest in chosen_manifests(_filters(program, own), directory, disk):
        has_hooks = not own.has("--ignore-scripts") and _runs_hooks(program, directory, disk)
        yield from _script(manifest, name, passed, program, disk, has_hooks)


def _call(program: str, args: list[str]) -> tuple[Arguments, str, list[str]]:
    """The runner's own options, the script's name if it runs one, and the script's arguments."""
    if program == "npm":  # it takes options from anywhere before --
        own = read_arguments(program, args)
        first, *rest = own.operands or [""]
        name, *passed = (rest or [""]) if first in _RUN else [_NPM_SHORTCUTS.get(first, ""), *rest]
        return own, name, passed
    own = read_arguments(program, args, stop_after=0)
    name, *passed = own.operands or [""]
    if program == "yarn" and name == "workspace" and passed:
        inner, name, rest = _call(program, passed[1:])
        return inner._replace(options=[*own.options, ("--workspace", passed[0])]), name, rest
    if name in _RUN:
        after = read_arguments(program, passed, stop_after=0)
        own = own._replace(options=own.options + after.options)
        name, *passed = after.operands or [""]
    elif name in PACKAGE_COMMANDS or (program == "bun" and name in _BUILT_INTO_BUN):
        name = ""
    return own, name, passed[1:] if passed[:1] == ["--"] else passed


def _filters(program: str, own: Arguments) -> list[str]:
    filters = own.values(*_FILTER_OPTIONS)
    if program == "npm":
        filters += own.values("-w")
    is_for_all = own.has("--workspaces") or (program == "pnpm" and own.has("-r", "--recursive"))
    return filters or (["*"] if is_for_all else [])


def _runs_hooks(program: str, directory: str, disk: Disk) -> bool:
    """Yarn has run no pre and post scripts since version 2, which brought .yarnrc.yml."""
    return program != "yarn" or not disk.nearest(directory, ".yarnrc.yml")


def _scripts_in(manifest: str, disk: Disk) -> dict[str, object]:
    return table(disk.json(manifest).get("scripts"))


def _script(
    manifest: str, name: str, args: list[str], runner: str, disk: Disk, has_hooks: bool = True
) -> Iterator[Task]:
    scripts, folder = _scripts_in(manifest, disk), os.path.dirname(manifest)
    if name not in scripts:
        return
    main = disk.script(manifest, name, runner)
    for each in (f"pre{name}", name, f"post{name}"):
        lines = strings(scripts.get(each))
        if each == name:
            yield Task(main, folder, [with_arguments(line, args) for line in lines], args)
        elif lines and has_hooks:
            yield Task(main._replace(task=each), folder, lines, part_of=main)


def listed_tasks(call: Call, disk: Disk) -> Iterator[Task]:
    """run-s and its kin take scripts' names and patterns. concurrently takes `npm:NAME`."""
    program, args, directory, _ = call
    manifest = disk.nearest(directory, MANIFEST)
    own = read_arguments(program, args[: args.index("--")] if "--" in args else args)
    is_sure = not own.has("--race", "--success")
    for operand in own.operands:
        if program == "concurrently":
            runner, _, operand = operand.partition(":")
            if runner not in ("bun", "npm", "pnpm", "yarn"):
                continue
        pattern, _, passed = operand.partition(" ")
        for name in _scripts_in(manifest, disk):
            if _is_named(name, pattern, across_colons=program == "concurrently"):
                line = f"npm run {shlex.quote(name)} {passed}"
                script = disk.script(manifest, f"{program} {name}", program)
                yield Task(script, directory, [line], is_sure=is_sure)


def _is_named(name: str, pattern: str, across_colons: bool) -> bool:
    is_as_deep = name.count(":") == pattern.count(":")
    return fnmatch.fnmatchcase(name, pattern) and (is_as_deep or across_colons or "**" in pattern)


def turbo_tasks(call: Call, disk: Disk) -> Iterator[Task]:
    program, args, directory, _ = call
    own = read_arguments(program, args[: args.index("--")] if "--" in args else args)
    if own.has("--dry", "--dry-run", "--graph"):
        return
    for manifest in chosen_manifests(own.values("--filter", "-F") or ["*"], directory, disk):
        for name in own.operands:
            for task in _script(manifest, name, [], program, disk):
                yield task._replace(is_sure=not own.has("--affected"))


def composer_tasks(call: Call, disk: Disk) -> Iterator[Task]:
    program, args, directory, _ = call
    own = read_arguments(program, args)
    name, *passed = own.operands or [""]
    if name in _RUN:
        name, *passed = passed or [""]
    elif name in _BUILT_INTO_COMPOSER:
        return
    directory = resolve(directory, "".join(own.values("-d", "--working-dir")[-1:]))
    manifest = os.path.join(directory, "composer.json")
    entries = strings(_scripts_in(manifest, disk).get(name))
    if lines := [with_arguments(line, passed) for line in map(_composer_line, entries) if line]:
        yield Task(disk.script(manifest, name, program), directory, lines, passed)


def _composer_line(entry: str) -> str:
    """@php and @composer are programs, @NAME is a script, and Class::method is PHP."""
    if entry.startswith("@putenv") or re.fullmatch(r"[\w\\]+::\w+", entry):
        return ""
    if entry.startswith(("@php ", "@composer ")):
        return entry[1:]
    return f"composer {entry[1:]}" if entry.startswith("@") else entry


def devbox_tasks(call: Call, disk: Disk) -> Iterator[Task]:
    program, args, directory, _ = call
    operands = read_arguments(program, args, stop_after=1).operands
    manifest = disk.nearest(directory, "devbox.json")
    if len(operands) < 2 or operands[0] != "run" or not manifest:
        return
    scripts = table(table(disk.json(manifest).get("shell")).get("scripts"))
    if lines := strings(scripts.get(operands[1])):
        script = disk.script(manifest, operands[1], program)
        yield Task(script, os.path.dirname(manifest), ["\n".join(lines)], operands[2:])


READERS = (
    dict.fromkeys(("bun", "npm", "pnpm", "yarn"), package_tasks)
    | dict.fromkeys(("concurrently", "npm-run-all", "npm-run-all2", "run-p", "run-s"), listed_tasks)
    | {"composer": composer_tasks, "devbox": devbox_tasks, "turbo": turbo_tasks}
)
