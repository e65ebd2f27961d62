"""Checking a call's arguments. Only their outermost shape: a lesson's validation words the rest."""

import json
from contextlib import suppress

from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.text import listing

_TYPES = {"string": str, "boolean": bool, "array": list, "object": dict}


def sorted_out(arguments: Document, schema: Document) -> tuple[Document, list[LessonsError]]:
    """Those that are right, and what is wrong with the others."""
    known = schema["properties"]
    right, errors = {}, []
    for key, value in arguments.items():
        try:
            if value is not None:
                right[key] = _checked(key, value, known)
        except LessonsError as error:
            errors.append(error)
    for key in schema["required"]:
        if not str(arguments.get(key) or "").strip():
            right.pop(key, None)
            errors.append(LessonsError(f"`{key}` is missing", known[key]["description"]))
    return right, errors


def _checked(key: str, value: object, known: Document) -> object:
    if key not in known:
        hint = f"Use {listing(known)}." if known else "It takes none."
        raise LessonsError(f"there is no argument `{key}`", hint)
    schema = known[key]
    if schema["type"] in ("array", "object"):
        value = _unpacked(value)
    if schema["type"] == "array" and not isinstance(value, list):
        value = [value]
    if not isinstance(value, _TYPES[schema["type"]]) or value not in schema.get("enum", [value]):
        raise LessonsError(f"`{key}` must be {_expected(schema)}")
    return value


def _unpacked(value: object) -> object:
    """Models often send a nested value as a string of JSON."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _expected(schema: Document) -> str:
    if "properties" in schema:
        return f"an object with a list under {listing(schema['properties'])}"
    return listing(schema.get("enum", [f"a {schema['type']}"]))
