"""A rule as tokens, each with what the vocabulary says about it."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from gitlessons.wording.grammar.token import Token
from gitlessons.wording.grammar.typed import typed_length
from gitlessons.wording.lexicon import (
    CJK,
    LATIN,
    NO_ENTRY,
    Entry,
    Lexicon,
    lexicon,
    words_of,
)

_TOKEN = r"""(?x)
    ``\s*(?P<code2>.+?)\s*`` | `(?P<code>[^`]+)`
    | (?<![A-Za-z0-9=(])(?: "(?P<text>[^"]+)" | '(?P<text2>.+?)'(?![A-Za-z0-9]) )
    | [\u201c\u201e\u00ab\u300c\u300e]\s*(?P<text3>.+?)\s*[\u201c\u201d\u00bb\u300d\u300f]
    | [{alone}(\u2014\u3002]
    | (?i:(?:[ldnmjs]|qu)'(?=[^\W\d]|\s*`))                 # French elision
    | (?<=\s)\.{{1,3}}(?=\s|$) | \./\.\.\.                   # git add .
    | [^\s`{alone}\u2014\u3002]+?(?:\(\))?
      (?=[.,;:!?)]*(?:[\s`{alone}\u2014\u3002]|$)|[,;(](?=[^\W\d]))
    | \S
    """
_TYPOGRAPHY = {0x2018: "'", 0x2019: "'", 0xFE0F: ""} | {
    ord(mark): f" {unicodedata.normalize('NFKC', mark)} "
    for mark in "\uff0c\uff1b\uff1a\uff01\uff1f\uff08\uff09"
}
_UTILITY = "(?:awk|cat|echo|find|grep|head|less|ls|rg|sed|tail)"
_MARKUP = [
    # What opens a line.
    (r"(?m)^[ \t>#|]*(?:(?:[-*+\u2022]|\d+[.)])\s+)?(?:\[(?:[ xX]|![A-Z]+)\]\s*)?", ""),
    (r"(?<=[^\s.:,]) *\n\s*(?=[^\sa-z])", " ; "),
    (r"(?<=\s)/(\^[^`\n]+)/(?=[\s.,]|$)", r"`\1`"),
    (r"(?<!\S)([\w-]{2,30}-[bB]y): (?=[A-Z]|claude)", r"\1 "),  # a trailer's colon ends no clause
    (r", *(?=etc\b)", " "),
    (r"\b(e\.g|i\.e|etc)\.(?=,? +[^A-Z])", r"\1"),  # these end no sentence
    (r"(?<=\S)`[-\u2013]`(?=\S)", "..."),  # a range is one thing, with a gap in it
    (r"\[([^\]\[]+)\]\([^)\s]+\)", r"\1"),
    (rf"\b({_UTILITY})/(?={_UTILITY}\b(?![.-]))", r"\1 or "),  # cat/head/tail
    # Emphasis, but neither a glob's stars nor a name such as __init__.
    (r"(?<![A-Za-z0-9/*`_-])(\*{1,3})(?=[^\s*./])(.+?)(?<![\s/*])\1(?![A-Za-z0-9/*])", r"\2"),
    (r"(?<![\w/`.*])(_{1,2})(?=[^\W_])((?i:never|not|always)|[^_`]* [^_`]*)\1(?![\w/])", r"\2"),
    # German compounds.
    (r"(?<=\w)-(?=Datei|Code|Ordner|Verzeichnis|Branch|Tool|MCP|Kommentar|Aufruf|Befehl)", " "),
]
_OWN_LETTERS = {"ja": "[\u3040-\u30ff]", "zh": "[\u3400-\u9fff]"}
_LONGEST_PHRASE = 12


def tokens_of(rule: str) -> list[Token]:
    return list(_tokens(rule))


@lru_cache(maxsize=2048)
def _tokens(rule: str) -> tuple[Token, ...]:
    raw = _split(_plain(rule), alone=CJK)
    language = _language([token.word for token in raw])
    if language in LATIN:  # then Chinese letters are part of a name
        raw = _split(_plain(rule), alone="")
    entries = lexicon(language)
    tokens: list[Token] = []
    at = 0
    while at < len(raw):
        token, length = _next(raw[at : at + 50], tokens, entries)
        if tokens and _is_unknown_cjk(token) and _is_unknown_cjk(tokens[-1]):
            token = Token(tokens.pop().text + token.text)
        is_a_verb = token.text in ("git commit", "git push")
        tokens.append(token.tagged(token.text[4:]) if is_a_verb else token)
        at += length
    return tuple(replace(token, at=at) for at, token in enumerate(tokens))


def _split(text: str, alone: str) -> list[Token]:
    """Each of the characters `alone` is a word by itself."""
    words = re.finditer(_TOKEN.format(alone=alone), text)
    return [Token(found[found.lastgroup or 0], (found.lastgroup or "")[:4]) for found in words]


def _plain(rule: str) -> str:
    text = unicodedata.normalize("NFC", rule).translate(_TYPOGRAPHY)
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return text


def _language(words: list[str]) -> str:
    """A rule in English may name a folder in Chinese, and one in Chinese a command in English."""
    text = "".join(words)
    phrases = {tuple(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3)}

    def known_to(language: str) -> int:
        return sum(phrase in words_of(language) for phrase in phrases - words_of("shared").keys())

    written_in = [name for name, letters in _OWN_LETTERS.items() if re.search(letters, text)]
    return max([*written_in[:1], *LATIN], key=known_to)


def _next(rest: list[Token], earlier: list[Token], entries: Lexicon) -> tuple[Token, int]:
    """The token that `rest` begins with, and how many words it takes."""
    length, entry = _longest(rest, entries)
    typed = typed_length(rest, earlier, lambda words: _longest(words, entries)[1])
    if typed and length < 2:
        return Token(_joined(rest[:typed]), "code", frozenset({"typed"})), typed
    if length == 0:
        return rest[0], 1
    return Token(_joined(rest[:length]), rest[0].quote if length == 1 else "", *entry), length


def _joined(tokens: list[Token]) -> str:
    return re.sub(rf"(?<=[{CJK}]) (?=[{CJK}])", "", " ".join(token.text for token in tokens))


def _longest(rest: list[Token], entries: Lexicon) -> tuple[int, Entry]:
    words = tuple(map(_key, rest[:_LONGEST_PHRASE]))
    for length in range(len(words), 0, -1):
        if entry := entries.get(words[:length]):
            return length, entry
    # Two letters the wrong way round, in a word too long for that to make another.
    word = words[0] if 6 < len(words[0]) < 20 else ""
    places = range(1, len(word) - 1)
    swapped = ((word[:at] + word[at + 1] + word[at] + word[at + 2 :],) for at in places)
    return next(((1, entries[each]) for each in swapped if each in entries), (0, NO_ENTRY))


def _key(token: Token) -> str:
    code = re.sub(r"^from \S+ (?=import \*$)", "", token.text.lower())
    return f"`{code}`" if token.quote else token.word


def _is_unknown_cjk(token: Token) -> bool:
    return not token.tags and bool(re.match(f"[{CJK}]", token.text))
