"""Finding banned text in a line, in a file, a commit message or a reply."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile

from gitlessons.model.record import Any, TypedDict
from gitlessons.startup.on_use import re

# Emoji are the characters that Unicode draws as pictures by default, and any that a selector turns
# into one.
CHARACTERS = {
    "emoji": (
        "[\U0001f1e6-\U0001f1ff\U0001f300-\U0001f64f\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7f0"
        "\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff\U0001f004\U0001f0cf\U0001f18e"
        "\U0001f191-\U0001f19a\U0001f201\U0001f21a\U0001f22f\U0001f232-\U0001f23a\U0001f250"
        "\U0001f251\u231a\u231b\u23e9-\u23ec\u23f0\u23f3\u25fd\u25fe\u2614\u2615"
        "\u2648-\u2653\u267f\u2693\u26a1\u26aa\u26ab\u26bd\u26be\u26c4\u26c5\u26ce\u26d4\u26ea"
        "\u26f2\u26f3\u26f5\u26fa\u26fd\u2705\u270a\u270b\u2728\u274c\u274e\u2753-\u2755\u2757"
        "\u2795-\u2797\u27b0\u27bf\u2b1b\u2b1c\u2b50\u2b55]|.\ufe0f"
    ),
    "non-ascii": "[^\x00-\x7f\ufeff]",
    "chinese": "[\u3400-\u4dbf\u4e00-\u9fff]",
    "tab": "\t",
    "trailing-space": r"[ \t](?=\r?$)",
}
_ASCII = ("tab", "trailing-space")


class BannedText(TypedDict, total=False):
    contains: list[str]
    matches: list[str]
    characters: list[str]
    imports: list[str]
    ignore_case: bool
    bare: bool


def occurrences(check: BannedText, line: str) -> list[str]:
    found = [
        hit[0].strip() or hit[0]
        for pattern in _own_patterns(check, line)
        for hit in pattern.finditer(line)
    ]
    return [*found, *_hits(check, check.get("matches", []), line)]


def _hits(check: BannedText, patterns: list[str], line: str) -> Iterator[str]:
    ignore_case = check.get("ignore_case", False)
    for pattern in patterns:
        if _may_be_in(line, _opening(pattern), ignore_case):
            hits = compile_pattern(pattern, ignore_case).finditer(_valid(line))
            yield from filter(None, (hit[0] for hit in hits))


def search(check: BannedText, pattern: str, line: str) -> str | None:
    hit = compile_pattern(pattern, check.get("ignore_case", False)).search(_valid(line))
    return hit[0] if hit else None


def _valid(line: str) -> str:
    """RE2 takes only valid UTF-8, which a file's lines need not be."""
    return line.encode(errors="replace").decode()


def offending_lines(check: BannedText, text: str) -> dict[int, str]:
    """By number. Most files hold nothing banned, which one search of the whole text shows."""
    own = [pattern for pattern in _own_patterns(check, text) if pattern.search(text)]
    others = [each for each in _patterns(check, text) if _may_match_a_line(check, each, text)]
    if not (own or others):
        return {}

    def offends(line: str) -> bool:
        return any(pattern.search(line) for pattern in own) or any(_hits(check, others, line))

    offending = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line and offends(line):
            # Indentation is no part of a line's identity, unless it is the very thing banned.
            bare = line.strip()
            is_enough = bare == line or offends(bare) or occurrences(check, bare)
            offending[number] = bare if is_enough else line
    return offending


def _may_match_a_line(check: BannedText, pattern: str, text: str) -> bool:
    return needs_one_line(pattern) or search(check, f"(?m){pattern}", text) is not None


def needs_one_line(pattern: str) -> bool:
    """One that clears a flag, or is tied to the text's ends, may not match among other lines."""
    clears_a_flag = "(?" in pattern and re.search(r"\(\?\w*-", pattern)
    return bool(clears_a_flag) or any(part in pattern for part in (r"\A", r"\z", r"\C"))


