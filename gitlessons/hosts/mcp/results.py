"""How a command ended and what it printed, as a server says. Each words that in its own way."""

from collections.abc import Iterator
from contextlib import suppress

from gitlessons.model.lesson import Document
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re

_STATUS = r"(?i)(?:exit|return)(?:ed with|ed)?[ _-]?(?:code|status)[\\\"':= ]{0,8}(-?\d{1,9})"
_ANSWERS = ("tool_response", "tool_result", "tool_output")
_NO_OUTPUT = ("command", "cwd", "type")
_DEEPEST = 6


def result_in(payload: Document) -> str:
    """Empty where it gives no exit status, since many report a failed command as a success."""
    if "error" in payload:
        return "failed"
    answer = " ".join(str(payload.get(name, "")) for name in _ANSWERS)
    statuses = set(re.findall(_STATUS, answer))
    if not statuses:
        return ""
    return "passed" if statuses == {"0"} else "failed"


def output_in(payload: Document) -> str:
    answers = (payload.get(name) for name in _ANSWERS)
    return "\n".join(text for answer in answers for text in _texts(answer, _DEEPEST))


def _texts(value: object, depth: int) -> Iterator[str]:
    """An answer is blocks of text, and a block is often JSON with the output in a field."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = quick_json.loads(value)
    if isinstance(value, dict):
        value = [field for name, field in value.items() if name not in _NO_OUTPUT]
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth:
        for item in value:
            yield from _texts(item, depth - 1)
