"""What Claude Code's transcripts say was done, and where they are."""

import glob
import os
import re
from contextlib import suppress

from gitlessons.hosts.table import HOSTS
from gitlessons.hosts.transcripts import rows_in
from gitlessons.model.lesson import Document
from gitlessons.model.record import Record


class PastCall(Record):
    """A tool call or, with no tool, the end of a turn."""

    tool: str
    input: Document
    directory: str
    branch: str
    at: str
    reply: str = ""
    failed: bool = False


def calls_in(path: str) -> list[PastCall]:
    calls: dict[str, PastCall] = {}
    for row in rows_in(path, rb'"(?:tool_use|end_turn|is_error)"'):
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            _note_calls(row, calls)
    return list(calls.values())


def _note_calls(row: Document, calls: dict[str, PastCall]) -> None:
    place = (str(row["cwd"]), str(row.get("gitBranch", "")), str(row.get("timestamp", "")))
    for block in row["message"]["content"]:
        if block["type"] == "tool_use":
            calls[block["id"]] = PastCall(str(block["name"]), dict(block["input"]), *place)
        elif block["type"] == "tool_result" and block.get("is_error"):
            calls[block["tool_use_id"]] = calls[block["tool_use_id"]]._replace(failed=True)
        elif block["type"] == "text" and row["message"].get("stop_reason") == "end_turn" and not row.get("isSidechain"):
            calls[row["message"]["id"]] = PastCall("", {}, *place, reply=str(block["text"]))


def transcripts_under(folder: str, with_subagents: bool = False) -> list[str]:
    """Of the sessions that started in `folder` or below it, and of some beside it whose name begins alike."""
    projects, start = HOSTS["claude"].of_user("projects"), re.sub(r"[^A-Za-z0-9]", "-", folder)[:200]
    names = os.listdir(projects) if os.path.isdir(projects) else []
    folders = [path for name in names if name.startswith(start) and os.path.isdir(path := os.path.join(projects, name))]
    patterns = ["*.jsonl", *["*/subagents/*.jsonl"] * with_subagents]
    return [os.path.join(each, name) for each in folders for p in patterns for name in glob.glob(p, root_dir=each)]
