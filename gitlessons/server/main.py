"""Serving the tools over standard input and output."""

import json
import os
import re
from typing import BinaryIO

from gitlessons.hosts.presence import UNKNOWN_AGENT, marked_as
from gitlessons.hosts.table import HOSTS
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.server.jsonrpc import Connection
from gitlessons.server.protocol import Session

_STDIN, _STDOUT, _STDERR = range(3)


def serve() -> None:
    incoming, outgoing = _take_standard_streams()
    Connection(outgoing, Session(_call).handle).serve(incoming)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """So that no stray print, and no program that a tool starts, gets among the messages."""
    incoming, outgoing = os.dup(_STDIN), os.dup(_STDOUT)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    return os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")


def _call(client: str, name: str, arguments: Document) -> tuple[str, bool]:
    # Most sessions call no tool.
    from gitlessons.drafting.reported import RepairError
    from gitlessons.server import tools

    _act_for(client.lower())
    try:
        result = tools.call(name, arguments)
    except RepairError as error:
        return f"Not done yet: {error}\n{error.hint}", True
    except (LessonsError, OSError) as error:
        lines = [f"Nothing was done: {error}", getattr(error, "hint", "")]
        return "\n".join(filter(None, lines)), True
    return result if isinstance(result, str) else json.dumps(result, ensure_ascii=False), False


def _act_for(client: str) -> None:
    """A tool's caller is an agent, though not every host says so in its servers' environment."""
    words = re.findall("[a-z]+", client)
    agent = next((name for name in HOSTS if name in words), UNKNOWN_AGENT)
    marked = marked_as(agent)
    os.environ.clear()
    os.environ.update(marked)
