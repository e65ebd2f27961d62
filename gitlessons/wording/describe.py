"""Lessons and checks in plain words."""

import shlex
from collections.abc import Iterator

from gitlessons.model.lesson import Document
from gitlessons.model.text import listing

LEVEL_MEANINGS = {
    "block": "refuses the action",
    "ask": "waits for a person's yes",
    "remind": "tells, and never holds anything up",
}
_GATES = {
    "before an agent's tool call": {"command", "message", "path", "push", "access", "text"},
    "at the end of its turn": {"path", "text"},
    "at commit": {"message", "path", "text"},
    "at push": {"message", "path", "push", "text"},
    "in CI": {"message", "path", "text"},
}
_WORDED_FIELDS = ("rule", "why", "instead", "level", "cap", "pinned", "binds", "when", "case", "replaces")


def command_line(check: Document) -> str:
    return shlex.join([*filter(None, [check.get("program")]), *check.get("args", []), *check.get("flags", [])])


def catches(entry: Document) -> str:
    ((kind, check),) = entry.items()
    but = f", except in {listing(check['except'], 'and')}" if "except" in check else ""
    if kind == "command":
        return f"running {'' if 'program' in check else 'any program with '}`{command_line(check)}`"
    if kind == "push":
        return f"any {'forced ' if check.get('force') else ''}push to {listing(check.get('to', ['any branch']))}"
    if kind == "path":
        writing = (
            "direct edits, but not a generator's, to" if check.get("generated") else "creating, changing or deleting"
        )
        verbs = {"write": writing, "read": "reading"}
        return "; ".join(f"{verb} {_places(check[key])}" for key, verb in verbs.items() if key in check) + but
    banned = [f"`{text}`" for text in check.get("contains", [])] + [
        f"text like /{p}/" for p in check.get("matches", [])
    ]
    what = listing(banned) + (" (in any case)" if check.get("ignore_case") else "")
    what += " (not after a dot)" if check.get("bare") else ""
    if kind == "message":
        return f"{what} in a commit message"
    return f"adding {what} to {_places(check['in']) if 'in' in check else 'any file'}{but}; lines that have it stay"


def _places(patterns: list[str]) -> str:
    return listing(f"files in any {p} folder" if p.endswith("/") and p.count("/") == 1 else p for p in patterns)


def example_line(example: Document) -> str:
    if "shell" in example:
        return str(example["shell"]) + (f"  (on {example['branch']})" if "branch" in example else "")
    if "write" in example:
        return f"writing {f'`{content}` to ' if (content := example.get('content')) else ''}{example['write']}"
    return f"reading {example['read']}" if "read" in example else f"the commit message: {example['message']}"


def audience(content: Document) -> str:
    binds = content["binds"]
    if "everyone" not in binds:
        return f"{'agents' if 'agents' in binds else listing(binds, 'and')} only; people get a notice"
    can_see_people = _GATES["at push"] & _kinds(content.get("checks", []))
    return "everyone: people and agents" if can_see_people else "everyone, though no gate can hold a person to it"


def gates(checks: list[Document]) -> str:
    return ", ".join(["in every agent's brief", *(gate for gate, seen in _GATES.items() if seen & _kinds(checks))])


def _kinds(checks: list[Document]) -> set[str]:
    """A path check that leaves no trace in a diff is of the kind "access"."""
    every = ((kind, check) for entry in checks for kind, check in entry.items())
    return {"access" if kind == "path" and ("write" not in c or c.get("generated")) else kind for kind, c in every}


def differences(old: Document, new: Document) -> Iterator[str]:
    for key in _WORDED_FIELDS:
        if old.get(key) != new.get(key):
            yield f"{key}: {value_in_words(old.get(key))} -> {value_in_words(new.get(key))}"
    before, after = old.get("checks", []), new.get("checks", [])
    yield from (f"drops the check on {catches(check)}" for check in before if check not in after)
    yield from (f"adds a check on {catches(check)}" for check in after if check not in before)


def value_in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {value_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(value_in_words, value))
    return {None: "none", True: "yes", False: "no"}[value] if value is None or isinstance(value, bool) else str(value)
