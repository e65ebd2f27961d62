"""Lessons whose checks the person stands by, though they would have held merged work."""

import json

from gitlessons.model.content import Content
from gitlessons.model.digest import digest
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FILE = "dismissed.json"


def add(clone: Clone, lessons: list[Content]) -> None:
    with store.editing(clone, _FILE) as data:
        data.update({lesson["id"]: _digest_of_checks(lesson) for lesson in lessons})


def has(clone: Clone, lesson: Content) -> bool:
    """Only while it has the checks that the person saw."""
    return store.read(clone, _FILE).get(lesson["id"]) == _digest_of_checks(lesson)


def _digest_of_checks(lesson: Content) -> str:
    return digest(json.dumps(lesson["checks"], sort_keys=True).encode())
