"""Tables in the docs that are written from the code."""

import re
from collections.abc import Iterable, Mapping

_BLOCK = re.compile(r"(?s)(<!-- ([\w ]+): written by `make docs` -->\n).*?(<!-- end of \2 -->\n)")


def with_blocks(page: str, blocks: Mapping[str, str]) -> str:
    """The page, with the text of each marked block replaced by the block of that name."""
    return _BLOCK.sub(lambda marks: f"{marks[1]}\n{blocks[marks[2]]}\n{marks[3]}", page)


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    rule = "|---" * len(headings) + "|\n"
    return _line(headings) + rule + "".join(map(_line, rows))


def as_code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
