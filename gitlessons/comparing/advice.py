"""What a lesson tells its reader to use."""

import json
import shlex
from collections.abc import Iterator
from functools import lru_cache

from gitlessons.comparing.parts import scope_of
from gitlessons.judge.examples import is_caught
from gitlessons.kinds.shared.words import file_in
from gitlessons.model.content import Content, Example
from gitlessons.wording.compile import Compiled, clauses_in, compile_rule
from gitlessons.wording.grammar.advice import advice_in
from gitlessons.wording.grammar.clause import Clause
from gitlessons.wording.grammar.commands import commands_in, is_only_flags
from gitlessons.wording.grammar.things import tools

_CONDITIONAL = ("fine", "hedge", "unless", "when")
_READ = ("rule", "instead", "checks", "when")


@lru_cache(maxsize=1024)
def as_worded(rule: str) -> Compiled:
    return compile_rule(rule)


def recommended(lesson: Content) -> list[tuple[str, Example]]:
    """Each thing by its name, with an example of using it where the lesson holds."""
    return _recommended(json.dumps({key: lesson.get(key) for key in _READ if key in lesson}))


@lru_cache(maxsize=4096)
def _recommended(as_json: str) -> list[tuple[str, Example]]:
    lesson: Content = json.loads(as_json)
    found = []
    for clause in (*_orders(lesson["rule"]), *_orders(lesson.get("instead", ""))):
        for name, example in _uses(clause, clause.paths or scope_of(lesson)):
            if not is_caught(lesson.get("checks", []), example):
                found.append((name, example))
    return found


def in_place(line: str, patterns: list[str]) -> Example:
    folder = file_in(patterns[0]).rpartition("/")[0] if patterns else ""
    return {"shell": f"cd {shlex.quote(folder)} && {line}" if folder else line}


def _orders(text: str) -> list[Clause]:
    """Only "use X", "run X" and "X only".

    The words "use the npm registry" and "if you run npm" recommend no program.
    """
    if not text:
        return []
    return [
        clause
        for clause in advice_in(clauses_in(text))
        if clause.core.has("use", "run", "only")
        and not clause.core.loose
        and not clause.has(*_CONDITIONAL)
    ]


def _uses(clause: Clause, patterns: list[str]) -> Iterator[tuple[str, Example]]:
    spelled = [token for token in clause.core.things if token.is_spelled]
    for argv in commands_in(spelled):
        is_push_flag = is_only_flags(argv) and "--force-with-lease" in argv
        words = ["git", "push", *argv] if is_push_flag else argv
        yield shlex.join(argv), in_place(shlex.join(words), patterns)
    for token in spelled:
        for name in tools(token):
            yield name, {"tool": name}
        yield token.text, {"write": file_in((patterns or ["src/"])[0]), "content": token.text}
