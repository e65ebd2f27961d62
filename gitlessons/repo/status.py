"""What is uncommitted in a work tree, by one call of git."""

import os
import sys

from gitlessons.model.record import Record
from gitlessons.repo.diffs import fields_of
from gitlessons.repo.git import Git, RunningGit

_OPTIONS = (
    "--porcelain=v2 -z --branch --no-ahead-behind --no-renames --ignore-submodules=untracked"
).split()
_FIELDS_BEFORE_PATH = {"1": 8, "u": 10, "?": 1}


class Status(Record):
    head: str  # "" before the first commit
    # By path: modified, staged (and not modified since), unmerged, untracked or "in submodule".
    files: dict[str, str]


def status(git: Git, scope: str = ".", untracked: str = "all") -> Status:
    return finish_status(git, start_status(git, scope, untracked))


def start_status(git: Git, scope: str = ".", untracked: str = "all") -> RunningGit:
    return git.start("status", *_OPTIONS, f"--untracked-files={untracked}", "--", scope)


def finish_status(git: Git, running: RunningGit) -> Status:
    head = ""
    files: dict[str, str] = {}
    for row in fields_of(running.output()):
        if row.startswith("# branch.oid "):
            head = row.removeprefix("# branch.oid ").replace("(initial)", "")
        elif row[0] in _FIELDS_BEFORE_PATH:
            *fields, path = row.split(" ", _FIELDS_BEFORE_PATH[row[0]])
            files |= _files(git, sys.intern(path), fields)
    return Status(head, files)


def _files(git: Git, path: str, fields: list[str]) -> dict[str, str]:
    if fields[0] == "?":
        # A folder here is a repository of its own.
        return {} if path.endswith("/") else {path: "untracked"}
    if fields[2].startswith("S"):
        # Which commit a submodule stands on is no edit.
        return _in_submodule(git, path) if "M" in fields[2] else {}
    if fields[0] == "u":
        return {path: "unmerged"}
    return {path: "staged" if fields[1].endswith(".") else "modified"}


def _in_submodule(git: Git, path: str) -> dict[str, str]:
    inner = status(Git(os.path.join(git.directory, path)), untracked="no")
    return {f"{path}/{name}": "in submodule" for name in inner.files}
