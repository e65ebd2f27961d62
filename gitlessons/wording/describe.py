"""Lessons and checks in plain words."""

from collections.abc import Iterator

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.table import check_of, checks_in
from gitlessons.model.content import Case, CheckEntry, Content, Example
from gitlessons.model.gates import CI, COMMIT, PUSH, TOOL, TURN
from gitlessons.model.text import listing

LEVEL_MEANINGS = {
    "block": "refuses the action",
    "ask": "waits for a person's yes",
    "remind": "tells, and never holds anything up",
}
_GATES_IN_WORDS = {
    TOOL: "before an agent's tool call",
    TURN: "at the end of its turn",
    COMMIT: "at commit",
    PUSH: "at push",
    CI: "in CI",
}
_WORDED_FIELDS = (
    "rule",
    "why",
    "instead",
    "level",
    "cap",
    "pinned",
    "binds",
    "when",
    "replaces",
    "exceptions",
    "except_authors",
)


def catches(entry: CheckEntry) -> str:
    return check_of(entry).describe()


def example_line(example: Example) -> str:
    if "turn" in example:
        return "a turn of: " + ", then ".join(map(example_line, example["turn"]))
    if "shell" in example:
        branch = f"  (on {example['branch']})" if "branch" in example else ""
        return f"{example['shell']}{branch}"
    if "write" in example and "before" in example:
        after = _as_code(example["content"]) if example.get("content") else "nothing"
        return f"changing {example['write']} from {_as_code(example['before'])} to {after}"
    if "write" in example:
        text = f"{_as_code(example['content'])} to " if example.get("content") else ""
        return f"writing {text}{example['write']}"
    if "read" in example:
        return f"reading {example['read']}"
    if "tool" in example:
        return f"calling {example['tool']}"
    if "reply" in example:
        return f"the reply: {example['reply']}"
    return f"the commit message: {example['message']}"


def _as_code(text: str) -> str:
    """Joined with a space, a line after a comment would seem to be part of it."""
    lines = (line.strip() for line in text.strip("\n").split("\n"))
    return "`" + "\\n".join(lines) + "`" if "\n" in text else f"`{text}`"


def audience(content: Content) -> str:
    binds = content["binds"]
    if "everyone" not in binds:
        who = "agents" if "agents" in binds else listing(binds, "and")
        return f"{who} only; people get a notice" if can_see_people(content) else f"{who} only"
    if can_see_people(content):
        return "everyone: people and agents"
    return "everyone, but only agents are checked" if content.get("checks") else "everyone"


def can_see_people(content: Content) -> bool:
    return any(map(_can_see_people, checks_in(content.get("checks", []))))


def _can_see_people(check: Check) -> bool:
    """Nothing observes the commands that a person runs."""
    return needs.RUNS not in check.needs() and not {COMMIT, PUSH}.isdisjoint(check.gates())


def gates(entries: list[CheckEntry]) -> str:
    claimed = {gate for check in checks_in(entries) for gate in check.gates()}
    in_words = [words for gate, words in _GATES_IN_WORDS.items() if gate in claimed]
    return ", ".join(in_words) or "in every agent's brief"


def differences(old: Content, new: Content) -> Iterator[str]:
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


def case_lines(case: Case) -> list[str]:
    """Each line of the command stands alone, or a comment on one could seem to cover the next."""
    lines = [f"$ {line}" for line in case["run"].split("\n")]
    if "timeout" in case:
        lines.append(f"is stopped after {case['timeout']} seconds")
    if "fails_at" in case:
        lines.append(f"should fail at commit {case['fails_at']}")
    return lines


def value_in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {value_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(value_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
