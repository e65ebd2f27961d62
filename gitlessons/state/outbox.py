"""What the person has yet to be told, and which proposals they have been shown."""

import json

from gitlessons.model.content import Content
from gitlessons.model.lesson import Document
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FILE = "outbox.json"
_MOST = 50


def _digest_of(content: Content) -> str:
    import hashlib  # most hook calls post nothing

    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def post(
    clone: Clone, text: str, session: str = "", about: str = "", offer: Content | None = None
) -> None:
    """With no `session`, the next one whose turn ends gets it. It replaces an unread notice `about` the same lesson.

    `offer` is that lesson, if a yes may keep it.
    """
    notice = {"text": text, "session": session, "about": about, "is_offer": bool(offer)}
    with store.editing(clone, _FILE) as data:
        others = [
            each
            for each in data.get("letters", [])
            if each != notice and not (about and each["about"] == about)
        ]
        data["letters"] = [*others, notice][-_MOST:]
        if offer:
            data.setdefault("offered", {})[about] = _digest_of(offer)


def take(clone: Clone, session: str) -> list[Document]:
    if not any(
        notice["session"] in ("", session) for notice in store.read(clone, _FILE).get("letters", [])
    ):
        return []
    with store.editing(clone, _FILE) as data:
        mine = [notice for notice in data["letters"] if notice["session"] in ("", session)]
        data["letters"] = [notice for notice in data["letters"] if notice not in mine]
        return mine


def release(clone: Clone, session: str) -> None:
    """The session may never end another turn."""
    if store.read(clone, _FILE).get("letters"):
        with store.editing(clone, _FILE) as data:
            data["letters"] = [
                each | {"session": ""} if each["session"] == session else each
                for each in data["letters"]
            ]


def ever_offered(clone: Clone) -> list[str]:
    return list(store.read(clone, _FILE).get("offered", {}))


def was_offered(clone: Clone, content: Content) -> bool:
    """Exactly as it is now."""
    return bool(
        store.read(clone, _FILE).get("offered", {}).get(content["id"]) == _digest_of(content)
    )


def withdraw(clone: Clone, lesson_id: str) -> None:
    with store.editing(clone, _FILE) as data:
        data.get("offered", {}).pop(lesson_id, None)
        data["letters"] = [each for each in data.get("letters", []) if each["about"] != lesson_id]
