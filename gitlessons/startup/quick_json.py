"""`json.loads` and `json.dumps`, straight from the C code behind them.

Importing `json` compiles patterns that it never uses, and that takes most of a Python start.
"""

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class _Defaults:
    """The settings that a plain `json.JSONDecoder` has."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_int, parse_float, parse_constant = int, float, float


_KEYS_AT_ONCE = 200
_scan = _json.make_scanner(_Defaults())  # type: ignore[arg-type]


def loads(content: str | bytes) -> "Any":
    try:
        text = (content if isinstance(content, str) else content.decode()).strip(" \t\r\n")
        value, end = _scan(text, 0)
        if end == len(text):
            return value
    except (StopIteration, SystemError, ValueError):  # it needs `json` to name a fault
        pass
    import json

    return json.loads(content)


def dumps(value: object, sort_keys: bool = False) -> str:
    quoted = _json.encode_basestring_ascii
    encode = _json.make_encoder({}, _refuse, quoted, None, ": ", ", ", sort_keys, False, True)
    return "".join(encode(value, 0))


def parts_of(value: object) -> "Iterator[str]":
    """What `dumps` gives, which for a large mapping takes five times the size of its output."""
    if not (isinstance(value, dict) and value):
        yield dumps(value)
        return
    keys = list(value)
    if any(isinstance(inner, dict) for inner in value.values()):
        for at, key in enumerate(keys):
            yield f"{', ' if at else '{'}{dumps(key)}: "
            yield from parts_of(value[key])
    else:
        for at in range(0, len(keys), _KEYS_AT_ONCE):
            part = {key: value[key] for key in keys[at : at + _KEYS_AT_ONCE]}
            yield f"{', ' if at else '{'}{dumps(part)[1:-1]}"
    yield "}"


def _refuse(value: object) -> None:
    raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")
