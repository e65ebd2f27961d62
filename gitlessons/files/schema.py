"""Giving a lesson's strings their types, and validating the result."""

import json
from collections.abc import Callable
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
    from jsonschema_rs import Draft202012Validator, ValidationError

_SCHEMA: Document = json.loads(resource("schema/lesson.schema.json"))
_DEFINED = {f"#/$defs/{name}": schema for name, schema in _SCHEMA["$defs"].items()}
_TYPE_NAMES = {
    "object": "keys and values",
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
}
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}

_Typer = Callable[[Any], Any]


def valid_lesson(file: YamlFile) -> Content:
    """The typed content of a draft, or an error at the first line that is wrong."""
    from gitlessons.files.slips import as_meant  # most commands read no new draft

    content = _validated(typed(file.document), file)
    if (meant := as_meant(content)) != content:
        content = _validated(dict(meant), file)
    for at, check in enumerate(checks_in(content.get("checks", []))):
        if fault := check.fault():
            raise file.error(("checks", at), fault)
    return content


def _validated(content: Document, file: YamlFile) -> Content:
    try:
        errors = [_explain(error, file) for error in _validator().iter_errors(content)]
    except UnicodeError as error:  # a pattern given as an argument can be any bytes
        raise file.error((), "text is not UTF-8") from error
    if errors:
        raise min(errors, key=lambda error: (error.problem.endswith("is missing"), error.line))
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
    return [tuple(error.instance_path) for error in _validator().iter_errors(content)]


def _valid_checks(checks: list[object], wrong: list[Place]) -> list[object]:
    starts = {place[:2] for place in wrong}
    return [check for at, check in enumerate(checks) if ("checks", at) not in starts]


def typed(document: Document) -> Document:
    return dict(_lesson_typer()(document))


@cache
def _lesson_typer() -> _Typer:
    return _typer(_SCHEMA) or dict


def _typer(schema: Document) -> _Typer | None:
    """What gives a value its type. None for text, which most values are."""
    schema = _DEFINED[schema["$ref"]] if "$ref" in schema else schema
    kind = schema.get("type", "")
    if "array" in kind:
        return partial(_typed_list, _typer(schema["items"]))
    if kind == "object":
        typers = {key: _typer(each) for key, each in schema.get("properties", {}).items()}
        return partial(_typed_mapping, {key: each for key, each in typers.items() if each})
    is_text = kind not in ("integer", "boolean") and "enum" not in schema
    return None if is_text else partial(_typed_scalar, schema)


def _typed_list(typer: _Typer | None, value: object) -> list[object]:
    if not isinstance(value, list):
        value = [] if value == "" else [value]
    return list(map(typer, value) if typer else value)


def _typed_mapping(typers: dict[str, _Typer], value: object) -> object:
    if not isinstance(value, dict):
        return value
    mapping = value.copy()
    for key in value:
        if key in typers:
            mapping[key] = typers[key](value[key])
    return mapping


def _typed_scalar(schema: Document, text: object) -> object:
    if not isinstance(text, str):
        return text
    word = text.strip().lower()
    if schema.get("type") == "integer" and word.isdecimal() and len(word) < 10:
        return int(word)
    if schema.get("type") == "boolean":
        return _BOOLEANS.get(word, text)
    return word if "enum" in schema else text


@cache
def _validator() -> "Draft202012Validator":
    from jsonschema_rs import Draft202012Validator  # most commands read nothing new

    formats: dict[str, Any] = {name: partial(_has_format, name) for name in _FORMAT_PROBLEMS}
    return Draft202012Validator(_SCHEMA, formats=formats, validate_formats=True)


def _has_format(name: str, text: str) -> bool:
    return not _FORMAT_PROBLEMS[name](text)


def _regex_problem(text: str) -> str:
    try:
        compile_pattern(text)
    except ValueError as error:
        return str(error)
    return ""


def _path_problem(text: str) -> str:
    if text.startswith("!"):
        return "list exceptions under `except`, not with !"
    if text.startswith("~") or ".." in text.split("/") or "\\" in text or text.strip("./") == "":
        return "name a place inside the repository, with forward slashes"
    return ""


def _command_problem(text: str) -> str:
    from gitlessons.shell.plain import is_one_command

    if is_one_command(text):
        return ""
    return "give one program with its arguments, and a check of its own to each further command"


_FORMAT_PROBLEMS = {
    "re2": _regex_problem,
    "path-pattern": _path_problem,
    "command": _command_problem,
}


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

    place = tuple(error.instance_path)
    *way, keyword = error.schema_path
    schema: Any = _SCHEMA
    for step in way:
        schema = schema[step]
    if keyword == "additionalProperties":
        key, known = error.kind.value[0], list(schema["properties"])
        choices = difflib.get_close_matches(key.lower(), known, 1) or known
        return file.error((*place, key), f"unknown key {key[:20]}: use {listing(choices)}")
    if keyword in ("required", "dependentRequired"):
        return file.error(place, f"{error.kind.value} is missing")
    if keyword == "anyOf":
        needed = [choice["required"][0] for choice in schema["anyOf"]] if place else ["rule"]
        return file.error(place, f"{listing(needed)} is missing")
    name = next((step for step in reversed(place) if isinstance(step, str)), "the lesson")
    return file.error(place, f"{name} {_problem_with(error.instance, schema, str(keyword))}")


def _problem_with(value: object, schema: Document, keyword: str) -> str:
    expected = schema[keyword]
    if keyword == "format":
        misformed = "is not one command" if expected == "command" else "has an invalid pattern"
        return f"{misformed}: {_FORMAT_PROBLEMS[expected](str(value))}"
    problems = {
        "const": "is not one that this program knows: upgrade gitlessons",
        "enum": f"must be {listing(schema.get('enum', ['']))}",
        "maximum": f"must be at most {expected}",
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
    return problems.get(keyword, "is not valid")
