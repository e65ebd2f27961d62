"""Whether two lessons with checks may be about the same thing.

Two bans can always both be kept. So a doubt needs a shared target, two demands on one thing, or words that go beyond
a lesson's checks and name what the other forbids.
"""

import re

from gitlessons.comparing.advice import recommended
from gitlessons.comparing.clashes import bans_in_message, is_banned, outright
from gitlessons.comparing.parts import TEXTS, Part, holds, parts_of
from gitlessons.kinds.shared import places
from gitlessons.kinds.shared.banned import occurrences
from gitlessons.kinds.shared.patterns import text_like
from gitlessons.model.lesson import Document
from gitlessons.wording.lexicon import things

_LIMITS = ("in", "except", "without", "exact", "into", "after", "bare", "generated")
_TELLING = ("cherry-pick", "merge", "rebase", "stash", "submodule", "worktree")
_RIVAL_FORMS = {
    ("names", "names"),
    ("subject_only", "max_line"),
    ("subject_only", "requires"),
    ("subject_requires", "subject_requires"),
}


def may_overlap(a: Document, b: Document) -> bool:
    return _reaches(a, b) or _reaches(b, a)


def share_a_command(a: Document, b: Document) -> bool:
    return bool(_commands(a) & _commands(b))


def _commands(lesson: Document) -> set[str]:
    """Of git, each subcommand is a command of its own."""
    names = {"push": "git push", "branch": "git commit"}
    return {names.get(part.kind) or _command(part) for part in parts_of(lesson)} - {""}


def _command(part: Part) -> str:
    program = part.check.get("program", "")
    return " ".join([program, *part.check.get("args", [])[:1]] if program == "git" else [program])


def _reaches(lesson: Document, other: Document) -> bool:
    mine, theirs = parts_of(lesson), parts_of(other)
    return (
        any(_touches(a, b) for a in mine for b in theirs)
        or any(_mentions(lesson, name) for part in theirs for name in _names(part))
        or _choose_rivals(lesson, other)
        # Where a substitute is named, it will do for the required run too.
        or (not other.get("instead") and any(_loses_a_choice(part, theirs) for part in mine))
    )


def _choose_rivals(lesson: Document, other: Document) -> bool:
    """As pnpm and bun are, though neither lesson bans the other's choice."""
    rivals = {rival for name, _ in recommended(lesson) for rival in things()["rivals"].get(name, [])}
    return any(name in rivals for name, _ in recommended(other))


def _touches(a: Part, b: Part) -> bool:
    if (a.field, b.field) in _RIVAL_FORMS or holds(a.without(*_LIMITS), b.without(*_LIMITS)):
        return not _are_independent_demands(a, b)
    if a.kind == "together":
        theirs = b.check.get("change") or (b.kind == "path" and b.field != "read" and [b.value]) or []
        return places.meet(a.check["change"], theirs)
    if a.kind == b.kind == "run":
        return bool(_lines(a) & _lines(b))
    if a.kind == b.kind and a.field in ("matches", "imports") and b.field in TEXTS:
        return bool(occurrences(b.check, text_like(a.value) if a.field == "matches" else f"import {a.value}"))
    if a.kind == b.kind and a.field in ("requires", "subject_requires"):
        return bans_in_message(b, text_like(a.value))
    return False


def _are_independent_demands(a: Part, b: Part) -> bool:
    """A flag required of `git commit` has no bearing on a ban of `git commit --amend`."""
    return "without" in a.check and "without" not in b.check and a.check.get("flags") != b.check.get("flags")


def _lines(part: Part) -> set[str]:
    """Without their options, so that `pytest -x` meets `pytest`."""
    return {line.split(" -")[0] for line in part.check["command"]}


def _loses_a_choice(part: Part, theirs: list[Part]) -> bool:
    return part.kind == "run" and any(is_banned(line, outright(theirs), []) for line in part.check["command"])


def _names(part: Part) -> list[str]:
    """The most telling word for what a ban is about."""
    if part.kind == "command" and "without" not in part.check:
        return _command_names(part.check)
    is_named = part.kind in ("path", "tool") or part.field in ("contains", "imports", "characters")
    return [part.value.strip("*/(")] if is_named and re.search(r"\w", part.value) else []


def _command_names(check: Document) -> list[str]:
    """Words such as `update` and `add` are too common to count alone. `rebase` is not."""
    words = [check.get("program", ""), *check.get("args", [])]
    if "flags" in check:
        return [flag if flag.startswith("--") else " ".join([*words, flag]) for flag in check["flags"]]
    return [words[-1] if words[0] == "git" and words[-1] in _TELLING else " ".join(words)]


def _mentions(lesson: Document, name: str) -> bool:
    word = re.compile(rf"(?<![a-z0-9_-]){re.escape(name)}s?(?![a-z0-9_-])", re.IGNORECASE)
    return bool(word.search(f"{lesson['rule']} {lesson.get('instead', '')}")) and not word.search(str(lesson["checks"]))
