"""The `message` check: what a commit message must, and must not, have."""

import re
from collections.abc import Callable, Iterator, Sequence

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared import schema
from gitlessons.kinds.shared.banned import BannedText, occurrences, search
from gitlessons.kinds.shared.banned_parts import (
    TEXTS,
    BannedTextPart,
    banned_in_words,
    banned_samples,
    banned_schema,
)
from gitlessons.kinds.shared.patterns import text_like
from gitlessons.model import gates
from gitlessons.model.actions import Message
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject

_WRITTEN_BY_GIT = (
    r"Merge (?:(?:remote-tracking )?(?:branch|tag|commit)e?s? '"
    r"|pull request #|[0-9a-f]{7,} into |\S+://|\S+:\S)"
    r'|Revert "|Reapply "|(?:fixup|squash|amend)! '
)


_SUBJECT = "Fix the total"
_FORMS = ("requires", "subject_requires", "subject_bans", "max_subject", "max_line", "subject_only")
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


class MessagePart(BannedTextPart):
    fields: Fields
    split_by = (*TEXTS, *_FORMS)

    def __init__(self, check: Check, field: str) -> None:
        super().__init__(check, field)
        self.is_ban = field in TEXTS

    def covers_value(self, narrow: Part) -> bool:
        if self.field in ("max_subject", "max_line"):
            return bool(self.value <= narrow.value)
        return super().covers_value(narrow)

    def lets_no_more_through(self, key: str, narrow: Part) -> bool:
        if key == "ignore_case" and self._is_demand:  # of something required, it lets more through
            return key in narrow.fields
        return super().lets_no_more_through(key, narrow)

    def overlaps(self, other: Part) -> bool:
        if not isinstance(other, MessagePart):
            return False
        if (self.field, other.field) in _RIVAL_FORMS:
            return True
        return other.finds(text_like(self.value)) if self._is_demand else super().overlaps(other)

    def demand_ruled_out_by(self, bans: list[Part]) -> str:
        own = [ban for ban in bans if isinstance(ban, MessagePart)]
        if self.field in _OF_SUBJECTS and (subject := self._subject_ruled_out_by(own)):
            return subject
        return self._text_ruled_out_by(own) if self._is_demand else ""

    def demanded_samples(self) -> list[Example]:
        return [{"message": "Example"}] if self._is_demand or self.field in _OF_SUBJECTS else []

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


