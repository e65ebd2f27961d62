"""Signs that a check names something which is not there. Its own examples cannot show that."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator

from gitlessons.decisions.workspace import Workspace
from gitlessons.judge.examples import failing_examples
from gitlessons.kinds.shared.invocation import unwrapped
from gitlessons.model.globs import covers, spelled
from gitlessons.model.lesson import Document
from gitlessons.model.text import listing
from gitlessons.shell.options import program_name
from gitlessons.wording.describe import example_line
from gitlessons.wording.lexicon import known, things

_PATH_FIELDS = ("write", "read", "in", "after", "when", "change")
_OWN_PROGRAMS = ("node_modules/.bin", ".venv/bin", "venv/bin", "vendor/bin")


def warnings_about(workspace: Workspace, content: Document) -> Iterator[str]:
    for group, example in failing_examples(content):
        fault = "misses" if group == "violates" else "catches"
        yield f"it {fault} its own example, so it cannot be approved: {example_line(example)}"
    checks = [(kind, check) for entry in content.get("checks", []) for kind, check in entry.items()]
    if patterns := unmatched_patterns(workspace, content):
        yield f"no file here matches {listing(patterns)}"
    names = dict.fromkeys(name for kind, check in checks for name in _programs(kind, check))
    if unknown := [name for name in names if not _is_program(name, workspace)]:
        yield f"no program named {listing(unknown)} is known, installed here, or in this repository"
    if tools := [name for _, check in checks for name in check.get("tools", []) if not _is_tool(name)]:
        yield f"Claude Code has no tool of its own named {listing(tools)}"


def unmatched_patterns(workspace: Workspace, content: Document) -> list[str]:
    checks = [check for entry in content.get("checks", []) for check in entry.values()]
    reminded = {"in": content.get("when", {}).get("paths", [])}
    return list(dict.fromkeys(pattern for check in (*checks, reminded) for pattern in _unmatched(check, workspace)))


def _unmatched(check: Document, workspace: Workspace) -> Iterator[str]:
    for patterns in (check[field] for field in _PATH_FIELDS if field in check and check.get("only") != ["creating"]):
        missing = [pattern for pattern in patterns if not is_there(pattern, workspace.paths)]
        # Of a kind of file such as "docs", one pattern that matches is enough.
        kinds = [kind.split() for kind in things()["paths"] if set(kind.split()) <= set(patterns)]
        yield from (p for p in missing if not any(p in kind and not set(kind) <= set(missing) for kind in kinds))


def is_there(pattern: str, files: list[str]) -> bool:
    patterns = [spelled(pattern, False)]
    needed = max(re.split(r"\[.*\]|[*?/\[]", patterns[0].removeprefix("./")), key=len)
    likely = (name for name in files if needed in name or name.endswith("/") or not name.isascii())
    return any(covers(patterns, spelled(name, False).rstrip("/"), tree=name.endswith("/")) for name in likely)


def _programs(kind: str, check: Document) -> list[str]:
    if kind == "run" and len(check["command"]) < 4:  # a longer list is of all the ways to run tests
        return [unwrapped(shlex.split(line))[0].rpartition("/")[2] for line in check["command"]]
    return [check["program"]] if kind == "command" and "program" in check else []


def _is_program(name: str, workspace: Workspace) -> bool:
    folders = [*(os.path.join(workspace.clone.root, folder) for folder in _OWN_PROGRAMS), *os.get_exec_path()]
    is_known = program_name(name) in known("programs") | known("word_programs")
    return is_known or bool(shutil.which(name, path=os.pathsep.join(folders))) or is_there(name, workspace.paths)


def _is_tool(name: str) -> bool:
    return name.startswith("mcp__") or "*" in name or name.lower() in map(str.lower, known("tools"))
