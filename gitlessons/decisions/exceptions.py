"""Which exceptions a lesson is signed to honour."""

import os
import re
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gitlessons.judge.excusing import can_be_excepted, finds_lines
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.model.exceptions import REASON_TO_FILL_IN
from gitlessons.model.lesson import LINE, NO_EXCEPTIONS, ONE_COMMIT, honoured_by
from gitlessons.model.text import listing

if TYPE_CHECKING:  # `show` loads this file, and no workspace
    from gitlessons.decisions.workspace import Item, Workspace

CHOICES = {
    "both": [LINE, ONE_COMMIT],
    LINE: [LINE],
    ONE_COMMIT: [ONE_COMMIT],
    NO_EXCEPTIONS: [NO_EXCEPTIONS],
}
_IN_WORDS = {LINE: "a comment on a line", ONE_COMMIT: "a commit's trailer"}


def with_default(content: Content, signed: Content) -> Content:
    """A new lesson honours both kinds. One that was `signed` before gains none unasked."""
    if "exceptions" in content or not can_be_excepted(content) or can_be_excepted(signed):
        return content
    return with_choice(content, "both")


def with_choice(content: Content, choice: str | None) -> Content:
    if not choice or not can_be_excepted(content):
        return content
    return content | {"exceptions": list(CHOICES[choice])}


def with_authors(content: Content, authors: Sequence[str]) -> Content:
    if not authors or not can_be_excepted(content):
        return content
    every = dict.fromkeys([*content.get("except_authors", []), *authors])
    return content | {"except_authors": list(every)}


def in_words(content: Content) -> str:
    """For a card. Empty for a lesson that no exception could apply to."""
    if not can_be_excepted(content):
        return ""
    takes_comments = finds_lines(content["checks"])
    ways = [_IN_WORDS[kind] for kind in honoured_by(content) if kind != LINE or takes_comments]
    parts = [f"by a person, with {listing(ways)}"] if ways else []
    if authors := content.get("except_authors"):
        parts.append(f"commits by {listing(authors)}")
    return "; ".join(parts) or "none"


def require_effect(workspace: "Workspace", item: "Item", pattern: str) -> None:
    """A pattern that could leave nothing out would be signed as looser, and change nothing."""
    is_file = os.path.lexists(os.path.join(workspace.clone.root, pattern.lstrip("/")))
    if re.search(r":\d+([:-]\d+)?$|#L\d+(-L\d+)?$", pattern) and not is_file:
        raise LessonsError(
            f"{pattern.lstrip('/')} names a line, and --except takes paths",
            f"put this comment above the line: lessons: allow {item.id}: {REASON_TO_FILL_IN}"
            + _first_step(item),
        )
    if pattern.endswith("[bot]") and not is_file:
        author = shlex.quote(pattern.rpartition("/")[2])
        raise LessonsError(
            f"{author} names an author, and --except takes paths",
            f"use: git lessons relax {item.name} --except-author {author}",
        )
    checks = checks_in(item.content.get("checks", []))
    readers = [check for check in checks if check.needs().intersection(needs.OF_FILES)]
    path = pattern.lstrip("/")
    is_plain_file = os.path.isfile(os.path.join(workspace.clone.root, path)) and "/" in pattern
    if not (is_plain_file and checks and readers == checks):
        return
    if not any(each.watches(path) or each.reads(path) or each.protects(path) for each in checks):
        raise LessonsError(
            f"{item.name} does not look at {path}, so that would leave nothing out",
            f"see what it checks with: git lessons show {item.name}",
        )


def _first_step(item: "Item") -> str:
    if LINE in honoured_by(item.content):
        return ""
    return f"\nand let the lesson honour it: git lessons relax {item.name} --exceptions both"
