"""What Claude Code's transcripts say was typed and done. Their format is internal, so unknown rows are passed over."""

import glob
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gitlessons.hosts import claude
from gitlessons.model.lesson import Document

_OF_INTEREST = re.compile(rb'"(?:turnOrigin|userFeedback|origin)"')
_OF_DEEDS = re.compile(rb'"(?:tool_use|end_turn|is_error)"')


class Said(NamedTuple):
    turn: str
    text: str
    source: str  # person; script, for a prompt given with -p; or machine
    at: str  # as in 2026-12-31T10:00:00.000Z
    directory: str


class Deed(NamedTuple):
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
    with suppress(OSError), open(path, "rb") as file:
        for line in filter(_OF_DEEDS.search, file):
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                _note_deeds(json.loads(line), deeds)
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


def said_in(path: str) -> Iterator[Said]:
    """Prompts, and the words that came with a declined call. Nothing, if there is no such file."""
    turn = ""
    with suppress(OSError), open(path, "rb") as file:
        for line in filter(_OF_INTEREST.search, file):
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                row = json.loads(line)
                turn = row.get("promptId", turn)  # what is typed in mid-turn has none of its own
                text, source = _words(row)
                if text and not row.get("isSidechain"):
                    yield Said(turn, text, source, row.get("timestamp", ""), row.get("cwd", ""))


def _words(row: Document) -> tuple[str, str]:
    if row["type"] == "attachment":
        queued = row["attachment"]
        return _text(queued["prompt"]), "person" if queued["origin"]["kind"] == "human" else "machine"
    if row["type"] != "user":
        return "", ""
    if "userFeedback" in row:
        return _text(row["userFeedback"]), "person"
    is_typed = row.get("origin", {}).get("kind") == "human" and not row.get("isMeta")
    source = "person" if is_typed else "script" if row.get("turnOrigin") == "sdk" else "machine"
    return _text(row["message"]["content"]), source


def _text(content: str | list[Document]) -> str:
    text = content if isinstance(content, str) else "\n".join(b["text"] for b in content if b["type"] == "text")
    command = re.search(r"(?s)<command-name>(.*?)</command-name>(?:\s*<command-args>(.*)</command-args>)?", text)
    return f"{command[1]} {command[2] or ''}".strip() if command and text.startswith("<command-") else text


def transcripts_under(folder: str, with_subagents: bool = False) -> list[str]:
    """Of the sessions that started in `folder` or below it, and of some beside it whose name begins alike."""
    projects, start = os.path.join(claude.user_folder(), "projects"), re.sub(r"[^A-Za-z0-9]", "-", folder)[:200]
    names = os.listdir(projects) if os.path.isdir(projects) else []
    folders = [path for name in names if name.startswith(start) and os.path.isdir(path := os.path.join(projects, name))]
    patterns = ["*.jsonl", *["*/subagents/*.jsonl"] * with_subagents]
    return [os.path.join(each, name) for each in folders for p in patterns for name in glob.glob(p, root_dir=each)]
