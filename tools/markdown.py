"""Tables in the docs that are written from the code."""

from collections.abc import Iterable


def with_block(page: str, name: str, block: str) -> str:
    opening, closing = f"<!-- {name}: written by `make docs` -->\n", f"<!-- end of {name} -->\n"
    start = page.index(opening) + len(opening)
    end = page.index(closing)
    return f"{page[:start]}\n{block}\n{page[end:]}"


def table(headings: list[str], rows: list[list[str]]) -> str:
    rule = "|---" * len(headings) + "|\n"
    return _line(headings) + rule + "".join(map(_line, rows))


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
