"""Tools of GitHub, GitLab and their kin, which change a repository on the server."""

from collections.abc import Iterator

from gitlessons.hosts.mcp.call import Call
from gitlessons.hosts.mcp.edits import whole
from gitlessons.model.actions import (
    MERGE,
    PULL_REQUEST,
    Action,
    Commit,
    Message,
    NewBranch,
    Push,
    Read,
    Track,
    Write,
)
from gitlessons.shell.pull_requests import in_fields
from gitlessons.shell.world import resolve
from gitlessons.startup.on_use import re

_PATH = ("path", "filepath")
_BRANCH = ("branch", "branchname")
_REQUEST = r"(?:pull request|merge request|pr|mr)"
_WRITES_REQUEST = rf"\b(?:create|update|edit|open) (?:draft )?{_REQUEST}(?: body| title)?$"
_MERGES_REQUEST = rf"\b(?:merge|accept) {_REQUEST}$"
_COMMITS = r"\b(?:push|create|update|delete|commit) files?$|\bcreate commit$"
_READS = r"\b(?:get|read) file(?: contents?| blame)?$"
_SERVERS_PATH = r"(?:\w+://[^/]+/|[^/:]+:)(.+/.+?)(?:\.git)?/?"


def forge_effects(call: Call) -> list[Action]:
    name = " ".join(call.tool)
    # A request from a fork goes to a repository that the clone may not know, so any counts.
    if re.search(_WRITES_REQUEST, name):
        return list(in_fields(call.given, call.directory, PULL_REQUEST))
    if re.search(_MERGES_REQUEST, name):
        return list(in_fields(call.given, call.directory, MERGE))
    actions = list(_on_repository(call, name, call.world.root(call.directory)))
    return actions if actions and not _is_another_repository(call) else []


def _on_repository(call: Call, name: str, root: str) -> Iterator[Action]:
    branch = call.text(*_BRANCH).removeprefix("refs/heads/")
    if re.search(_READS, name) and call.text(*_PATH):
        yield Read(_place(call, root))
    elif not branch:
        return
    elif name.endswith("create branch"):
        yield NewBranch(root, branch)
    elif name.endswith("delete branch"):
        yield Push(root, branch, removes=True)
    elif re.search(_COMMITS, name):
        yield from (Commit(root, branch), Push(root, branch))
        if message := call.text("message", "commitmessage"):
            yield Message(root, message.strip())
        for file in call.items("files", "actions") or [call]:
            yield from _changes(file, root)


def _place(file: Call, root: str) -> str:
    return resolve(root, file.text(*_PATH).lstrip("/"))


def _changes(file: Call, root: str) -> Iterator[Action]:
    """The work tree stands in for the server's copy.

    Sending a file as it is here is like committing it, and no edit.
    """
    if not file.text(*_PATH):
        return
    path = _place(file, root)
    if "delete" in (*file.tool, file.text("action")):
        yield Write(path, removes=True)
        return
    yield Track(path)
    write = whole(file, path)
    if write.age == "absent" or (write.after,) != write.before:
        yield write


def _is_another_repository(call: Call) -> bool:
    """Only where both the call and the clone's remotes name an owner and a repository."""
    names = (
        call.text("owner", "workspace"),
        call.text("repo", "repository", "reposlug", "projectid"),
    )
    target = "/".join(filter(None, names)).lower().replace("%2f", "/")
    if "/" not in target:
        return False
    remotes = list(_remotes(call))
    return bool(remotes) and not any(f"/{each}".endswith(f"/{target}") for each in remotes)


def _remotes(call: Call) -> Iterator[str]:
    """Each as OWNER/NAME. A remote that is a folder on this machine says nothing."""
    for key, urls in call.world.config(call.directory).items():
        if key.startswith("remote.") and key.endswith((".url", ".pushurl")):
            paths = (
                re.fullmatch(_SERVERS_PATH, url) for url in urls if not url.startswith("file:")
            )
            yield from (path[1].lower() for path in paths if path)