def _patterns(check: BannedText, searched: str) -> list[str]:
    """Without those whose opening word is not there, so that RE2 need not be loaded for them."""
    ignore_case = check.get("ignore_case", False)
    return [
        each
        for each in check.get("matches", [])
        if _may_be_in(searched, _opening(each), ignore_case)
    ]


@cache
def _opening(pattern: str) -> str:
    """Letters that every match has. The last one may be optional."""
    text = "" if "|" in pattern else pattern.removeprefix("^").removeprefix(r"\b")
    return "".join(takewhile(str.isalnum, text))[:-1]


def _own_patterns(check: BannedText, searched: str) -> list[re.Pattern[str]]:
    """Without those that plainly cannot match, since compiling takes far longer than that test."""
    ignore_case, is_bare = check.get("ignore_case", False), check.get("bare", False)
    texts = [text for text in check.get("contains", []) if _may_be_in(searched, text, ignore_case)]
    names = [
        name for name in check.get("characters", []) if name in _ASCII or not searched.isascii()
    ]
    return [
        *(_literal(text, ignore_case, is_bare) for text in texts),
        *(_import(module) for module in check.get("imports", []) if module in searched),
        *(re.compile(CHARACTERS[name], re.MULTILINE) for name in names),
    ]


def _may_be_in(searched: str, text: str, ignore_case: bool) -> bool:
    start = text.replace("\u2019", "'").partition("'")[0]
    if not ignore_case:
        return start in searched
    return not start.isascii() or start.lower() in _lowered(searched)


@lru_cache(maxsize=1)  # each check brings the same text
def _lowered(text: str) -> str:
    """With the ASCII letter for any other that a search takes for it when it ignores case."""
    for letter, plain in (("\u0130", "i"), ("\u0131", "i"), ("\u017f", "s")):
        text = text.replace(letter, plain)
    return text.lower()


@cache
def _literal(text: str, ignore_case: bool, bare: bool) -> re.Pattern[str]:
    """Whole words only, so TODO passes TODO_LIST. Scripts without spaces have no such edges."""
    body = re.sub("['\u2019]", "['\u2019]", re.escape(text)) if len(text) > 1 else re.escape(text)
    # The edge is tested after the text is found, which lets the search skip ahead to it.
    before = r"[A-Za-z0-9_.]" if bare else r"[A-Za-z0-9_]"
    if re.match(r"\w", text, re.ASCII):
        start = rf"(?<!{before}{body})"
    else:
        start = rf"(?<!\.{body})" if bare else ""
    end = r"(?![A-Za-z0-9_])" if re.match(r"\w", text[-1], re.ASCII) else ""
    return re.compile(body + start + end, re.IGNORECASE if ignore_case else 0)


@cache
def _import(module: str) -> re.Pattern[str]:
    """As Python, JavaScript, Go, Ruby, Java, Rust and C bring in a module, or a part of it."""
    name = re.escape(module)
    quoted = rf"""["'<](?:node:)?{name}(?:/[^"'\s]{{0,200}})?["'>]"""
    return re.compile(
        rf"(?m)\b(?:from|import|require|include)[ (]{{0,4}}{quoted}"
        rf"|^[ \t]{{0,80}}(?:from|import(?: static)?|use|using|import [\w., ]{{1,200}},)"
        rf" {name}(?![\w-])(?! from )"
        rf"""|^\t(?:[\w.]{{1,80}} )?"{name}"\r?$"""
    )


@cache
def compile_pattern(pattern: str, ignore_case: bool = False) -> Any:
    """RE2 runs in linear time, so no pattern in a lesson can hang a hook."""
    import re2  # most tool calls need no pattern, and the import is a large share of a hook's time

    options = re2.Options()
    options.case_sensitive = not ignore_case
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        raise ValueError(error.args[0].decode(errors="replace")) from error
