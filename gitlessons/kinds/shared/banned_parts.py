"""What the kinds that ban text have in common, besides finding it."""

from collections.abc import Iterator

from gitlessons.kinds.part import Part, has_every_place, has_no_other_place, is_left_out
from gitlessons.kinds.shared import schema
from gitlessons.kinds.shared.banned import BannedText, occurrences
from gitlessons.kinds.shared.patterns import text_like
from gitlessons.kinds.shared.words import bare_name, in_code
from gitlessons.model.text import listing
from gitlessons.startup.on_use import re

TEXTS = ("contains", "matches", "characters", "imports")
# A pattern that starts with a whole word, as \bprint\( does.
_FIRST_WORD = r"(?:\(\?i\))?(?:\^|\\b)([A-Za-z0-9_]+)(?:\\[b(.]|[ :$])(?![*?{])"
# For each class of characters: its name in words, and a sample.
_CHARACTERS = {
    "emoji": ("emoji", "Done \u2705"),
    "non-ascii": ("characters outside ASCII", "caf\xe9"),
    "chinese": ("Chinese characters", "\u5b8c\u6210"),
    "tab": ("tabs", "\tx"),
    "trailing-space": ("spaces at the end of a line", "x "),
}
_NEAR_CHARACTERS = "Done (see step 2) -> next"


def banned_schema() -> dict[str, schema.Schema]:
    whole_words = (
        "Literal text. Where it starts or ends with a letter or digit, it must be a whole word."
    )
    return {
        "contains": schema.field("texts", whole_words),
        "matches": schema.field("patterns", "RE2 patterns, tried on each line."),
        "characters": schema.field("characters"),
        "ignore_case": schema.switch(),
    }


def banned_in_words(fields: BannedText) -> str:
    banned = [
        *in_code(fields.get("contains", [])),
        *(f"text like /{pattern}/" for pattern in fields.get("matches", [])),
        *(_CHARACTERS[name][0] for name in fields.get("characters", [])),
        *(f"an import of {module}" for module in fields.get("imports", [])),
    ]
    if not banned:
        return ""
    any_case = " (in any case)" if fields.get("ignore_case") else ""
    bare = " (not after a dot)" if fields.get("bare") else ""
    return listing(banned) + any_case + bare


def banned_samples(fields: BannedText) -> Iterator[str]:
    """One sample of what is banned, then text that comes close."""
    for text in fields.get("contains", [])[:1]:
        yield from (text, _near_miss(text))
    yield from map(text_like, fields.get("matches", [])[:1])
    for module in fields.get("imports", [])[:1]:
        yield from (f'import x from "{module}"', f"import {module}", f'label = "no {module} here"')
    for name in fields.get("characters", [])[:1]:
        yield from (_CHARACTERS[name][1], _NEAR_CHARACTERS)


def _near_miss(text: str) -> str:
    if text[-1].isalnum():
        return f"{text}_count"
    return f"my_{text}" if text[0].isalnum() else "-"


class BannedTextPart(Part):
    fields: BannedText
    split_by: tuple[str, ...] = TEXTS
    limits = {"bare": is_left_out, "in": has_every_place, "except": has_no_other_place}

    def covers_value(self, narrow: Part) -> bool:
        """A ban on `console` also catches `console.log`."""
        if self.value == narrow.value:
            return True
        return self.field == "contains" and "bare" not in self.fields and self.finds(narrow.value)

    def lets_no_more_through(self, key: str, narrow: Part) -> bool:
        if key == "ignore_case":
            return key in self.fields
        return super().lets_no_more_through(key, narrow)

    def holds_value(self, narrow: Part) -> bool:
        if self._is_of_kind(narrow) and narrow.field == "contains" and self.field in TEXTS:
            return self.finds(narrow.value)
        return super().holds_value(narrow)

    def overlaps(self, other: Part) -> bool:
        if not (isinstance(other, BannedTextPart) and self._is_of_kind(other)):
            return False
        if self.field == "matches":
            return other.finds(text_like(self.value))
        return self.field == "imports" and other.finds(f"import {self.value}")

    @property
    def clues(self) -> list[str]:
        return [self.example_clue]

    @property
    def example_clue(self) -> str:
        if self.field == "matches" and "|" not in self.value:
            first_word = re.match(_FIRST_WORD, self.value)
            return first_word[1] if first_word else ""
        return self.value if self.field in ("contains", "imports") else ""

    @property
    def sample_text(self) -> str:
        if self.field == "matches":
            return text_like(self.value)
        return "import" if self.field == "imports" else ""

    def telling_words(self) -> list[str]:
        return bare_name(self.value) if self.field in ("contains", "imports", "characters") else []

    def finds(self, text: str) -> bool:
        return self.field in TEXTS and bool(occurrences(self.fields, text))

    def _is_of_kind(self, other: Part) -> bool:
        is_same_way = ("removing" in other.fields) == ("removing" in self.fields)
        return type(other) is type(self) and is_same_way

    def is_like(self, other: Part) -> bool:
        return self._is_of_kind(other) and super().is_like(other)
