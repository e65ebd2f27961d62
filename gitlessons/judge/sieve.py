"""Searching a text once for what any of many checks of added lines may find in it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from gitlessons.kinds.check import Check
from gitlessons.kinds.shared.line_ends import has_editors_marks, without_editors_marks
from gitlessons.model.record import Any

# Up to either of these, asking each check takes less time than loading RE2 and compiling.
_FEW_PAGES = 5
_FEW_QUESTIONS = 500  # of one check about one page
_PAGE = 5000  # characters


class Sieve:
    def __init__(self, checks: list[Check]) -> None:
        self._checks = checks
        self._pages = 0

    def suspects(self, text: str) -> list[Check]:
        """No other check finds an offending line in it."""
        _, patterns, others = self._search(text)
        return [*others, *(self._owners[number] for number in patterns)]

    def cut(self, text: str, path: str | None = None) -> str:
        """With the lines left empty that offend no check, or none that reads `path`.

        Some lines that offend none may stay.
        """
        data, patterns, others = self._search(text)
        kept: set[int] = set()
        for check in others:
            if path is None or check.reads(path):
                kept.update(check.offending_lines(text))
        for number in patterns:
            if path is None or self._owners[number].reads(path):
                kept.update(_lines_with(self._filter.re(number), data))
        if not kept:
            return ""
        lines, cut = text.split("\n"), [""] * max(kept)
        for number in kept:
            cut[number - 1] = lines[number - 1]
        return "\n".join(cut)

    def _search(self, text: str) -> tuple[bytes, list[int], list[Check]]:
        """The text as RE2 saw it, the patterns that match, and the checks left to ask."""
        if not text:
            return b"", [], []
        self._pages += 1 + len(text) // _PAGE
        is_little = self._pages <= _FEW_PAGES or self._pages * len(self._checks) <= _FEW_QUESTIONS
        if is_little or self._filter is None:
            return b"", [], self._checks
        try:
            data = (without_editors_marks(text) if has_editors_marks(text) else text).encode()
        except UnicodeEncodeError:
            return b"", [], self._checks
        return data, self._filter.Match(data) or [], self._without_patterns

    @cached_property
    def _patterns(self) -> dict[Check, list[str] | None]:
        return {check: check.line_patterns() for check in self._checks}

    @cached_property
    def _without_patterns(self) -> list[Check]:
        return [check for check, patterns in self._patterns.items() if patterns is None]

    @cached_property
    def _owners(self) -> list[Check]:
        """By the number of a pattern."""
        return [check for check, patterns in self._patterns.items() for _ in patterns or ()]

    @cached_property
    def _filter(self) -> Any:
        every = tuple(pattern for patterns in self._patterns.values() for pattern in patterns or ())
        return _compiled(every) if every else None


@lru_cache(maxsize=4)
def _compiled(patterns: tuple[str, ...]) -> Any:
    """None if RE2 refuses one. Its filter looks for the plain words of all patterns in one pass."""
    import re2

    options = re2.Options()
    options.never_nl = options.never_capture = True
    options.log_errors = False
    found = re2.Filter()
    try:
        for pattern in patterns:
            found.Add(f"(?m){pattern}", options)
        found.Compile()
    except (re2.error, UnicodeEncodeError):
        return None
    return found


def _lines_with(pattern: Any, data: bytes) -> Iterator[int]:
    """By number."""
    start, number = 0, 1
    while hit := pattern.search(data, start):
        number += data.count(b"\n", start, hit.start())
        yield number
        start, number = data.find(b"\n", hit.start()) + 1, number + 1
        if not start:
            return
