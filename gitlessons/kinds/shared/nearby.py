"""Which of many paths a pattern can name at all, so that only those need the real test."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from gitlessons.model.globs import spelled

_END = b"\0"  # of each path; it is also how an unknown part of a path is written


class Paths:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = tuple(paths)

    def near(self, patterns: list[str] | None) -> Sequence[str]:
        """All that the patterns cover, and perhaps others. None is every path."""
        if patterns is None or self._has_unknown_parts:
            return self._paths
        numbers = {number for pattern in patterns for number in self._numbers_near(pattern)}
        return [self._paths[number] for number in sorted(numbers)]

    @cached_property
    def _text(self) -> bytes:
        return _joined(self._paths)

    @cached_property
    def _has_unknown_parts(self) -> bool:
        return self._text.count(_END) != len(self._paths)

    def _numbers_near(self, pattern: str) -> Iterator[int]:
        pieces, text = _plain_pieces(pattern) or [_END], self._text
        if not all(piece in text for piece in pieces):
            return
        start, number = 0, 0
        while (hit := text.find(pieces[0], start)) >= 0:
            number += text.count(_END, start, hit)
            start = text.index(_END, hit) + 1
            path = text[text.rfind(_END, 0, hit) + 1 : start]
            if all(piece in path for piece in pieces):
                yield number
            number += 1


@lru_cache(maxsize=1)  # each check brings the same paths
def _joined(paths: tuple[str, ...]) -> bytes:
    return b"".join(_as_searched(path) + _END for path in paths)


def _as_searched(text: str) -> bytes:
    return spelled(text, any_case=True).encode(errors="surrogatepass")


def _plain_pieces(pattern: str) -> list[bytes]:
    """Text that every path under the pattern has, the longest first."""
    names = _as_searched(pattern).rstrip(b" ").split(b"/")
    plain = [name for name in names if name != b"." and b"[" not in name]
    pieces = b"*".join(plain).replace(b"?", b"*").split(b"*")
    return sorted(filter(None, pieces), key=len, reverse=True)
