"""What a lesson tells its reader to use."""

import json
import shlex
from functools import lru_cache
from typing import TYPE_CHECKING

from gitlessons.comparing.order_words import may_give_an_order
from gitlessons.comparing.parts import scope_of
from gitlessons.judge.examples import is_caught
from gitlessons.kinds.shared.words import file_in
from gitlessons.model.content import Content, Example

if TYPE_CHECKING:
    from gitlessons.wording.compile import Compiled

_READ = ("rule", "instead", "checks", "when")


def recommended(lesson: Content) -> list[tuple[str, Example]]:
    """Each thing by its name, with an example of using it where the lesson holds."""
    if not any(map(may_give_an_order, _texts_of(lesson))):
        return []
    return _recommended(json.dumps({key: lesson.get(key) for key in _READ if key in lesson}))


@lru_cache(maxsize=4096)
def _recommended(as_json: str) -> list[tuple[str, Example]]:
    from gitlessons.comparing.orders import uses_in  # the grammar is slow to load

    lesson: Content = json.loads(as_json)
    found: list[tuple[str, Example]] = []
    for text in filter(may_give_an_order, _texts_of(lesson)):
        found += uses_in(text, scope_of(lesson))
    return [use for use in found if not is_caught(lesson.get("checks", []), use[1])]


def _texts_of(lesson: Content) -> tuple[str, str]:
    return lesson["rule"], lesson.get("instead", "")


@lru_cache(maxsize=1024)
def as_worded(rule: str) -> "Compiled":
    from gitlessons.wording.compile import compile_rule

    return compile_rule(rule)


def in_place(line: str, patterns: list[str]) -> Example:
    folder = file_in(patterns[0]).rpartition("/")[0] if patterns else ""
    return {"shell": f"cd {shlex.quote(folder)} && {line}" if folder else line}
