"""An instruction file as passages of prose, each with the headings and lead-ins over it."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token as Node

from gitlessons.model.marks import BLOCK
from gitlessons.wording.code_blocks import commands_of, in_words, is_commands
from gitlessons.wording.front_matter import without_front_matter
from gitlessons.wording.orders import surely_gives_rule, words_in

TITLE, HEADING, LEAD, ITEM = "title", "heading", "lead", "item"
_DONTS = r"(?i)don.?t|do not|never|avoid|instead of|\bbad\b|wrong|forbidden|\u274c"  # of a column
_FENCED = r"(?m)(^[ \t]*```.*\n(?:(?![ \t]*```).*\n)*[ \t]*```)"
_LONGEST_TITLE = 5  # words
_POINTING_ON = ("these", "this", "following", "things", "do", "not", "never", "edit", "use", "run")
_INCLUDE = r"(?<![^\s(*])@((?:\\ |[\w./~-])+\.(?:md|mdc|mdx|markdown|txt))(?![\w/])"
# Other ways to write a heading or a list. None adds or removes a line, which keeps the numbers
# right.
_Rewrites = list[tuple[str, str | Callable[[re.Match[str]], str]]]
_HEADINGS: _Rewrites = [
    # A word processor, a web page or a Japanese keyboard puts other spaces around a bullet, and
    # other bullets.
    (r"(?m)^[^\S\n]+", lambda indent: re.sub(r"[^\t]", " ", indent[0])),
    (r"(?m)^([ \t]*(?:[-*+]|\d+[.)]))[^\S\n]", r"\1 "),
    (r"(?m)^([ \t]*)[\u2022\u25e6\u25aa\u30fb][^\S\n]*", r"\1- "),
    (r"(?m)^(#{2,6})(?:\xa0|(?=[^\W\d]))", r"\1 "),
    (r"(?m)^[ \t]*<([A-Za-z_-]+)>[ \t]*$", lambda tag: f"###### {re.sub('[_-]', ' ', tag[1])}"),
    (r"(?m)^[ \t]*</[A-Za-z_-]+>[ \t]*$", "######"),
    # Any other tag at the start of a line would hide all the lines up to the next empty one.
    (r"(?m)^([ \t]*)(?:</?[A-Za-z][\w-]*(?: [^<>\n]*)?/?>[ \t]*)+", r"\1"),
    (r"(?m)</[A-Za-z][\w-]*>[ \t]*$", ""),
]
_JSON_LINES: _Rewrites = [
    (r'(?m)^[ \t]*"([\w -]+)": *[\[{][ \t]*$', lambda key: f"## {key[1].replace('_', ' ')}"),
    (
        r'(?m)^[ \t]*(?:"[\w -]+": *)?("(?:[^"\\\n]|\\["\\/])*"),?[ \t]*$',
        lambda value: f"- {json.loads(value[1], strict=False)}",
    ),
    (r"(?m)^[ \t]*[\[\]{},]+[ \t]*$", "##"),
]


class Context(NamedTuple):
    text: str
    # The file's TITLE, a HEADING, a LEAD that its list completes, or an ITEM that is whole.
    kind: str


class Passage(NamedTuple):
    number: int
    text: str
    contexts: list[Context]  # outermost first
    form: str = "prose"  # or item, row, heading, commands, or a table's contrast of do and don't
    has_example: bool = False  # it ends in code that shows what is meant, and is not to be matched


def passages(text: str) -> list[Passage]:
    return _Reader(_nodes(text)).read()


def commands_shown(text: str) -> list[str]:
    """Those in blocks of commands."""
    return [line for node in _nodes(text) if is_commands(node) for line in commands_of(node)]


def included_paths(text: str) -> list[str]:
    """The documents that `@path` brings in. In code it is only text."""
    prose = (_plain(node) for node in _nodes(text) if node.type == "inline")
    found = re.findall(_INCLUDE, re.sub(r"`[^`\n]*`", "", "\n".join(prose)))
    return [path.replace("\\ ", " ") for path in dict.fromkeys(found)]


def _nodes(text: str) -> list[Node]:
    text = re.sub(BLOCK, lambda found: "\n" * found[0].count("\n"), without_front_matter(text))
    rewrites = _JSON_LINES if text.lstrip().startswith("{") else _HEADINGS
    parts = re.split(_FENCED, text)
    for pattern, replacement in rewrites:
        parts[::2] = [re.sub(pattern, replacement, prose) for prose in parts[::2]]
    # These files are indented for looks more often than for code, which is fenced.
    return (
        MarkdownIt("commonmark").enable("table").disable(["code", "inline"]).parse("".join(parts))
    )


class _Reader:
    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = nodes
        self._found: list[Passage] = []
        self._headings: dict[str, Context] = {}  # by tag
        self._leads: dict[int, Context] = {}  # by depth
        self._columns: list[str] = []

    def read(self) -> list[Passage]:
        for at, node in enumerate(self._nodes):
            if node.type == "heading_open":
                self._heading(at)
            elif node.type == "paragraph_open":
                self._paragraph(at)
            elif node.type == "tr_open":
                self._row(at)
            elif node.type == "list_item_open":
                self._close_leads(node.level + 1)
            elif node.type.endswith("list_close") and not self._has_next_list(at):
                self._close_leads(node.level)
        return self._found

    def _add(self, number: int, text: str, form: str, has_example: bool = False) -> None:
        contexts = [*self._headings.values(), *self._leads.values()]
        self._found.append(Passage(number, text, contexts, form, has_example))

    def _number(self, at: int) -> int:
        lines = self._nodes[at].map
        return lines[0] + 1 if lines else 0

    def _following(self, at: int) -> Node:
        """A heading or a paragraph takes three nodes."""
        return self._nodes[min(at + 3, len(self._nodes) - 1)]

    def _has_next_list(self, at: int) -> bool:
        """To Markdown, another kind of bullet starts another list."""
        return any(node.type.endswith("list_open") for node in self._nodes[at + 1 : at + 2])

    def _close_leads(self, depth: int) -> None:
        self._leads = {level: lead for level, lead in self._leads.items() if level < depth}

    def _heading(self, at: int) -> None:
        tag, text = self._nodes[at].tag, " ".join(_plain(self._nodes[at + 1]).split())
        is_title = tag == "h1" and (not self._headings or ".md" in text)
        self._headings = {each: over for each, over in self._headings.items() if each < tag}
        self._leads = {}
        self._add(self._number(at), text, "heading")
        self._headings[tag] = Context(text, TITLE if is_title else HEADING)
        if is_commands(block := self._following(at)):
            self._add(self._number(at + 3), in_words(block), "commands")

    def _paragraph(self, at: int) -> None:
        depth, following = self._nodes[at].level, self._following(at)
        is_item = depth > 0 and self._nodes[at - 1].type != "blockquote_open"
        form = "item" if is_item else "prose"
        if self._nodes[at - 1].type != "paragraph_close" or not is_item:
            self._close_leads(depth)
        lines = list(_lines(_plain(self._nodes[at + 1]), is_item))
        for position, (offset, line) in enumerate(lines, 1):
            number, is_last = self._number(at) + offset, position == len(lines)
            if is_last:
                self._last_line(Passage(number, line, [], form), depth, following)
            elif _ends_in_colon(line):
                self._leads[depth] = Context(line, LEAD)
            else:
                self._add(number, line, form)

    def _last_line(self, last: Passage, depth: int, following: Node) -> None:
        number, line, form = last.number, last.text, last.form
        opens_list = following.type.endswith(("list_open", "table_open"))
        if following.type == "fence" and _ends_in_colon(line):
            self._add(number, f"{line} {in_words(following)}", form, not is_commands(following))
        elif opens_list and (_ends_in_colon(line) or _is_title(line)):
            before, lead = _last_sentence_apart(line)
            if before:
                self._add(number, before, form)
            self._leads[depth] = Context(lead, LEAD)
        elif form == "prose" and _is_bold_title(line):
            self._add(number, line, "heading")
            self._headings["h7"] = Context(line, HEADING)
        else:
            self._add(number, line, form)
            if opens_list and form == "item":
                self._leads[depth] = Context(line, ITEM)
        if opens_list and form == "prose" and _is_bold_title(line):
            self._headings.pop("h7", None)

    def _row(self, at: int) -> None:
        """In a table of dos and don'ts each cell stands alone. In any other, a row is one thing."""
        cells = self._cells(at)
        if self._nodes[at + 1].type == "th_open":
            self._columns = cells
        elif not any(re.search(_DONTS, column) for column in self._columns):
            self._add(self._number(at), ": ".join(filter(None, cells)), "row")
        elif len(cells) == 2 and all(len(cell.split()) > 1 for cell in map(_without_code, cells)):
            for cell, column in zip(cells, self._columns, strict=True):
                self._leads[self._nodes[at].level] = Context(column, LEAD)
                self._add(self._number(at), cell, "item")
            self._close_leads(self._nodes[at].level)
        else:
            named = zip(self._columns, cells, strict=True)
            text = "; ".join(f"{column}: {cell}" for column, cell in named if cell)
            self._add(self._number(at), text, "contrast")

    def _cells(self, start: int) -> list[str]:
        nodes = self._nodes
        end = next(at for at in range(start, len(nodes)) if nodes[at].type == "tr_close")
        return [_plain(node).strip() for node in nodes[start:end] if node.type == "inline"]


