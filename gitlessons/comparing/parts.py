"""Checks cut into parts that each say one thing, and whether one part catches all that another does."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from gitlessons.judge.examples import is_caught
from gitlessons.kinds.shared import places
from gitlessons.kinds.shared.banned import occurrences
from gitlessons.model.lesson import Document
from gitlessons.wording.catches import command_line
from gitlessons.wording.lexicon import known

TEXTS = ("contains", "matches", "characters", "imports")
_FORMS = ("requires", "subject_requires", "subject_bans", "max_subject", "max_line", "subject_only")
_SPLIT_BY = {
    "branch": ("commit", "names"),
    "message": (*TEXTS, *_FORMS),
    "path": ("write", "read", "commit"),
    "push": ("to",),
    "reply": TEXTS,
    "run": ("before",),
    "text": TEXTS,
    "together": ("when",),
    "tool": ("tools", "servers"),
}
_CAUSES = {
    ("push", "to"): {"program": "git", "args": ["push"]},
    ("branch", "commit"): {"program": "git", "args": ["commit"]},
}
_DEFAULTS = {"push": {"to": ["*"]}, "run": {"before": ["end"]}, "together": {"when": ["*"]}}


class Part(NamedTuple):
    kind: str
    field: str  # the one that it was split by; a command has none
    check: Document

    @property
    def value(self) -> Any:
        value = self.check.get(self.field)
        return value[0] if isinstance(value, list) and self.field != "names" else value

    @property
    def entry(self) -> Document:
        return {self.kind: self.check}

    def without(self, *fields: str) -> "Part":
        return self._replace(check={key: value for key, value in self.check.items() if key not in fields})

    def catches(self, example: Document) -> bool:
        return is_caught([self.entry], example)


def parts_of(lesson: Document) -> list[Part]:
    return [part for entry in lesson.get("checks", []) for kind in entry for part in _split(kind, entry[kind])]


def _split(kind: str, given: Document) -> Iterator[Part]:
    check = _DEFAULTS.get(kind, {}) | {key: value for key, value in given.items() if value is not False}
    if kind == "command":
        yield Part(kind, "", check)
        return
    rest = {key: value for key, value in check.items() if key not in _SPLIT_BY[kind]}
    for field in (field for field in _SPLIT_BY[kind] if field in check):
        is_each = isinstance(check[field], list) and field != "names"
        own = {key: value for key, value in rest.items() if field == "write" or key not in ("only", "generated")}
        for value in [[item] for item in check[field]] if is_each else [check[field]]:
            yield Part(kind, field, own | {field: value})


def line_of(part: Part) -> str:
    """A command line that a `command` part is about."""
    return command_line(part.check if "program" in part.check else {"program": "anything", **part.check})


def holds_all(wide: list[Part], narrow: list[Part]) -> bool:
    return all(any(holds(mine, part) for mine in wide) for part in narrow)


def holds(wide: Part, narrow: Part) -> bool:
    """Whether `wide` surely catches all that `narrow` does."""
    if wide == narrow or wide.check == _CAUSES.get((narrow.kind, narrow.field)):
        return True
    if narrow.kind == "command" and wide.kind in ("command", "push"):
        return _is_as_free(wide.check, narrow.check) and _holds_command(wide, narrow)
    return wide.kind == narrow.kind and _is_as_free(wide.check, narrow.check) and _holds_value(wide, narrow)


def _is_as_free(wide: Document, narrow: Document) -> bool:
    """Whether `wide` has no limit that `narrow` lacks."""
    return (
        all(key in narrow for key in ("bare", "exact", "force", "generated") if key in wide)
        and all(key in narrow and places.includes(wide[key], narrow[key]) for key in ("in", "after") if key in wide)
        and all(key in narrow and set(narrow[key]) <= set(wide[key]) for key in ("into", "only") if key in wide)
        and set(wide.get("without", [])) <= set(narrow.get("without", []))
        and all(_spares(narrow, pattern) for pattern in wide.get("except", []))
    )


def _spares(check: Document, pattern: str) -> bool:
    own = [each for key in ("in", "write", "read", "commit") for each in check.get(key, [])]
    # The compiler excuses prose from a ban on code unless the rule names a place. Nobody meant a difference by that.
    is_implied = pattern in known("prose") and "in" in check and not places.meet(own, [pattern])
    return is_implied or places.includes(check.get("except", []), [pattern]) or places.are_apart(own, [pattern])


def _holds_command(wide: Part, narrow: Part) -> bool:
    if wide.kind == "push" and wide.value != "*":
        return False
    if "exact" in wide.check and wide.check.get("args") != narrow.check.get("args"):
        return False
    return wide.without("in", "except", "into", "without").catches({"shell": line_of(narrow)})


def _holds_value(wide: Part, narrow: Part) -> bool:
    if narrow.field == "contains" and wide.field in TEXTS:
        # Case is left aside: two rules against one word are one rule, however each spells it.
        return bool(occurrences(wide.check, narrow.value))
    if wide.field != narrow.field:
        return False
    if wide.kind == "path":
        return places.includes([wide.value], [narrow.value])
    if wide.kind == "together":
        is_as_picky = places.includes(narrow.check["change"], wide.check["change"])
        return is_as_picky and places.includes([wide.value], [narrow.value])
    if wide.kind == "run":
        return wide.value == narrow.value and set(wide.check["command"]) <= set(narrow.check["command"])
    if wide.field == "names":
        return all(any(fnmatchcase(name, pattern) for pattern in narrow.value) for name in wide.value)
    if wide.kind in ("push", "branch", "tool"):
        return fnmatchcase(narrow.value.lower(), wide.value.lower())
    return bool(wide.value == narrow.value)
