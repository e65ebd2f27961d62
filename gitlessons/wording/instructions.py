"""Finding the rules in an instruction file for agents, such as CLAUDE.md."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token as Node

from gitlessons.wording.compile import compile_rule
from gitlessons.wording.grammar.clause import VERBS
from gitlessons.wording.grammar.clauses import clauses_of
from gitlessons.wording.grammar.scanning import tokens_of
from gitlessons.wording.lexicon import known

_FRONT_MATTER = re.compile(r"(?s)\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?=\n|\Z)")
_LONG = 300  # a longer paragraph is about several things


class Line(NamedTuple):
    number: int
    rule: str  # with the heading in front, where the line needs it


def rules_in(text: str) -> Iterator[Line]:
    # Blank lines in its place keep the numbers right.
    body = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line, contexts in _passages(body):
        rule = _in_context(line, contexts)
        if rule != line or _is_rule(line):
            yield Line(number, rule)


def scope_of(text: str) -> list[str]:
    """The files that a Cursor or Claude Code rule file is about. Cursor's `globs: *.ts` is not valid YAML."""
    found = _FRONT_MATTER.match(text)
    matter = found[1] if found and not re.search(r"(?mi)^alwaysApply:\s*true", found[1]) else ""
    values = "\n".join(re.findall(r"(?m)^(?:globs|paths):(.*(?:\n\s*-.*)*)", matter))
    globs = re.findall(r"""(?:\{[^}]*\}|[^\s,"'\[\]{])+""", re.sub(r"(?m)^\s*-\s", " ", values))
    return [each for glob in globs for each in _without_braces(glob) if each.strip("*/")]


def _without_braces(glob: str) -> list[str]:
    found = re.search(r"\{([^{}]*)\}", glob)
    return [glob.replace(found[0], choice.strip(), 1) for choice in found[1].split(",")] if found else [glob]


def _passages(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each line of prose, list item and table row, with what stands over it: nearest first."""
    nodes = MarkdownIt("commonmark").enable("table").parse(text)
    headings: dict[str, str] = {}
    leads: dict[int, str] = {}  # by depth, the text that introduces a list
    for at, node in enumerate(nodes):
        number = node.map[0] + 1 if node.map else 0
        if node.type == "heading_open":
            headings = {tag: title for tag, title in headings.items() if tag < node.tag} | {
                node.tag: _plain(nodes[at + 1])
            }
            leads = {}
        elif node.type == "tr_open" and nodes[at + 1].type == "td_open":
            yield number, _row(nodes[at:]), [*reversed(headings.values())]
        elif node.type == "paragraph_open":
            leads = {level: lead for level, lead in leads.items() if level < node.level}
            contexts = [*reversed(leads.values()), *reversed(headings.values())]
            lines = list(_lines(_plain(nodes[at + 1]), is_item=node.level > 0))
            if lines and lines[-1][1].rstrip("*_").endswith((":", "\uff1a")) and _opens_list(nodes[at + 3 : at + 4]):
                leads[node.level] = lines.pop()[1]
            yield from ((number + offset, line, contexts) for offset, line in lines)


def _opens_list(following: list[Node]) -> bool:
    return any(node.type.endswith("list_open") for node in following)


def _plain(inline: Node) -> str:
    """A comment is hidden from people who read the page, so it is no rule of theirs."""
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", inline.content)


def _row(nodes: list[Node]) -> str:
    end = next(at for at, node in enumerate(nodes) if node.type == "tr_close")
    return ": ".join(cell for node in nodes[:end] if node.type == "inline" and (cell := _plain(node).strip()))


def _lines(text: str, is_item: bool) -> Iterator[tuple[int, str]]:
    """A plain-text file has a rule on each line; wrapped prose goes on in lower case, or after a full line."""
    starts = [
        0,
        *(found.end() for found in re.finditer(r"(?m)^(?:.{0,69}|.*[.!?:\u3002])\n(?=[^a-z(])", text) if not is_item),
    ]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        line = " ".join(text[start:end].split()).removeprefix("\u2022 ")
        sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z`*])", line) if len(line) > _LONG else [line]
        yield from ((text.count("\n", 0, start), sentence) for sentence in sentences if sentence)


def _in_context(line: str, contexts: list[str]) -> str:
    """Under "Never", "push to main" means the opposite; under "Python", a ban on print is about Python files."""
    own = clauses_of(tokens_of(line))
    has_polarity = any(clause.core.has("not", "banned", "always", "fine") for clause in own[:1])
    for context in contexts:
        title = re.sub(r"^[\W\d_]*?(?=[^\W\d_]|`)|[\s:\uff1a*_]+$", "", context).replace("**", "")
        labels = clauses_of(tokens_of(title))
        joined = f"{title}: {line}"
        if any(label.forbids and not label.core.loose for label in labels):
            if any(label.has("and", "or") and label.has("use") for label in labels):
                continue  # "Dos and don'ts"
            return line if has_polarity else joined
        is_condition = any(label.of("before", "after", "when") or label.core.has("must") for label in labels)
        if (is_condition and (_is_rule(line) or compile_rule(joined).checks)) or _changes_checks(line, joined):
            return joined
    return line


def _changes_checks(line: str, joined: str) -> bool:
    checks = compile_rule(joined).checks
    return bool(checks) and checks != compile_rule(line).checks


def _is_rule(line: str) -> bool:
    """It forbids, requires or gives an order, where other lines describe."""
    clauses = clauses_of(tokens_of(line))
    for clause in clauses:
        first = next((token for token in clause.tokens if not token.is_mark), clause.tokens[0])
        is_order = first.word in known("orders") or (first.has(*VERBS) and not first.word.endswith(("s", "ed", "ing")))
        follows_name = clause.opener != "." and bool(clauses[0].things)  # "`make dev`: start the server"
        says_what_is = any(
            a.has("end") and b.word in ("not", "no") for a, b in zip(clause.tokens, clause.tokens[1:], strict=False)
        )
        is_firm = clause.core.has("banned", "always", "soft") or any(
            t.word.startswith(("must", "should")) for t in clause.tokens
        )
        if (
            (is_order and not follows_name and len(clause.tokens) > 1)
            or is_firm
            or (clause.forbids and not says_what_is)
        ):
            return True
    return bool(compile_rule(line).checks)
