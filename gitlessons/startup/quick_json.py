"""`json.loads` and `json.dumps`, straight from the C code behind them.

Importing `json` compiles patterns that it never uses, and that takes most of a Python start.
"""

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Defaults:
    """The settings that a plain `json.JSONDecoder` has."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_int, parse_float, parse_constant = int, float, float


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


def _refuse(value: object) -> None:
    raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")
