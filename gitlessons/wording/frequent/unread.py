"""What is left of a sentence while a reader takes it apart, and the phrases that readers share."""

import re

from gitlessons.wording.lexicon import known

NEVER = (
    r"(?:(?:you|agents|we) )?"
    r"(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should) n(?:ot|ever)|avoid)"
)
RATHER_THAN = rf"(?i)\b(?:{NEVER}|not|instead of|rather than)\b"
AND = r"(?:,? (?:or|and|and/or|nor) |[,;] | ?/ ?)"
SPAN = r"`[^`]+`"
SPANS = rf"{SPAN}(?:{AND}{SPAN})*"
BY_HAND = r"(?:directly|manually|by hand)"
LIMIT = (
    r"\b(?:if|when|whenever|where|while|unless|except|only|optional\w*|not|but|or|for|on|"
    r"either|one|nothing|relevant|affected|appropriate|applicable|needed|recommended)\b"
)
ASIDE = rf"\((?:(?!{LIMIT})[^()`])*\)"  # one that sets no limit


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_a_command(name: str) -> bool:
    """A single word could as well name a function or a file."""
    program, _, arguments = name.partition(" ")
    is_a_script = re.match(r"\./|(?:[\w.]+/)*(?:bin|scripts?|ci)/[\w./-]*\w$|\S+\.sh$", program)
    is_a_call = arguments and re.fullmatch(r"[a-z][\w-]*", program)
    return bool(is_a_script or is_a_call) or program in known("programs")


def names_in(text: str) -> list[str]:
    return text.split("`")[1::2]


def spelled(names: list[str], joiner: str = "or") -> str:
    return f" {joiner} ".join(f"`{name}`" for name in names)


class Unread:
    def __init__(self, text: str) -> None:
        self._text = text

    def take(self, pattern: str) -> list[str]:
        """Each match, or its group if the pattern has one. No match ends inside a word."""
        whole = re.compile(rf"(?:{pattern})(?!(?<=\w)[\w-])", re.IGNORECASE)
        found = whole.findall(self._text)
        self._text = whole.sub(" ", self._text)
        return found

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text, re.IGNORECASE))

    def is_only(self, idle: frozenset[str]) -> bool:
        """Whether all that is left is `idle` words, which take nothing from the rule."""
        return idle.issuperset(re.findall(rf"{SPAN}|[^\W_][\w'-]*", self._text.lower()))
