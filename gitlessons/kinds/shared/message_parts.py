"""The fields of a `message` check, and how two such checks compare."""

from collections.abc import Iterator

from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared.banned import BannedText, search
from gitlessons.kinds.shared.banned_parts import TEXTS, BannedTextPart
from gitlessons.kinds.shared.patterns import text_like
from gitlessons.startup.on_use import re

COMMITS, PULL_REQUESTS = "commits", "pull-requests"
BANS = (*TEXTS, "ai_attribution")
FORMS = ("requires", "subject_requires", "subject_bans", "max_subject", "max_line", "subject_only")
FORMS_OF_REQUESTS = ("requires", "subject_requires", "subject_bans", "max_subject")
_OF_SUBJECTS = ("subject_requires", "subject_bans")
_RIVAL_FORMS = {
    ("subject_only", "max_line"),
    ("subject_only", "requires"),
    ("subject_requires", "subject_requires"),
}


class Fields(BannedText, total=False):
    requires: list[str]
    subject_requires: str
    subject_bans: str
    max_subject: int
    max_line: int
    subject_only: bool
    ai_attribution: bool
    banned_in: list[str]
    form_in: list[str]


def places(fields: Fields) -> list[str]:
    """Where its bans hold."""
    return fields.get("banned_in", [COMMITS])


def form_places(fields: Fields) -> list[str]:
    return fields.get("form_in", [COMMITS])


class MessagePart(BannedTextPart):
    fields: Fields
    split_by = (*BANS, *FORMS)

    def __init__(self, check: Check, field: str) -> None:
        super().__init__(check, field)
        self.is_ban = field in BANS

    def covers_value(self, narrow: Part) -> bool:
        if self.field in ("max_subject", "max_line"):
            return bool(self.value <= narrow.value)
        return super().covers_value(narrow)

    def holds_value(self, narrow: Part) -> bool:
        is_elsewhere = isinstance(narrow, MessagePart) and not narrow._places <= self._places
        return super().holds_value(narrow) and (self.is_ban or not is_elsewhere)

    def lets_no_more_through(self, key: str, narrow: Part) -> bool:
        if key in ("banned_in", "form_in") and isinstance(narrow, MessagePart):
            return narrow._places <= self._places
        if key == "ignore_case" and self._is_demand:  # of something required, it lets more through
            return key in narrow.fields
        return super().lets_no_more_through(key, narrow)

    def overlaps(self, other: Part) -> bool:
        if not isinstance(other, MessagePart):
            return False
        if not (self.is_ban and other.is_ban) and self._places.isdisjoint(other._places):
            return False
        if (self.field, other.field) in _RIVAL_FORMS:
            return True
        return other.finds(text_like(self.value)) if self._is_demand else super().overlaps(other)

    def finds(self, text: str) -> bool:
        if self.field == "ai_attribution":
            return self.check.catches({"message": text})
        return super().finds(text)

    def demand_ruled_out_by(self, bans: list[Part]) -> str:
        own = [ban for ban in bans if isinstance(ban, MessagePart) and ban._places & self._places]
        if self.field in _OF_SUBJECTS and (subject := self._subject_ruled_out_by(own)):
            return subject
        return self._text_ruled_out_by(own) if self._is_demand else ""

    @property
    def makes_demands(self) -> bool:
        return self._is_demand or self.field in _OF_SUBJECTS

    @property
    def _places(self) -> set[str]:
        return set(places(self.fields) if self.is_ban else form_places(self.fields))

    @property
    def _is_demand(self) -> bool:
        return self.field in ("requires", "subject_requires")

    def _subject_ruled_out_by(self, bans: list["MessagePart"]) -> str:
        mine = self._subjects_passing()
        for other in bans:
            if other.field not in _OF_SUBJECTS:
                continue
            theirs = other._subjects_passing()
            if self.value == other.value and (self.field, other.field) == _OF_SUBJECTS:
                return f"a commit subject like /{self.value}/"
            if len(mine) > 2 and len(theirs) > 2 and set(mine).isdisjoint(theirs):
                return f"a commit subject such as `{mine[0]}`"
        return ""

    def _subjects_passing(self) -> list[str]:
        return [
            subject
            for subject in _usual_subjects()
            if self._has_match_in(subject) == self._is_demand
        ]

    def _text_ruled_out_by(self, bans: list["MessagePart"]) -> str:
        """A sample stands for a pattern only if that leaves no choice, or the ban has its shape."""
        sample = text_like(self.value)
        if not self._has_match_in(sample):
            return ""
        is_literal = not re.search(r"[|[]|\\[dwpS]", self.value)
        for ban in bans:
            if not ban.finds(sample):
                continue
            is_alike = ban.field == "matches" and self._has_match_in(text_like(ban.value))
            if is_literal or ban.value == self.value or (is_alike and "|" not in self.value):
                return f"text like /{self.value}/ in a commit message"
        return ""

    def _has_match_in(self, text: str) -> bool:
        return search(self.fields, self.value, text) is not None


def _usual_subjects() -> Iterator[str]:
    for prefix in ("", "feat: ", "fix(cart): ", "docs: ", "chore: "):
        for words in ("Add totals", "add totals", "Round the price"):
            yield from (f"{prefix}{words}", f"{prefix}{words}.")
