"""Lessons and checks in plain words."""

from collections.abc import Iterable, Iterator

from gitlessons.model.lesson import Document
from gitlessons.model.text import listing
from gitlessons.wording.catches import catches

LEVEL_MEANINGS = {
    "block": "refuses the action",
    "ask": "waits for a person's yes",
    "remind": "tells, and never holds anything up",
}
_TOOL, _TURN, _COMMIT, _PUSH, _CI = _GATES = (
    "before an agent's tool call",
    "at the end of its turn",
    "at commit",
    "at push",
    "in CI",
)
_WORDED_FIELDS = ("rule", "why", "instead", "level", "cap", "pinned", "binds", "when", "replaces")


def example_line(example: Document) -> str:
    if "turn" in example:
        return "a turn of: " + ", then ".join(map(example_line, example["turn"]))
    if "shell" in example:
        return str(example["shell"]) + (f"  (on {example['branch']})" if "branch" in example else "")
    if "write" in example:
        return f"writing {f'`{content}` to ' if (content := example.get('content')) else ''}{example['write']}"
    forms = {"read": "reading", "tool": "calling", "reply": "the reply:", "message": "the commit message:"}
    return next(f"{form} {example[key]}" for key, form in forms.items() if key in example)


def audience(content: Document) -> str:
    binds = content["binds"]
    if "everyone" not in binds:
        return f"{'agents' if 'agents' in binds else listing(binds, 'and')} only; people get a notice"
    can_see_people = {_COMMIT, _PUSH} & _gates([check for check in content.get("checks", []) if "run" not in check])
    return "everyone: people and agents" if can_see_people else "everyone, though no gate can hold a person to it"


def gates(checks: list[Document]) -> str:
    return ", ".join(["in every agent's brief", *(gate for gate in _GATES if gate in _gates(checks))])


def _gates(checks: list[Document]) -> set[str]:
    return {gate for entry in checks for kind, check in entry.items() for gate in _gates_of(kind, check)}


def _gates_of(kind: str, check: Document) -> Iterable[str]:
    if kind == "run":
        by_moment = {"commit": [_TOOL, _COMMIT], "push": [_TOOL, _PUSH], "end": [_TURN]}
        return [gate for moment in check.get("before", ["end"]) for gate in by_moment.get(moment, [_TOOL])]
    if kind == "branch":
        return [_TOOL, *(gate for key, gate in (("commit", _COMMIT), ("names", _PUSH)) if key in check)]
    if kind == "path" and ("write" not in check or check.get("generated")):  # it leaves no trace in a diff
        return [_TOOL, _COMMIT, _PUSH, _CI] if "commit" in check else [_TOOL]
    if kind in ("command", "tool"):
        return [_TOOL]
    return {"push": [_TOOL, _PUSH], "reply": [_TURN], "together": [_TURN, _PUSH, _CI]}.get(kind, _GATES)


def differences(old: Document, new: Document) -> Iterator[str]:
    for key in _WORDED_FIELDS:
        if old.get(key) != new.get(key):
            yield f"{key}: {value_in_words(old.get(key))} -> {value_in_words(new.get(key))}"
    if old.get("case") != new.get("case"):
        if "case" in old:
            yield f"drops the case: {case_lines(old['case'])[0]}"
        if "case" in new:
            yield from (f"case: {line}" for line in case_lines(new["case"]))
    if old.get("skill") != new.get("skill"):
        yield "the skill's text or its place changes"
    before, after = old.get("checks", []), new.get("checks", [])
    yield from (f"drops the check on {catches(check)}" for check in before if check not in after)
    yield from (f"adds a check on {catches(check)}" for check in after if check not in before)


def case_lines(case: Document) -> list[str]:
    """Each line of the command stands by itself, or a comment on one could seem to cover the next."""
    limits = {"timeout": "is stopped after {} seconds", "fails_at": "should fail at commit {}"}
    commands = [f"$ {line}" for line in case["run"].split("\n")]
    return [*commands, *(words.format(case[key]) for key, words in limits.items() if key in case)]


def value_in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {value_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(value_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