class MessageCheck(Check):
    fields: Fields
    summary = "A commit message's text or form"
    replayed_on = ("commit", "command")
    part_class = MessagePart

    @staticmethod
    def schema() -> schema.Schema:
        properties = banned_schema() | {
            "requires": schema.field("patterns", "Each must match some line."),
            "subject_requires": schema.field("pattern"),
            "subject_bans": schema.field("pattern"),
            "max_subject": schema.number("In characters."),
            "max_line": schema.number("In characters, for the body."),
            "subject_only": schema.switch("No body, apart from trailers."),
        }
        return schema.fields(properties, one_of=["contains", "matches", "characters", *_FORMS])

    @staticmethod
    def forms() -> list[Fields]:
        return [{"contains": ["WIP"]}]

    def gates(self) -> Sequence[str]:
        return gates.GATES

    def needs(self) -> set[str]:
        return {needs.MESSAGES}

    def triggers(self) -> list[str]:
        return ["Message"]

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if isinstance(action, Message):
                yield from self._matches(action)

    def _matches(self, message: Message) -> Iterator[Match]:
        where = "the commit message"
        if message.commit:
            where = f"the message of commit {message.commit[:10]}"
        lines = message.text.rstrip().split("\n")
        for line in lines:
            if found := occurrences(self.fields, self._without_file_names(line)):
                yield Match(
                    f"puts `{found[0]}` in {where}", _subject_for(line), "Reword the message."
                )
        # The commit-msg hook sees the whole of a message that is only partly known here.
        if message.partial or not lines[0] or re.match(_WRITTEN_BY_GIT, lines[0]):
            return
        for what, instead in (*self._subject_faults(lines[0].strip()), *self._body_faults(lines)):
            yield Match(f"{what} {where}", _subject_for(lines[0]), instead)

    def _without_file_names(self, line: str) -> str:
        """A commit that changes README.md has to say so, which is no use of the word readme."""
        has_only_texts = self.fields.keys() <= {"contains", "ignore_case"}
        if has_only_texts and all(map(str.isalpha, self.fields["contains"])):
            return re.sub(r"(?i)\b\w{1,40}\.md\b|\.\w{1,40}/", " ", line)
        return line

    def _subject_faults(self, subject: str) -> Iterator[tuple[str, str]]:
        fields = self.fields
        if len(subject) > fields.get("max_subject", len(subject)):
            yield (
                f"has a subject of {len(subject)} characters in",
                f"Shorten it to {fields['max_subject']}.",
            )
        required, banned = fields.get("subject_requires"), fields.get("subject_bans")
        if required is not None and search(fields, required, subject) is None:
            yield "has a subject of another form in", f"Write one that matches /{required}/."
        if banned is not None and (found := search(fields, banned, subject)) is not None:
            yield f"puts `{found}` in the subject of", "Reword the subject."

    def _body_faults(self, lines: list[str]) -> Iterator[tuple[str, str]]:
        fields = self.fields
        for pattern in fields.get("requires", []):
            if all(search(fields, pattern, line) is None for line in lines):
                yield f"has nothing like /{pattern}/ in", "Add that to the message."
        # Trailers are no part of the body, and an address cannot be wrapped.
        body = [line for line in lines[1:] if line.strip() and "-by: " not in line.lower()]
        prose = [line for line in body if " " in line.strip() and "://" not in line]
        longest = max(map(len, prose), default=0)
        if longest > fields.get("max_line", longest):
            yield (
                f"has a line of {longest} characters in",
                f"Wrap the body at {fields['max_line']}.",
            )
        if fields.get("subject_only") and body:
            yield "has a body in", "Write a subject line only."

    def describe(self) -> str:
        return "; ".join(self._phrases())

    def _phrases(self) -> Iterator[str]:
        fields = self.fields
        if banned := banned_in_words(fields):
            yield f"{banned} in a commit message"
        for pattern in fields.get("requires", []):
            yield f"a commit message with nothing like /{pattern}/"
        if "max_subject" in fields:
            yield f"a commit subject of more than {fields['max_subject']} characters"
        if "subject_requires" in fields:
            yield f"a commit subject that does not match /{fields['subject_requires']}/"
        if "subject_bans" in fields:
            yield f"a commit subject that matches /{fields['subject_bans']}/"
        if "max_line" in fields:
            yield f"a line of more than {fields['max_line']} characters in a commit's body"
        if fields.get("subject_only"):
            yield "a commit message with a body"

    def samples(self) -> Iterator[Example]:
        subject = self._fine_subject()
        needed = "".join(
            f"\n\n{text_like(pattern)} x" for pattern in self.fields.get("requires", [])
        )
        for text in (subject, *self._faulty_messages(subject)):
            yield {"message": text + needed}
        yield {"message": _SUBJECT}

    def _fine_subject(self) -> str:
        subject = _SUBJECT
        if "subject_requires" in self.fields:
            subject = f"{text_like(self.fields['subject_requires'])} total".replace(": x", ":")
        bans_capitals = "Lu" in self.fields.get("subject_bans", "")
        return subject.lower() if bans_capitals else subject

    def _faulty_messages(self, subject: str) -> Iterator[str]:
        fields = self.fields
        for text in banned_samples(fields):
            yield f"{subject}\n\n{text}"
        if "subject_bans" in fields:
            banned = text_like(fields["subject_bans"])
            yield from (f"{banned} total", f"{subject}{banned}")
        if "max_subject" in fields:
            yield f"{subject}{' and more' * 250}"[: fields["max_subject"]] + "!"
        if "max_line" in fields or fields.get("subject_only"):
            body = ("Why it was wrong. " * 100)[: fields.get("max_line", 16)]
            yield f"{subject}\n\n{body}!"

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"message": text}


def _subject_for(line: str) -> Subject:
    return Subject("message", line.strip(), is_change=True)


def _usual_subjects() -> Iterator[str]:
    for prefix in ("", "feat: ", "fix(cart): ", "docs: ", "chore: "):
        for words in ("Add totals", "add totals", "Round the price"):
            yield from (f"{prefix}{words}", f"{prefix}{words}.")


KIND = MessageCheck
