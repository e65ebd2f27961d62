"""What the person has yet to be told, and which proposals they have been shown."""

import hashlib
import json

from gitlessons.model.lesson import Document
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FILE = "outbox.json"
_MOST = 20


def digest_of(content: Document) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def post(clone: Clone, text: str, offer: Document | None = None, session: str = "") -> None:
    """`offer` is a proposal that a yes may keep. With no `session`, the next one whose turn ends gets it."""
    letter = {"text": text, "session": session, "lesson": offer["id"] if offer else ""}
    with store.editing(clone, _FILE) as data:
        others = [
            each
            for each in data.get("letters", [])
            if not (each == letter or (offer and each["lesson"] == offer["id"]))
        ]
        data["letters"] = [*others, letter][-_MOST:]
        if offer:
            data.setdefault("offered", {})[offer["id"]] = digest_of(offer)


def take(clone: Clone, session: str) -> list[Document]:
    if not any(letter["session"] in ("", session) for letter in store.read(clone, _FILE).get("letters", [])):
        return []
    with store.editing(clone, _FILE) as data:
        mine = [letter for letter in data["letters"] if letter["session"] in ("", session)]
        data["letters"] = [letter for letter in data["letters"] if letter not in mine]
        return mine


def was_offered(clone: Clone, content: Document) -> bool:
    """Exactly as it is now."""
    return bool(store.read(clone, _FILE).get("offered", {}).get(content["id"]) == digest_of(content))


def withdraw(clone: Clone, lesson_id: str) -> None:
    with store.editing(clone, _FILE) as data:
        data.get("offered", {}).pop(lesson_id, None)
        data["letters"] = [each for each in data.get("letters", []) if lesson_id not in each["lesson"] + each["text"]]
