"""What the person has yet to be told, and which proposals they have been shown."""

import json

from gitlessons.model.content import Content
from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FILE = "outbox.json"
_NOTICES = "letters"  # their key in that file
_MOST = 50


class Notice(TypedDict):
    text: str
    session: str  # empty if any session may show it
    about: str  # the id of a lesson
    is_offer: bool


def _digest_of(content: Content) -> str:
    import hashlib  # most hook calls post nothing

    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def post(
    clone: Clone, text: str, session: str = "", about: str = "", offer: Content | None = None
) -> None:
    """With no `session`, the next one whose turn ends gets it.

    It replaces an unread notice `about` the same lesson. `offer` is that lesson, if a yes may
    keep it.
    """
    notice = Notice(text=text, session=session, about=about, is_offer=bool(offer))
    with store.editing(clone, _FILE) as data:
        others = [each for each in data.get(_NOTICES, []) if not _replaces(notice, each)]
        data[_NOTICES] = [*others, notice][-_MOST:]
        if offer:
            data.setdefault("offered", {})[about] = _digest_of(offer)


def _replaces(new: Notice, old: Notice) -> bool:
    return new == old or (bool(new["about"]) and new["about"] == old["about"])


def take(clone: Clone, session: str) -> list[Notice]:
    unread = store.read(clone, _FILE).get(_NOTICES, [])
    if not any(notice["session"] in ("", session) for notice in unread):
        return []
    with store.editing(clone, _FILE) as data:
        mine = [notice for notice in data[_NOTICES] if notice["session"] in ("", session)]
        data[_NOTICES] = [notice for notice in data[_NOTICES] if notice not in mine]
        return mine


def release(clone: Clone, session: str) -> None:
    """The session may never end another turn."""
    if store.read(clone, _FILE).get(_NOTICES):
        with store.editing(clone, _FILE) as data:
            for notice in data[_NOTICES]:
                if notice["session"] == session:
                    notice["session"] = ""


def ever_offered(clone: Clone) -> list[str]:
    return list(store.read(clone, _FILE).get("offered", {}))


def was_offered(clone: Clone, content: Content) -> bool:
    """Exactly as it is now."""
    offered = store.read(clone, _FILE).get("offered", {})
    return bool(offered.get(content["id"]) == _digest_of(content))


def withdraw(clone: Clone, lesson_id: str) -> None:
    with store.editing(clone, _FILE) as data:
        data.get("offered", {}).pop(lesson_id, None)
        data[_NOTICES] = [each for each in data.get(_NOTICES, []) if each["about"] != lesson_id]
