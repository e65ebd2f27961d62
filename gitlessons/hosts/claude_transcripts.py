"""What Claude Code's transcripts say was done, and where they are."""

import glob
import os
import re
from contextlib import suppress

from gitlessons.hosts.places import PLACES
from gitlessons.hosts.transcripts import rows_in
from gitlessons.model.lesson import Document
from gitlessons.model.record import Record


class Deed(Record):
    """A tool call or, with no tool, the end of a turn."""

    tool: str
    input: Document
    directory: str
    branch: str
    at: str
    reply: str = ""
    failed: bool = False


def deeds_in(path: str) -> list[Deed]:
    deeds: dict[str, Deed] = {}
    for row in rows_in(path, rb'"(?:tool_use|end_turn|is_error)"'):
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            _note_deeds(row, deeds)
    return list(deeds.values())


def _note_deeds(row: Document, deeds: dict[str, Deed]) -> None:
    place = (str(row["cwd"]), str(row.get("gitBranch", "")), str(row.get("timestamp", "")))
    for block in row["message"]["content"]:
        if block["type"] == "tool_use":
            deeds[block["id"]] = Deed(str(block["name"]), dict(block["input"]), *place)
        elif block["type"] == "tool_result" and block.get("is_error"):
            deeds[block["tool_use_id"]] = deeds[block["tool_use_id"]]._replace(failed=True)
        elif block["type"] == "text" and row["message"].get("stop_reason") == "end_turn" and not row.get("isSidechain"):
            deeds[row["message"]["id"]] = Deed("", {}, *place, reply=str(block["text"]))


def transcripts_under(folder: str, with_subagents: bool = False) -> list[str]:
    """Of the sessions that started in `folder` or below it, and of some beside it whose name begins alike."""
    projects, start = PLACES["claude"].of_user("projects"), re.sub(r"[^A-Za-z0-9]", "-", folder)[:200]
    names = os.listdir(projects) if os.path.isdir(projects) else []
    folders = [path for name in names if name.startswith(start) and os.path.isdir(path := os.path.join(projects, name))]
    patterns = ["*.jsonl", *["*/subagents/*.jsonl"] * with_subagents]
    return [os.path.join(each, name) for each in folders for p in patterns for name in glob.glob(p, root_dir=each)]
