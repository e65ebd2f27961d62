"""What an agent's transcript says was typed and done.

The formats are internal, so unknown rows are passed over.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from gitlessons.hosts.host import Host, every_host, host_named
from gitlessons.hosts.table import DEFAULT_HOST, HOSTS
from gitlessons.model.lesson import Document
from gitlessons.model.record import Record
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re

ODD_ROW = (ValueError, KeyError, TypeError, AttributeError)


class PastPrompt(Record):
    turn: str  # "" where the transcript names none
    text: str
    source: str  # person; script, for a prompt that was given with -p or may have been; or machine
    at: str  # as in 2026-12-31T10:00:00.000Z
    directory: str = ""


class PastCall(Record):
    """A tool call or, with no tool, the end of a turn."""

    tool: str
    input: Document
    directory: str
    branch: str
    at: str
    reply: str = ""
    result: str = "passed"  # this and the next are as in `Event`
    output: str = ""


def rows_in(path: str, having: bytes, start: int = 0) -> Iterator[Document]:
    """Those whose line matches `having`, from byte `start` on. Nothing, if the file is missing."""
    return _rows(path, re.compile(having).search, start)


def rows_with(path: str, text: str, start: int = 0) -> Iterator[Document]:
    """The same for plain text, which spares a hook the import of `re`."""
    wanted = text.encode()
    return _rows(path, lambda line: wanted in line, start)


def _rows(path: str, is_wanted: Callable[[bytes], object], start: int) -> Iterator[Document]:
    with suppress(OSError), open(path, "rb") as file:
        file.seek(start)
        for line in filter(is_wanted, file):
            with suppress(*ODD_ROW):
                yield dict(quick_json.loads(line))


def prompts_in(path: str) -> Iterator[PastPrompt]:
    """Prompts, and the words that came with a declined call."""
    first_row = _first_row(path)
    host = _writer(first_row)
    turn = ""
    begun_by: dict[str, str] = {}
    for row in rows_in(path, host.prompt_lines):
        with suppress(*ODD_ROW):
            if start := host.read_turn_start(row, first_row):
                begun_by[start.turn] = start.source
                continue
            said = host.read_prompt(row, first_row)
            turn = said.turn or turn  # what is typed in mid-turn has none of its own
            if said.text:
                yield said._replace(turn=turn, source=begun_by.get(turn, said.source))


def calls_in(path: str) -> list[PastCall]:
    return writer_of(path).calls_in(path)


def transcripts_under(folder: str, with_subagents: bool = False) -> list[str]:
    """Of every agent's sessions that started in `folder` or below it, and maybe of some others."""
    return [
        path for host in every_host() for path in host.transcripts_under(folder, with_subagents)
    ]


def writer_of(path: str) -> Host:
    return _writer(_first_row(path))


def _first_row(path: str) -> Document:
    return next(rows_in(path, b""), {})


def _writer(first_row: Document) -> Host:
    for name, row in HOSTS.items():
        key, value = row.transcript_start
        if key and key in first_row and value in ("", first_row[key]):
            return host_named(name)
    return host_named(DEFAULT_HOST)


def text_of(content: str | list[Document]) -> str:
    """Of a message. A slash command is given as it was typed."""
    if not isinstance(content, str):
        content = "\n".join(block["text"] for block in content if block["type"] == "text")
    command = re.search(
        r"(?s)<command-name>(.*?)</command-name>(?:\s*<command-args>(.*)</command-args>)?", content
    )
    if command and content.startswith("<command-"):
        return f"{command[1]} {command[2] or ''}".strip()
    return content
