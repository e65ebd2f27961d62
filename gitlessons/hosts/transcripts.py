"""What an agent's transcript says was typed. The formats are internal, so unknown rows are passed over."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from gitlessons.model.lesson import Document
from gitlessons.model.record import Record

_ODD_ROW = (ValueError, KeyError, TypeError, AttributeError)


class PastPrompt(Record):
    turn: str  # "" where the transcript names none
    text: str
    source: str  # person; script, for a prompt that was given with -p or may have been; or machine
    at: str  # as in 2026-12-31T10:00:00.000Z
    directory: str = ""


def rows_in(path: str, having: bytes, start: int = 0) -> Iterator[Document]:
    """Those whose line matches `having`, from byte `start` on. Nothing, if there is no such file."""
    with suppress(OSError), open(path, "rb") as file:
        file.seek(start)
        for line in filter(re.compile(having).search, file):
            with suppress(*_ODD_ROW):
                yield dict(json.loads(line))


def prompts_in(path: str) -> Iterator[PastPrompt]:
    """Prompts, and the words that came with a declined call."""
    first = next(rows_in(path, b""), {})
    having, read = _format_of(first)
    turn = ""
    for row in rows_in(path, having):
        with suppress(*_ODD_ROW):
            said = read(row, first)
            turn = said.turn or turn  # what is typed in mid-turn has none of its own
            if said.text:
                yield said._replace(turn=turn)


def _format_of(first: Document) -> tuple[bytes, Callable[[Document, Document], PastPrompt]]:
    if first.get("type") == "session_meta":
        return rb'"UserMessage"', _to_codex
    if first.get("type") == "session.start":
        return rb'"user\.message"', _to_copilot
    return (
        (rb'"user"', _to_gemini) if "projectHash" in first else (rb'"(?:turnOrigin|userFeedback|origin)"', _to_claude)
    )


def _to_codex(row: Document, first: Document) -> PastPrompt:
    item, client = row["payload"]["item"], first["payload"]["source"]
    source = "person" if client in ("cli", "vscode") else "script" if client == "exec" else "machine"
    text = _text(item["content"]) if item["type"] == "UserMessage" else ""
    return PastPrompt(row["payload"]["turn_id"], text, source, row["timestamp"])


def _to_copilot(row: Document, first: Document) -> PastPrompt:
    text = row["data"]["content"] if row["type"] == "user.message" else ""
    return PastPrompt("", text, "machine" if row["data"].get("source") else "script", row["timestamp"])


def _to_gemini(row: Document, first: Document) -> PastPrompt:
    from gitlessons.hosts.gemini import without_context

    text = without_context("\n".join(part["text"] for part in row["content"])) if row["type"] == "user" else ""
    return PastPrompt("", text, "machine" if text.startswith("<session_context>") else "script", row["timestamp"])


def _to_claude(row: Document, first: Document) -> PastPrompt:
    text, source = ("", "") if row.get("isSidechain") else _words(row)
    return PastPrompt(row.get("promptId", ""), text, source, row.get("timestamp", ""), row.get("cwd", ""))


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
