"""What Claude Code's transcripts say that a person typed. Their format is internal, so unknown rows are passed over."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gitlessons.hosts import claude
from gitlessons.model.lesson import Document

_OF_INTEREST = re.compile(rb'"(?:turnOrigin|userFeedback|origin)"')


class Said(NamedTuple):
    turn: str
    text: str
    source: str  # person; script, for a prompt given with -p; or machine
    at: str  # as in 2026-12-31T10:00:00.000Z
    directory: str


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


def transcripts_under(folder: str) -> list[str]:
    """Of the sessions that started in `folder` or below it, and of some beside it whose name begins alike."""
    projects, start = os.path.join(claude.user_folder(), "projects"), re.sub(r"[^A-Za-z0-9]", "-", folder)[:200]
    names = os.listdir(projects) if os.path.isdir(projects) else []
    folders = [path for name in names if name.startswith(start) and os.path.isdir(path := os.path.join(projects, name))]
    return [os.path.join(each, name) for each in folders for name in os.listdir(each) if name.endswith(".jsonl")]
