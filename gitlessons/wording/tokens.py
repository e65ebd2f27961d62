"""A rule as tokens, each with what the vocabulary says about it."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from gitlessons.model.lesson import Document
from gitlessons.wording.lexicon import CJK, LATIN, Entry, Phrase, known, lexicon, words_of

_TOKEN = re.compile(
    rf"""(?x)
    ``\s*(?P<code2>.+?)\s*`` | `(?P<code>[^`]+)`
    | (?<![A-Za-z0-9=(])(?: "(?P<text>[^"]+)" | '(?P<text2>.+?)'(?![A-Za-z0-9]) )
    | \((?=["']) | [\u201c\u201e\u00ab\u300c\u300e]\s*(?P<text3>.+?)\s*[\u201c\u201d\u00bb\u300d\u300f]
    | [{CJK}] | (?i:(?:[ldnmjs]|qu)'(?=[^\W\d]|\s*`)) | (?<=\s)\.{{1,3}}(?=\s|$) | \./\.\.\. | [(\u2014\u3002]
    | [^\s`{CJK}\u2014\u3002]+?(?:\(\))?(?=[.,;:!?)]*(?:[\s`{CJK}\u2014\u3002]|$)|[,;(](?=[^\W\d]))
    | \S
    """
)
_FULL_WIDTH = {
    ord(mark): f" {unicodedata.normalize('NFKC', mark)} " for mark in "\uff0c\uff1b\uff1a\uff01\uff1f\uff08\uff09"
}
_LONGEST_PHRASE = 12


@dataclass(frozen=True)
class Token:
    text: str
    quote: str = ""  # "code" for backticks or a command typed without them, "text" for quotation marks
    tags: frozenset[str] = frozenset()
    means: Document = field(default_factory=dict, compare=False)
    aside: bool = False  # in brackets, naming what the words before it describe

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def tagged(self, *tags: str) -> "Token":
        return replace(self, tags=self.tags.union(tags))

    @property
    def word(self) -> str:
        """What is quoted is never part of the grammar."""
        return "" if self.quote else self.text.lower()

    @property
    def is_mark(self) -> bool:
        return not self.quote and not self.tags and not self.means and not re.search(r"[\w*]", self.text)


def tokens_of(rule: str) -> list[Token]:
    raw = [_token(found) for found in _TOKEN.finditer(_without_markup(rule))]
    entries = lexicon(_language([token.word for token in raw]))
    found: list[Token] = []
    at = 0
    while at < len(raw):
        length, entry = _longest(raw, at, entries)
        typed = _typed_command(raw, at, found, entries)
        if typed > length or (typed and length < 2 and not entry.means):
            token = Token(" ".join(token.text for token in raw[at : at + typed]), "code", frozenset({"typed"}))
            length = typed
        else:
            token = _joined(raw[at : at + max(length, 1)], entry)
        if found and _is_unknown_cjk(token) and _is_unknown_cjk(found[-1]):
            token = Token(found.pop().text + token.text)
        found.append(token.tagged(token.text[4:]) if token.text in ("git commit", "git push") else token)
        at += max(length, 1)
    return found


def _without_markup(rule: str) -> str:
    text = unicodedata.normalize("NFC", rule).replace("\u2019", "'").replace("\u2018", "'").replace("\ufe0f", "")
    text = re.sub(r"(?m)^[ \t>#|]*(?:(?:[-*+\u2022]|\d+[.)])\s+)?(?:\[(?:[ xX]|![A-Z]+)\]\s*)?", "", text)
    text = re.sub(r"(?<=[^\s.:,]) *\n\s*(?=[^\sa-z])", " ; ", text.translate(_FULL_WIDTH))
    text = re.sub(r"(?<=\w)-(?=(?:Datei|Code|Ordner|Verzeichnis|Branch|Tool|MCP|Kommentar|Aufruf|Befehl))", " ", text)
    text = re.sub(r"\[([^\]\[]+)\]\([^)\s]+\)", r"\1", text)
    # Emphasis, but neither a glob's stars nor a name such as __init__.
    text = re.sub(r"(?<![A-Za-z0-9/*`])(\*{1,3})(?=[^\s*./])(.+?)(?<![\s/*])\1(?![A-Za-z0-9/*])", r"\2", text)
    return re.sub(r"(?<![\w/`.*])(_{1,2})(?=[^\W_])((?i:never|not|always)|[^_`]* [^_`]*)\1(?![\w/])", r"\2", text)


def _token(found: re.Match[str]) -> Token:
    kind = (found.lastgroup or "")[:4]
    return Token(found[found.lastgroup or 0], kind)


def _language(words: list[str]) -> str:
    text = "".join(words)
    if re.search("[\u3040-\u30ff]", text):
        return "ja"
    if re.search("[\u3400-\u9fff]", text):
        return "zh"
    phrases = {tuple(words[at : at + length]) for at in range(len(words)) for length in (1, 2)} - words_of(
        "shared"
    ).keys()
    return max(LATIN, key=lambda name: sum(phrase in words_of(name) for phrase in phrases))


def _longest(raw: list[Token], at: int, entries: dict[Phrase, Entry]) -> tuple[int, Entry]:
    words = tuple(
        f"`{_typical(token.text)}`" if token.quote else token.word for token in raw[at : at + _LONGEST_PHRASE]
    )
    for length in range(len(words), 0, -1):
        if entry := entries.get(words[:length]):
            return length, entry
    word = "".join(words[:1])
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    mistyped = next(filter(None, (entries.get((each,)) for each in swapped)), None) if 6 < len(word) < 20 else None
    return (1, mistyped) if mistyped else (0, Entry(frozenset(), {}))


def _typical(code: str) -> str:
    return re.sub(r"^from \S+ (?=import \*$)", "", code.lower())


def _joined(tokens: list[Token], entry: Entry) -> Token:
    text = re.sub(rf"(?<=[{CJK}]) (?=[{CJK}])", "", " ".join(token.text for token in tokens))
    # In capitals, these are names: the Read tool, a TODO.
    if len(tokens) == 1 and text in known("words", "code"):
        return tokens[0]
    return Token(text, tokens[0].quote if len(tokens) == 1 else "", entry.tags, entry.means)


def _is_unknown_cjk(token: Token) -> bool:
    return not token.tags and not token.means and not token.quote and bool(re.match(f"[{CJK}]", token.text))


def _typed_command(raw: list[Token], at: int, earlier: list[Token], entries: dict[Phrase, Entry]) -> int:
    """How many words from here on are a command that was typed without backticks."""
    name = raw[at].word
    if name not in known("programs") | known("word_programs") and not re.fullmatch(
        r"\./[\w./-]*\w|\w[\w./-]*\.sh", name
    ):
        return 0
    end = at + 1
    while end < len(raw) and _is_argument(raw[end], raw[end - 1].word, entries):
        end += 1
    following = raw[end] if end < len(raw) else Token(".")
    entry = _longest(raw, end, entries)[1]
    if name == "git":
        return end - at if end - at > 1 else 0
    if name not in known("word_programs"):
        return end - at
    # "Never go around the service layer" names no program; "never run go get" and "just, not make" do.
    before = next((token for token in reversed(earlier) if not token.has("filler")), Token("."))
    stands_alone = following.is_mark or bool(entry.tags - {"filler", "file", "new", "it", "edit"})
    is_contrast = before.has("instead", "over", "or") or (
        (before.has("no") or before.word == "not") and len(earlier) > 1
    )
    is_named = before.has("run", "use", "with") or (is_contrast and any(token.quote for token in earlier))
    first = raw[at + 1].word if end - at > 1 else ""
    has_arguments = first.startswith("-") or (
        stands_alone and (first in known("subcommands") or (bool(first) and name not in ("make", "just")))
    )
    return end - at if has_arguments or (is_named and (stands_alone or end - at > 1)) else 0


def _is_argument(token: Token, previous: str, entries: dict[Phrase, Entry]) -> bool:
    word = token.word
    if re.fullmatch(r"--?\w[\w=.-]*|\./\.\.\.|\w+:[\w:]+|\d{3}", word) or word in known("subcommands"):
        return True
    if word == ".":
        return previous in ("add", "checkout", "restore", "check", "format")
    names_task = previous in ("run", "make", "just", "artisan", "manage.py", "-m") and (word,) not in entries
    return bool(re.fullmatch(r"[a-z][\w-]*", word) and names_task) or (previous, word) == ("python", "manage.py")
