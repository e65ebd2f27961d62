"""The lessons that a person kept with a yes in chat.

They bind this clone, as they were shown, until a decision.
"""

from gitlessons.model.content import Content
from gitlessons.state import store
from gitlessons.state.clone import Clone

FILE = "kept.json"


def every(clone: Clone) -> dict[str, Content]:
    return store.read(clone, FILE)


def keep(clone: Clone, content: Content) -> None:
    with store.editing(clone, FILE) as data:
        data[content["id"]] = content


def drop(clone: Clone, lesson_id: str) -> None:
    if lesson_id in every(clone):
        with store.editing(clone, FILE) as data:
            data.pop(lesson_id, None)
