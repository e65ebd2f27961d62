"""Which of many paths a pattern can name at all, so that only those need the real test."""

from collections.abc import Iterable
from functools import lru_cache

from gitlessons.model.globs import spelled

_BETWEEN = "\0"  # which is also how an unknown part of a path is written


class Paths:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = list(paths)
        self._text, self._spellings = _spelled(_BETWEEN.join(self._paths))

    def near(self, patterns: list[str] | None) -> list[str]:
        """All that the patterns cover, and perhaps others. None is every path."""
        has_unknown_parts = len(self._spellings) != len(self._paths)
        if patterns is None or has_unknown_parts:
            return self._paths
        numbers = {number for pattern in patterns for number in self._numbers_near(pattern)}
        return [self._paths[number] for number in sorted(numbers)]

    def _numbers_near(self, pattern: str) -> Iterable[int]:
        pieces, spellings = _plain_pieces(pattern), self._spellings
        if not all(piece in self._text for piece in pieces):
            return []
        numbers: Iterable[int] = range(len(spellings))
        for piece in pieces:
            numbers = [number for number in numbers if piece in spellings[number]]
        return numbers


@lru_cache(maxsize=1)  # each check brings the same paths
def _spelled(paths: str) -> tuple[bytes, list[bytes]]:
    text = _as_searched(paths)
    return text, text.split(_BETWEEN.encode())


def _as_searched(text: str) -> bytes:
    return spelled(text, any_case=True).encode(errors="surrogatepass")


def _plain_pieces(pattern: str) -> list[bytes]:
    """Text that every path under the pattern has, the longest first."""
    names = _as_searched(pattern).rstrip(b" ").split(b"/")
    plain = [name for name in names if name != b"." and b"[" not in name]
    pieces = b"*".join(plain).replace(b"?", b"*").split(b"*")
    return sorted(filter(None, pieces), key=len, reverse=True)
