"""A check cut into parts that each say one thing, which is how checks are compared.

The defaults claim nothing: every change to such a check is looser, and it conflicts with no other.
"""

from collections.abc import Callable, Mapping

from gitlessons.kinds.shared.words import without_wildcards
from gitlessons.model import globs
from gitlessons.model.record import Any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    from gitlessons.kinds.check import Check

# Whether one value of a field lets no more through than another. None stands for a field that is
# left out.
Limit = Callable[[Any, Any], bool]


def is_left_out(mine: object, theirs: object) -> bool:
    return mine is None


def has_no_more(mine: list[str] | None, theirs: list[str] | None) -> bool:
    return set(mine or []) <= set(theirs or [])


def has_every_choice(mine: list[str] | None, theirs: list[str] | None) -> bool:
    return mine is None or (theirs is not None and set(theirs) <= set(mine))


def has_every_place(mine: list[str] | None, theirs: list[str] | None) -> bool:
    return mine is None or globs.includes(mine, theirs or ["*"])


def has_no_other_place(mine: list[str] | None, theirs: list[str] | None) -> bool:
    return globs.includes(theirs or [], mine or [])


class Part:
    # Each value of these fields makes a part. With none, the check is one part.
    split_by: tuple[str, ...] = ()
    unsplit_lists: tuple[str, ...] = ()  # those of them whose list is one value
    defaults: Mapping[str, object] = {}
    limits: Mapping[str, Limit] = {}  # a change to any other field is looser
    judges = ""  # the form of example that it bans outright: shell, write or tool
    is_ban = True  # one action can break it, and not only in passing

    def __init__(self, check: "Check", field: str) -> None:
        self.check, self.fields, self.field = check, check.fields, field

    @classmethod
    def split(cls, check: "Check") -> list["Part"]:
        given = {key: value for key, value in check.fields.items() if value is not False}
        fields = {**cls.defaults, **given}
        if not cls.split_by:
            return [cls(type(check)(fields), "")]
        rest = {key: value for key, value in fields.items() if key not in cls.split_by}
        parts: list[Part] = []
        for field in cls.split_by:
            if field not in fields:
                continue
            for value in cls._values(field, fields[field]):
                parts.append(cls(type(check)(rest | {field: value}), field))
        return parts

    @classmethod
    def _values(cls, field: str, value: object) -> list[object]:
        if isinstance(value, list) and field not in cls.unsplit_lists:
            return [[item] for item in value]
        return [value]

    @property
    def value(self) -> Any:
        value = self.fields.get(self.field)
        if isinstance(value, list) and self.field not in self.unsplit_lists:
            return value[0]
        return value

    def without(self, *fields: str) -> "Self":
        return type(self)(self.check.changed({field: [] for field in fields}), self.field)

    def is_like(self, other: "Part") -> bool:
        return type(other.check) is type(self.check) and other.field == self.field

    # What makes a check looser. It must be sure, since anyone may tighten.

    def covers(self, narrow: "Part") -> bool:
        """Whether it surely catches all that `narrow` does."""
        if not (self.is_like(narrow) and self.covers_value(narrow)):
            return False
        others = (self.fields.keys() | narrow.fields.keys()) - {self.field}
        return all(self.lets_no_more_through(key, narrow) for key in others)

    def covers_value(self, narrow: "Part") -> bool:
        return bool(self.value == narrow.value)

    def lets_no_more_through(self, key: str, narrow: "Part") -> bool:
        mine, theirs = self.fields.get(key), narrow.fields.get(key)
        return mine == theirs or (key in self.limits and self.limits[key](mine, theirs))

    # What `comparing` asks, to find repeats and conflicts.

    def holds_value(self, narrow: "Part") -> bool:
        """As `covers_value`, but leaving aside differences that nobody means, such as case."""
        return self.is_like(narrow) and bool(self.value == narrow.value)

    def overlaps(self, other: "Part") -> bool:
        """Whether the two may be about one thing, though neither holds the other."""
        return False

    @property
    def clues(self) -> list[str]:
        """A part of its kind that it holds or overlaps has all words of one of these.

        No other is compared with it. An empty text claims nothing.
        """
        return [without_wildcards(self.value) if isinstance(self.value, str) else ""]

    @property
    def example_clue(self) -> str:
        """An example that it catches has all these words."""
        return ""

    @property
    def sample_text(self) -> str:
        """What `overlaps` tries on other parts, where that is not in its fields."""
        return ""

    def demand_ruled_out_by(self, bans: list["Part"]) -> str:
        """In words, what it requires and one of `bans`, of its own kind, forbids."""
        return ""

    @property
    def makes_demands(self) -> bool:
        """Whether `demand_ruled_out_by` can find anything."""
        return False

    def telling_words(self) -> list[str]:
        """By which another rule would mention what it bans."""
        return []

    @property
    def command_name(self) -> str:
        """The program that it is about. Of git, each subcommand is a command of its own."""
        return ""

    @property
    def line(self) -> str:
        """A command line that it bans."""
        return ""

    @property
    def whole_command(self) -> str:
        """The command that it bans with no limit at all."""
        return ""

    @property
    def cause(self) -> str:
        """The command without which it cannot be broken."""
        return ""

    @property
    def ways_to_run(self) -> list[str]:
        """The forms of `line` that it lets through."""
        return []

    @property
    def lines_to_run(self) -> list[str]:
        """One of these must run."""
        return []

    @property
    def files_to_change(self) -> list[str]:
        """One of these must change."""
        return []

    @property
    def files_to_leave(self) -> list[str]:
        return []

    @property
    def place_field(self) -> str:
        """The field that its exceptions are taken out of."""
        return ""
