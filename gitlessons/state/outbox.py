"""What the person has yet to be told, and which proposals they have been shown."""

from gitlessons.model.content import Content
from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FILE = "outbox.json"
_NOTICES = "letters"  # their key in that file
_MOST = 50
_ROOM = 9000  # characters at one time, since a host may cut a longer notice short


class _Letter(TypedDict):
    text: str
    session: str  # empty if any session may show it
    about: str  # the id of a lesson
    is_offer: bool


class Notice(_Letter, total=False):
    digest: str  # of the lesson on offer
    needs_name: bool  # a plain yes does not keep it


def _digest_of(content: Content) -> str:
    import hashlib  # most hook calls post nothing
    import json

    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def post(clone: Clone, text: str, session: str = "", about: str = "") -> None:
    """With no `session`, the next one whose turn ends gets it.

    It replaces an unread notice `about` the same lesson.
    """
    _add(clone, Notice(text=text, session=session, about=about, is_offer=False))


def post_offer(clone: Clone, text: str, session: str, content: Content, needs_name: bool) -> None:
    """Once `text` has been shown, a yes may keep this lesson."""
    notice = Notice(text=text, session=session, about=content["id"], is_offer=True)
    notice["digest"], notice["needs_name"] = _digest_of(content), needs_name
    _add(clone, notice)


def _add(clone: Clone, notice: Notice) -> None:
    with store.editing(clone, _FILE) as data:
        others = [each for each in data.get(_NOTICES, []) if not _replaces(notice, each)]
        data[_NOTICES] = [*others, notice][-_MOST:]


def _replaces(new: Notice, old: Notice) -> bool:
    return new == old or (bool(new["about"]) and new["about"] == old["about"])


def take(clone: Clone, session: str) -> list[Notice]:
    """To be shown now. What the host would cut off waits for the next turn."""
    if not _for_session(store.read(clone, _FILE).get(_NOTICES, []), session):
        return []
    with store.editing(clone, _FILE) as data:
        taken = _that_fit(_for_session(data[_NOTICES], session))
        data[_NOTICES] = [notice for notice in data[_NOTICES] if notice not in taken]
        shown = {notice["about"]: notice["digest"] for notice in taken if "digest" in notice}
        data["offered"] = data.get("offered", {}) | shown
        return taken


def _for_session(notices: list[Notice], session: str) -> list[Notice]:
    return [notice for notice in notices if notice["session"] in ("", session)]


def _that_fit(notices: list[Notice]) -> list[Notice]:
    length = 0
    for at, notice in enumerate(notices):
        length += len(notice["text"])
        if at and length > _ROOM:
            return notices[:at]
    return notices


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