def _without_code(text: str) -> str:
    return re.sub(r"`[^`]*`", "code", text)


def _ends_in_colon(line: str) -> bool:
    return line.rstrip("*_").endswith((":", "\uff1a"))


def _is_title(line: str) -> bool:
    """As "Frontend" and "Never do these" are, and "Never force push" is not."""
    words = words_in(line)
    is_rule = len(words) > 2 and words[-1] not in _POINTING_ON and surely_gives_rule(line)
    return len(words) <= _LONGEST_TITLE and not is_rule and not re.search(r"[`./]", line)


def _is_bold_title(line: str) -> bool:
    is_short = len(line.split()) <= _LONGEST_TITLE
    return is_short and bool(re.fullmatch(r"\W*\*\*[^*.!]+\*\*:?", line))


def sentences_in(text: str) -> list[str]:
    masked = re.sub(r"`[^`]*`|\([^()]*\)|\b(?:e\.g|i\.e|vs|etc)\.", _masked, text)
    ends = [found.end() for found in re.finditer(r"[.!?][*_]*\s+(?=[A-Z#*])|\u3002", masked)]
    parts = (text[start:end].strip() for start, end in pairwise([0, *ends, len(text)]))
    return list(filter(None, parts))


def _masked(found: re.Match[str]) -> str:
    return "#" * len(found[0])


def _last_sentence_apart(line: str) -> tuple[str, str]:
    *before, last = sentences_in(line)
    return " ".join(before), last


def _plain(inline: Node) -> str:
    """A comment is hidden from people who read the page, and what is struck out no longer holds."""
    text = re.sub(r"(?s)(`[^`\n]*`)|<!--.*?(?:-->|\Z)", r"\1", inline.content)
    if text.startswith("~~"):
        return ""
    return re.sub(r"~~.+?~~|^\[(?:[ xX]|![A-Z]+)\][ \t]*", "", text)


def _lines(text: str, is_item: bool) -> Iterator[tuple[int, str]]:
    """Each with its offset. A plain-text file has a rule on each line.

    Wrapped prose goes on in lower case, or after a full line.
    """
    breaks = (
        [] if is_item else re.finditer(r"(?m)^(?:.{0,59}|.*[.!?:\u3002]\**)\n(?=[^a-z(])", text)
    )
    starts = [0, *(found.end() for found in breaks)]
    offset = 0
    for start, end in pairwise([*starts, len(text)]):
        if line := " ".join(text[start:end].split()):
            yield offset, line
        offset += text.count("\n", start, end)
