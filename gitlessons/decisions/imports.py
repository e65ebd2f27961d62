"""Turning lines of the repository's instruction files into proposals."""

import os
from pathlib import Path
from typing import NamedTuple

from gitlessons.decisions import proposals
from gitlessons.decisions.adjustments import LIMITED_BY
from gitlessons.decisions.steps import now, same_words
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.globs import covers, relative
from gitlessons.model.lesson import Document
from gitlessons.wording.compile import MAX_LENGTH, compile_rule
from gitlessons.wording.instructions import rules_in
from gitlessons.wording.passages import scope_of
from gitlessons.wording.screening import objection

MAX_BYTES = 200_000

_OF_A_FOLDER = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", ".cursorrules"]
_FILES = [*_OF_A_FOLDER, "**/.cursor/rules/**/*.md*", ".claude/rules/**/*.md", ".github/copilot-instructions.md"]
_OTHER_PEOPLES = ["node_modules/", "vendor/", "third_party/", ".claude/worktrees/"]


class Found(NamedTuple):
    file: str
    line: int
    fields: Document  # the rule, and what it compiles to
    known_as: str  # the status of a lesson that says the same, if there is one

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


def instruction_files(workspace: Workspace) -> list[str]:
    root = workspace.clone.root
    listed = workspace.git.lines("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    # Git often ignores these, as personal.
    nearby = [*_OF_A_FOLDER, *(str(p.relative_to(root)) for p in Path(root, ".cursor/rules").rglob("*"))]
    names = {name for name in (*listed, *nearby) if covers(_FILES, name) and not covers(_OTHER_PEOPLES, name)}
    paths = (os.path.join(root, name) for name in sorted(names, key=lambda name: (name.count("/"), name)))
    # A link may lead anywhere, and only the person may name a file outside the repository.
    return [path for path in paths if os.path.isfile(path) and relative(os.path.realpath(path), root) is not None]


def rules_of(workspace: Workspace, paths: list[str]) -> tuple[list[Found], list[str]]:
    """Each rule once, and a note on each line or file that had to be left out."""
    statuses = {tuple(same_words(item.content["rule"])): item.status for item in workspace.items}
    found: dict[tuple[str, ...], Found] = {}
    notes = []
    for path in paths:
        name = relative(os.path.abspath(path), workspace.clone.root) or os.path.basename(path)
        try:
            text = _read(path, name)
        except LessonsError as error:
            if len(paths) == 1:
                raise
            notes.append(f"{error}, so it is left out: {error.hint}")
            continue
        folder, globs = _folder(name), scope_of(text)
        for number, rule in rules_in(text):
            words = tuple(same_words(rule))
            if problem := f"is longer than {MAX_LENGTH} characters" if len(rule) > MAX_LENGTH else objection(rule):
                notes.append(f"{name}:{number} is left out: it {problem}")
            else:
                each = Found(name, number, _fields(rule, folder, globs), statuses.get(words, ""))
                found.setdefault((*words, folder, *globs), each)
    return list(found.values()), notes


def _read(path: str, name: str) -> str:
    if os.path.getsize(path) > MAX_BYTES:
        raise LessonsError(f"{name} is larger than {MAX_BYTES:,} bytes", "split it and try again")
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise LessonsError(f"{name} is not UTF-8 text", "save it as UTF-8 and try again")
    return text


def _folder(name: str) -> str:
    """An instruction file in a subfolder is about that folder."""
    if "/.cursor/rules/" in name:
        return name.partition(".cursor/rules/")[0]
    folder, _, file = name.rpartition("/")
    return f"{folder}/" if folder and file in _OF_A_FOLDER and not folder.startswith(".") else ""


def _fields(rule: str, folder: str, globs: list[str]) -> Document:
    compiled = compile_rule(rule)
    scope = [f"/{folder}"] if folder and not globs else _inside(folder, globs)
    checks = [
        {kind: _limited(kind, check, folder, scope) for kind, check in entry.items()} for entry in compiled.checks
    ]
    optional = {"instead": compiled.instead, "when": scope and {"paths": scope}}
    return {"rule": rule, "level": compiled.level, "checks": checks} | {k: v for k, v in optional.items() if v}


def _inside(folder: str, patterns: list[str]) -> list[str]:
    """As a .gitignore in that folder would read them."""
    if not folder:
        return patterns
    return [
        p if p.startswith(folder) else folder + ("" if "/" in p.rstrip("/") else "**/") + p.lstrip("/")
        for p in patterns
    ]


def _limited(kind: str, check: Document, folder: str, scope: list[str]) -> Document:
    if kind != "path" and kind not in LIMITED_BY:
        return check
    fields = ("write", "read", "commit", "in", "after", "when")
    check = check | {field: _inside(folder, check[field]) for field in fields if field in check}
    if kind == "command" and folder:
        return check | {"in": check.get("in", [f"/{folder}"])}
    if kind in ("command", "path") or not scope:
        return check
    field = LIMITED_BY[kind]
    is_a_kind = all(pattern.rpartition("/")[2].startswith("*.") for pattern in check.get(field, []))  # which is wider
    return check | {field: scope} if is_a_kind and (field not in check or scope != [f"/{folder}"]) else check


def propose(workspace: Workspace, found: Found) -> str:
    """The files speak to agents, so that is whom the lesson binds."""
    origin = {"via": "import", "file": found.place, "at": now()}
    return proposals.propose(workspace, found.fields | {"binds": ["agents"], "origin": origin}, {})[0]
