"""A draft's checks as their writer meant them.

Taken letter for letter, each of these slips makes a check that catches nothing, or one that refuses
what it was meant to let through. A signed lesson is never rewritten.
"""

import re
from collections.abc import Callable
from typing import Any

from gitlessons.kinds.table import kind_named
from gitlessons.model.braces import without_braces
from gitlessons.model.content import CheckEntry, Content
from gitlessons.model.lesson import Document
from gitlessons.shell.options import program_name
from gitlessons.shell.programs import is_utility
from gitlessons.shell.runners import RUNNERS

_THE_TESTS = "the tests"
_STEPS = {
    "commit": ("commit", "committing", "pre-commit"),
    "push": ("push", "pushing", "pre-push"),
    "end": ("end",),
}
_SEVERAL_WORDS = r"[a-z./-][\w./:+-]*(?: [\w:=+-]+| --?[\w:=.+-]+)+"  # and no file's name
_REMARKS = r"^(?:\$ |time (?!-))+|(?: \[[\w -]+\]| \.\.\.)*(?:\s+#.*)?$"

_Mend = Callable[[Any], list[str]]


def as_meant(content: Content) -> Content:
    """`content` fits the schema."""
    meant = content.copy()
    if "checks" in content:
        meant["checks"] = list(map(_check, content["checks"]))
    if paths := content.get("when", {}).get("paths"):
        meant["when"] = content["when"] | {"paths": _each(_paths, paths)}
    return meant


def _check(entry: CheckEntry) -> CheckEntry:
    ((kind, given),) = entry.items()
    fields = _with_program_apart(dict(given)) if kind == "command" else dict(given)
    shapes: Any = kind_named(kind).schema()["properties"]
    for name, value in fields.items():
        definition = shapes[name].get("$ref", "").rpartition("/")[2]
        if mend := _BY_FIELD.get((kind, name)) or _BY_DEFINITION.get(definition):
            fields[name] = _each(mend, value) if isinstance(value, list) else mend(value)[0]
    return {kind: fields}


def _each(mend: _Mend, values: list[str]) -> list[str]:
    mended = [each for value in values for each in mend(value)]
    return values if mended == values else list(dict.fromkeys(mended))


def _with_program_apart(fields: Document) -> Document:
    """From `program: git push`, `args: push --force` and `args: [git, push]`."""
    if "program" not in fields:
        return fields
    program, *args = _words(fields["program"])
    given = fields.get("args", [])
    if given[:1] == [program]:
        given = given[1:]
    if given and (program == "git" or not is_utility(program)):  # which take files, or text
        given = [*_words(given[0]), *given[1:]]
    meant = {name: value for name, value in fields.items() if name != "args"} | {"program": program}
    if "without" in fields:
        meant["without"] = [_runner_in(way, program) for way in fields["without"]]
    return meant | ({"args": args + given} if args + given else {})


def _runner_in(way: str, program: str) -> str:
    """`uv run` in `uv run pytest`."""
    start = way.removesuffix(f" {program}")
    return start if start in RUNNERS else way


def _words(text: str) -> list[str]:
    return text.split() if re.fullmatch(_SEVERAL_WORDS, text) else [text]


def _options(text: str) -> list[str]:
    """`-f -d` is two, and `--context prod` is one with its value."""
    if not re.fullmatch(r"-[\w-]+(?: \S+)+", text):
        return [text]
    return [each.replace(" ", "=", 1) for each in re.split(r" (?=-)", text)]


def _way_out(text: str) -> list[str]:
    """Two options would each become a way out."""
    options = _options(text)
    return options if len(options) == 1 else [text]


def _paths(text: str) -> list[str]:
    """A file's own name may have a comma, so a list is one whose members all look like paths."""
    found = []
    for pattern in without_braces(text):
        members = pattern.split(", ")
        found += members if all(re.search(r"[/*]$|\.\w+$", each) for each in members) else [pattern]
    return found


def _branches(text: str) -> list[str]:
    names = (name for each in without_braces(text) for name in each.split(", "))
    return [re.sub(r"<[^>]*>|(?<=/)$", "*", name.removeprefix("origin/")) for name in names]


def _pattern(text: str) -> list[str]:
    """As JavaScript writes one. Without an anchor, /tmp/ may be meant as it stands."""
    is_in_slashes = re.fullmatch(r"/\^[^/]+/|/[^/]*[^\\]\$/", text)
    return [text[1:-1] if is_in_slashes else text]


def _step(text: str) -> list[str]:
    return [step for step, names in _STEPS.items() if text.lower() in names] or [text]


def _required(line: str) -> list[str]:
    if line == _THE_TESTS:
        from gitlessons.kinds.shared.suites.programs import THE_TESTS

        return sorted(THE_TESTS)
    is_quoted = not {"'", '"'}.isdisjoint(line)
    return [line if is_quoted else re.sub(_REMARKS, "", line).rstrip()]


_BY_DEFINITION: dict[str, _Mend] = {"paths": _paths, "pattern": _pattern, "patterns": _pattern}
_BY_FIELD: dict[tuple[str, str], _Mend] = {
    ("branch", "commit"): _branches,
    ("branch", "names"): _branches,
    ("command", "flags"): _options,
    ("command", "into"): lambda name: [program_name(name)],
    ("command", "without"): _way_out,
    ("push", "to"): _branches,
    ("run", "before"): _step,
    ("run", "command"): _required,
}
