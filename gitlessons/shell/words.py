"""Reading one shell word: quotes, escapes and expansions."""

from gitlessons.shell.syntax import (
    Computed,
    Group,
    Parameter,
    Part,
    ShellError,
    Substitution,
    Text,
    Word,
)
from gitlessons.startup.on_use import re

MAX_DEPTH = 60
MAX_PARTS = 100_000  # of words: runs of text, quotations and expansions

# Where a run of plain text ends: in a bare word, and between each kind of brackets or quotes.
_ENDS_BARE = frozenset(" \t\n;&|<>()'\"\\$`")
_ENDS_BRACKETED = frozenset("'\"\\$`(){}")
_ENDS_QUOTED = {'"': frozenset('"\\$`'), "": frozenset("\\$`")}  # where brackets are only text
_NAME = r"(?a)[A-Za-z_]\w*|[0-9@*#?$!-]"
_BRACED = r"(?a)([#!]?(?:\w+|[@*#?$!-])?)(?:\[[@*]\])?(:?[-=?+]|##?|%%?)?"
_ESCAPES = {
    "n": "\n",
    "t": "\t",
    "r": "\r",
    "a": "\a",
    "b": "\b",
    "e": "\x1b",
    "f": "\f",
    "v": "\v",
}


def unescape(text: str) -> str:
    """Resolve backslash escapes as $'...' and printf do."""

    def resolve(found: re.Match[str]) -> str:
        code = found[1]
        if len(code) > 1 and code[0] in "xuU":
            return chr(min(int(code[1:], 16), 0x10FFFF))
        if code[0] in "01234567":
            return chr(int(code, 8))
        return _ESCAPES.get(code, code if code in "\\'\"" else found[0])

    return re.sub(
        r"(?s)\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}|[0-7]{1,3}|.)", resolve, text
    )


class WordReader:
    """A cursor over a script.

    Words hold commands and commands hold words, so the parser extends this.
    """

    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self._parts = 0
        # Without this, nested (( that are not arithmetic take exponential time.
        self._tried: set[int] = set()

    def commands(self, *closers: str) -> Group:
        raise NotImplementedError

    def sees(self, *starts: str) -> bool:
        return self.text.startswith(starts, self.at)

    def take(self, start: str) -> bool:
        seen = self.sees(start)
        self.at += len(start) if seen else 0
        return seen

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def text_before(self, ends: frozenset[str]) -> str:
        text, start = self.text, self.at
        end = start
        while end < len(text) and text[end] not in ends:
            end += 1
        self.at = end
        return text[start:end]

    def expect(self, closer: str) -> None:
        if not self.take(closer):
            raise self.error(f"expected {closer}")

    def error(self, problem: str) -> ShellError:
        line = self.text.count("\n", 0, self.at) + 1
        return ShellError(f"{problem} on line {line}")

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ShellError(f"it is nested more than {MAX_DEPTH} deep")

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise ShellError(f"its words have more than {MAX_PARTS:,} parts")

    def word(self) -> Word:
        """The word at the cursor; empty if an operator or a blank is there."""
        parts: Word = []
        while True:
            self._count_part()
            if text := self.text_before(_ENDS_BARE):
                parts.append(Text(text, False))
            elif self.take("<(") or self.take(">("):
                parts.append(Computed([self._substitution(quoted=True)]))
            elif self.sees("(") and parts and self.text[self.at - 1] in "?*+@!":
                parts.append(Computed(self.parenthesised()))  # an extended glob
            elif self.sees("'", '"', "\\", "$", "`"):
                parts += self._quotation()
            else:
                return parts

    def _quotation(self) -> Word:
        if self.take("'"):
            return [Text(self._single_quoted(), True)]
        if self.take("$'"):
            return [Text(unescape(self._raw(r"(?s)((?:[^'\\]|\\.)*+)'", "'")), True)]
        if self.take('"') or self.take('$"'):
            return [Text("", True), *self.interpolated('"')]
        if self.take("\\\n"):
            return []
        if self.take("\\"):
            self.at += 1
            return [Text(self.text[self.at - 1 : self.at], True)]
        return [self._expansion(quoted=False)]

    def _single_quoted(self) -> str:
        start, end = self.at, self.text.find("'", self.at)
        if end < 0:
            raise self.error("expected '")
        self.at = end + 1
        return self.text[start:end]

    def _raw(self, pattern: str, closer: str) -> str:
        if found := self.match(re.compile(pattern)):
            return found[1]
        raise self.error(f"expected {closer}")

    def interpolated(self, closer: str, quoted: bool = True) -> Word:
        """Text with expansions up to `closer`, or with "" to the end, as in a here-document."""
        self.descend()
        parts: Word = []
        while not (closer and self.take(closer)):
            if self.at >= len(self.text):
                if closer:
                    raise self.error(f"expected {closer}")
                break
            parts += self._interpolated_part(closer, quoted)
        self.depth -= 1
        return parts

    def _interpolated_part(self, closer: str, quoted: bool) -> Word:
        self._count_part()
        if text := self.text_before(_ENDS_QUOTED.get(closer, _ENDS_BRACKETED)):
            return [Text(text, quoted)]
        if closer in ("}", ")") and (self.sees('"') or (self.sees("'") and not quoted)):
            return self._quotation()
        if closer == ")" and self.sees("("):
            return self.parenthesised()
        if self.sees("$", "`"):
            return [self._expansion(quoted)]
        if self.take("\\\n"):
            return []
        if self.sees("\\$", "\\`", "\\\\") or (closer and self.sees("\\" + closer, '\\"')):
            self.at += 1
        self.at += 1
        return [Text(self.text[self.at - 1], True)]

    def parenthesised(self) -> Word:
        self.expect("(")
        return self.interpolated(")")

    def arithmetic(self) -> Word | None:
        """The inside of (( )), or None where the text is really two nested subshells."""
        start = self.at
        if start not in self._tried and self.take("(("):
            inner = self.interpolated(")")
            if self.take(")"):
                return inner
            self._tried.add(start)
        self.at = start
        return None

    def _expansion(self, quoted: bool) -> Part:
        if self.take("`"):
            script = re.sub(r"\\([$`\\])", r"\1", self._raw(r"(?s)((?:[^`\\]|\\.)*+)`", "`"))
            return Substitution(type(self)(script, self.depth + 1).commands(), quoted)
        self.expect("$")
        if (inner := self.arithmetic()) is not None:
            return Computed(inner)
        if self.take("("):
            return self._substitution(quoted)
        if self.take("{") and (found := self.match(re.compile(_BRACED))):
            return Parameter(found[1], found[2] or "", self.interpolated("}", quoted), quoted)
        if found := self.match(re.compile(_NAME)):
            return Parameter(found[0], "", [], quoted)
        return Text("$", quoted)

    def _substitution(self, quoted: bool) -> Substitution:
        body = self.commands(")")
        self.expect(")")
        return Substitution(body, quoted)
