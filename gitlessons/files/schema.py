"""Giving a lesson's strings their types, and validating the result."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from gitlessons.files.reader import FileError, Place, YamlFile
from gitlessons.files.resources import resource
from gitlessons.kinds.shared.banned import compile_pattern
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content, as_content
from gitlessons.model.lesson import Document
from gitlessons.model.text import listing

if TYPE_CHECKING:
    import jsonschema_rs
    from jsonschema import Draft202012Validator, ValidationError

_SCHEMA: Document = json.loads(resource("schema/lesson.schema.json"))
_DEFINED = {f"#/$defs/{name}": schema for name, schema in _SCHEMA["$defs"].items()}
_TYPE_NAMES = {
    "object": "keys and values",
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
}
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def valid_lesson(file: YamlFile) -> Content:
    """The typed content of a draft, or an error at the first line that is wrong."""
    content = typed(file.document)
    errors = [_explain(error, file) for error in _errors(content)]
    if errors:
        raise min(errors, key=lambda error: (error.problem.endswith("is missing"), error.line))
    for at, check in enumerate(checks_in(content.get("checks", []))):
        if fault := check.fault():
            raise file.error(("checks", at), fault)
    return as_content(content)


def understood(document: Document, is_valid: bool = False) -> tuple[Content, bool]:
    """As much of a sealed version as this program knows, and whether that is all of it."""
    content = typed(document)
    wrong = [] if is_valid else _wrong_places(content)
    known = {key: value for key, value in content.items() if key in _SCHEMA["properties"]}
    for key in {place[0] for place in wrong if place}:
        if key == "checks" and isinstance(known[key], list):
            known[key] = _valid_checks(known[key], wrong)
        else:
            del known[str(key)]
    # A level or an audience from a later format must neither switch the lesson off nor stop
    # people's work.
    fallback = {
        "rule": "",
        "level": "ask",
        "binds": ["agents" if "binds" in content else "everyone"],
    }
    return as_content(fallback | known | {"id": document["id"]}), not wrong


def _wrong_places(content: Document) -> list[Place]:
    return [tuple(error.absolute_path) for error in _errors(content)]


def _valid_checks(checks: list[object], wrong: list[Place]) -> list[object]:
    starts = {place[:2] for place in wrong}
    return [check for at, check in enumerate(checks) if ("checks", at) not in starts]


def typed(document: Document) -> Document:
    return dict(_typed(document, _SCHEMA))


def _typed(value: Any, schema: Document) -> Any:
    if "$ref" in schema:
        schema = _DEFINED[schema["$ref"]]
    kind = schema.get("type", "")
    if kind == "string" and "enum" not in schema:
        return value
    if "array" in kind:
        if value == "":
            return []
        items = value if isinstance(value, list) else [value]
        return [_typed(item, schema["items"]) for item in items]
    if kind == "object" and isinstance(value, dict):
        known = schema.get("properties", {})
        return {key: _typed(item, known.get(key, {})) for key, item in value.items()}
    return _typed_scalar(value, schema) if isinstance(value, str) else value


def _typed_scalar(text: str, schema: Document) -> str | int | bool:
    word = text.strip().lower()
    if schema.get("type") == "integer" and word.isdecimal() and len(word) < 10:
        return int(word)
    if schema.get("type") == "boolean":
        return _BOOLEANS.get(word, text)
    return word if "enum" in schema else text


def _errors(content: Document) -> list["ValidationError"]:
    """jsonschema is far slower, so it is asked only what is wrong, and has the last word."""
    with suppress(ValueError):  # text that is not Unicode, as a command's arguments can be
        if _quick_validator().is_valid(content):
            return []
    return list(_validator().iter_errors(content))


@cache
def _quick_validator() -> "jsonschema_rs.Draft202012Validator":
    import jsonschema_rs  # most commands read nothing new

    formats: dict[str, Callable[..., bool]]
    formats = {name: partial(_passes, test) for name, test in _FORMATS.items()}
    return jsonschema_rs.Draft202012Validator(_SCHEMA, formats=formats, validate_formats=True)


def _passes(test: Callable[[object], bool], text: str) -> bool:
    with suppress(ValueError):
        return test(text)
    return False


@cache
def _validator() -> "Draft202012Validator":
    from jsonschema import Draft202012Validator, FormatChecker

    formats = FormatChecker([])
    for name, test in _FORMATS.items():
        formats.checks(name, raises=ValueError)(test)
    return Draft202012Validator(_SCHEMA, format_checker=formats)


def _is_regex(value: object) -> bool:
    return not isinstance(value, str) or bool(compile_pattern(value))


def _is_path_pattern(value: object) -> bool:
    text = str(value)
    if text.startswith("!"):
        raise ValueError("list exceptions under `except`, not with !")
    if text.startswith("~") or ".." in text.split("/") or "\\" in text or text.strip("./") == "":
        raise ValueError("name a place inside the repository, with forward slashes")
    return True


def _is_command(value: object) -> bool:
    from gitlessons.shell.plain import is_one_command

    if not is_one_command(str(value)):
        raise ValueError(
            "give one program with its arguments, and a check of its own to each further command"
        )
    return True


_FORMATS = {"re2": _is_regex, "path-pattern": _is_path_pattern, "command": _is_command}


def scalar_types() -> dict[str, str]:
    """The keys that hold a boolean or a number, wherever they stand."""
    found: dict[str, str] = {}
    pending = [_SCHEMA]
    while pending:
        for key, value in pending.pop().items():
            if isinstance(value, dict):
                pending.append(value)
                if value.get("type") in ("boolean", "integer"):
                    found[key] = value["type"]
    return found


def _explain(error: "ValidationError", file: YamlFile) -> FileError:
    """The library's messages repeat the value, which may be a secret, and speak of schemas."""
    import difflib

    place = tuple(error.absolute_path)
    name = next((str(step) for step in reversed(place) if isinstance(step, str)), "the lesson")
    schema: Any = error.schema
    expected: Any = error.validator_value
    given: Any = error.instance
    if error.validator == "additionalProperties":
        key = next(key for key in given if key not in schema["properties"])
        known = list(schema["properties"])
        choices = difflib.get_close_matches(key.lower(), known, 1) or known
        return file.error((*place, key), f"unknown key {key[:20]}: use {listing(choices)}")
    if error.validator == "required":
        return file.error(place, f"{next(key for key in expected if key not in given)} is missing")
    if error.validator == "anyOf":
        if not place:
            return file.error(place, "rule is missing")
        needed = [choice["required"][0] for choice in expected]
        return file.error(place, f"{listing(needed)} is missing")
    return file.error(place, f"{name} {_problem_with_value(error)}")


def _problem_with_value(error: "ValidationError") -> str:
    schema: Any = error.schema
    expected = error.validator_value
    misformed = "is not one command" if expected == "command" else "has an invalid pattern"
    problems = {
        "const": "is not one that this program knows: upgrade gitlessons",
        "enum": f"must be {listing(schema.get('enum', ['']))}",
        "format": f"{misformed}: {error.cause}",
        "maxItems": f"has more than {expected} entries",
        "maxLength": f"is longer than {expected} characters",
        "maxProperties": "takes one kind of check in each entry",
        "minItems": "is empty",
        "minLength": "is empty",
        "minimum": f"must be at least {expected}",
        "minProperties": "is empty",
        "pattern": f"must match {expected}",
        "type": f"must be {_TYPE_NAMES.get(str(expected), 'text: put it in double quotes')}",
    }
    return problems.get(str(error.validator), f"is not valid: {error.message}")
