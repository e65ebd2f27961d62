"""An instruction file as lines of prose, each with the headings and lead-ins that stand over it."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token as Node

from gitlessons.model.marks import BLOCK

_FRONT_MATTER = re.compile(r"(?s)\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?=\n|\Z)")
_DONTS = r"(?i)don.?t|do not|never|avoid|instead of|\bbad\b|\u274c"  # in a column's title
_LONG = 300  # a longer paragraph is about several things
_LONGEST_TITLE = 5  # words
_MOST_GLOBS = 100  # from one, since each pair of braces multiplies them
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
]
_JSON_LINES: _Rewrites = [
    (r'(?m)^[ \t]*"([\w -]+)": *[\[{][ \t]*$', lambda key: f"## {key[1].replace('_', ' ')}"),
    (
        r'(?m)^[ \t]*(?:"[\w -]+": *)?("(?:[^"\\\n]|\\["\\/])*"),?[ \t]*$',
        lambda value: f"- {json.loads(value[1], strict=False)}",
    ),
    (r"(?m)^[ \t]*[\[\]{},]+[ \t]*$", "##"),
]


class Passage(NamedTuple):
    number: int
    text: str
    contexts: list[str]  # nearest first
    is_heading: bool = False


def scope_of(text: str) -> list[str]:
    """The files that a Cursor or Claude Code rule file is about.

    Cursor's `globs: *.ts` is not valid YAML.
    """
    found = _FRONT_MATTER.match(text)
    matter = found[1] if found and not re.search(r"(?mi)^alwaysApply:\s*true", found[1]) else ""
    values = "\n".join(re.findall(r"(?m)^(?:globs|paths):(.*(?:\n\s*-.*)*)", matter))
    bare = re.sub(r"(?m)^\s*-\s|\s#.*", " ", values)
    globs = re.findall(r"""(?:\{[^}]*\}|[^\s,"'\[\]{])+""", bare)
    expanded = [each for glob in globs for each in _without_braces(glob)]
    return [glob for glob in expanded if glob.strip("*/")]


def _condition(text: str) -> str:
    """A rule file's description may say when it applies."""
    matter = _FRONT_MATTER.match(text)
    found = matter and re.search(
        r"(?mi)^description:.*?\bonly (?:\w+ )?((?:when|if|during|while) [^\"\n]+)", matter[1]
    )
    return re.sub("(?i)^during", "When in", found[1]) if found else ""


def _without_braces(glob: str) -> list[str]:
    choices = []
    for part in re.split(r"\{([^{}]*)\}", glob):
        choices.append([each.strip() for each in part.split(",")])
    return ["".join(parts) for parts in islice(product(*choices), _MOST_GLOBS)]


def passages(text: str) -> Iterator[Passage]:
    text = re.sub(BLOCK, lambda found: "\n" * found[0].count("\n"), text)
    # These files are indented for looks more often than for code, which is fenced.
    nodes = MarkdownIt("commonmark").enable("table").disable("code").parse(_as_markdown(text))
    headings = {"h0": _condition(text)}
    leads: dict[int, str] = {}  # by depth, the text that introduces a list
    columns: list[str] = []
    for at, node in enumerate(nodes):
        number = node.map[0] + 1 if node.map else 0
        if node.type == "heading_open":
            headings = {tag: title for tag, title in headings.items() if tag < node.tag}
            leads = {}
            title = _plain(nodes[at + 1])
            if not _opens_list(nodes, at):
                yield Passage(number, title, [*reversed(headings.values())], is_heading=True)
            elif re.search(r"[`/]", title):
                # It names something of its own, and is more than the list's title.
                yield Passage(number, title, [], is_heading=True)
            headings[node.tag] = title
        elif node.type == "tr_open" and nodes[at + 1].type == "th_open":
            columns = _cells(nodes, at)
        elif node.type == "tr_open":
            yield from _row(number, _cells(nodes, at), columns, [*reversed(headings.values())])
        elif node.type == "paragraph_open":
            leads = {level: lead for level, lead in leads.items() if level < node.level}
            for offset, line, is_lead in _paragraph(nodes, at):
                if is_lead:
                    leads[node.level] = line
                else:
                    contexts = [*reversed(leads.values()), *reversed(headings.values())]
                    yield Passage(number + offset, line, contexts)


def _opens_list(nodes: list[Node], at: int) -> bool:
    """Whether a list follows this heading or paragraph, which takes three nodes."""
    return at + 3 < len(nodes) and nodes[at + 3].type.endswith("list_open")


def _paragraph(nodes: list[Node], at: int) -> Iterator[tuple[int, str, bool]]:
    """Each line with its offset, and whether it only introduces what follows."""
    lines = list(_lines(_plain(nodes[at + 1]), is_item=nodes[at].level > 0))
    for offset, line in lines[:-1]:
        yield offset, line, _ends_in_colon(line)
    if lines:
        offset, line = lines[-1]
        yield offset, line, _is_lead(line, _opens_list(nodes, at))


def _as_markdown(text: str) -> str:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    for pattern, replacement in _JSON_LINES if text.lstrip().startswith("{") else _HEADINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _ends_in_colon(line: str) -> bool:
    return line.rstrip("*_").endswith((":", "\uff1a"))


def _is_lead(line: str, opens_list: bool) -> bool:
    is_title = len(line.split()) <= _LONGEST_TITLE and not re.search(r"[`./]", line)
    return opens_list and (_ends_in_colon(line) or is_title)


def _plain(inline: Node) -> str:
    """A comment is hidden from people who read the page, and what is struck out no longer holds."""
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", inline.content)
    if text.startswith("~~"):
        return ""
    return re.sub(r"~~.+?~~|^\[(?:[ xX]|![A-Z]+)\][ \t]*", "", text)


def _cells(nodes: list[Node], start: int) -> list[str]:
    end = next(at for at in range(start, len(nodes)) if nodes[at].type == "tr_close")
    return [_plain(node).strip() for node in nodes[start:end] if node.type == "inline"]


def _row(
    number: int, cells: list[str], columns: list[str], contexts: list[str]
) -> Iterator[Passage]:
    """In a table of dos and don'ts each cell stands alone. In any other, a row says one thing."""
    if any(re.search(_DONTS, column) for column in columns):
        for cell, column in zip(cells, columns, strict=False):
            if cell:
                yield Passage(number, cell, [column])
    else:
        yield Passage(number, ": ".join(filter(None, cells)), contexts)


def _lines(text: str, is_item: bool) -> Iterator[tuple[int, str]]:
    """A plain-text file has a rule on each line.

    Wrapped prose goes on in lower case, or after a full line.
    """
    breaks = [] if is_item else re.finditer(r"(?m)^(?:.{0,69}|.*[.!?:\u3002])\n(?=[^a-z(])", text)
    starts = [0, *(found.end() for found in breaks)]
    for start, end in pairwise([*starts, len(text)]):
        line = " ".join(text[start:end].split())
        sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z`*])", line) if len(line) > _LONG else [line]
        yield from ((text.count("\n", 0, start), sentence) for sentence in sentences if sentence)
