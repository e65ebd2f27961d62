"""Many paths, to be asked about many patterns. Only those with its words get a pattern's test."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from gitlessons.model.actions import UNKNOWN
from gitlessons.model.globs import covers, spelled
from gitlessons.model.wildcards import has_wildcard

_END = b"\0"  # of each path


class Paths:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = tuple(paths)
        self._answers: dict[str, bool] = {}

    def near(self, patterns: list[str] | None) -> Sequence[str]:
        """All that the patterns cover, and perhaps others. None is every path."""
        if patterns is None or self._index.has_unknown_parts:
            return self._paths
        numbers = {number for pattern in patterns for number in self._index.near(pattern)}
        return [self._paths[number] for number in sorted(numbers)]

    def has(self, pattern: str) -> bool:
        """A path that ends in a slash stands for all that is in that folder."""
        if pattern not in self._answers:
            numbers = self._index.near(pattern)
            likely = chain(map(self._paths.__getitem__, numbers), self._folders_above(pattern))
            self._answers[pattern] = any(_covers(pattern, path) for path in likely)
        return self._answers[pattern]

    def _folders_above(self, pattern: str) -> list[str]:
        """A pattern may lead from the root into one of these, which then lacks its later words."""
        if "/" not in pattern.rstrip("/"):
            return []
        top = spelled(pattern, False).removeprefix("./").lstrip("/").partition("/")[0]
        start = "" if has_wildcard(top) else top
        return [folder for folder in self._folders if folder.startswith(start)]

    @cached_property
    def _folders(self) -> list[str]:
        return [spelled(path, False) for path in self._paths if path.endswith("/")]

    @cached_property
    def _index(self) -> "_Index":
        return _index_of(self._paths)


class _Index:
    def __init__(self, paths: tuple[str, ...]) -> None:
        self._paths = paths
        names = {name for path in paths for name in path.split("/")}
        self._names = b"/".join(map(_as_searched, names))
        self.has_unknown_parts = UNKNOWN.encode() in self._names

    @cached_property
    def _text(self) -> bytes:
        return b"".join(_as_searched(path) + _END for path in self._paths)

    def near(self, pattern: str) -> Iterator[int]:
        """The numbers of the paths that have all of its plain text."""
        pieces = _plain_pieces(pattern)
        if not all(piece in self._names for piece in pieces):
            return
        text, start, number = self._text, 0, 0
        while (hit := text.find(pieces[0] if pieces else _END, start)) >= 0:
            number += text.count(_END, start, hit)
            start = text.index(_END, hit) + 1
            path = text[text.rfind(_END, 0, hit) + 1 : start]
            if all(piece in path for piece in pieces):
                yield number
            number += 1


_index_of = lru_cache(maxsize=1)(_Index)  # each check brings the same paths


def _covers(pattern: str, path: str) -> bool:
    path = spelled(path, False)
    return covers([spelled(pattern, False)], path.rstrip("/"), tree=path.endswith("/"))


def _as_searched(text: str) -> bytes:
    return spelled(text, any_case=True).encode(errors="surrogatepass")


def _plain_pieces(pattern: str) -> list[bytes]:
    """Text that every path under the pattern has, the longest first."""
    names = _as_searched(pattern).rstrip(b" ").split(b"/")
    plain = [name for name in names if name != b"." and b"[" not in name]
    pieces = b"*".join(plain).replace(b"?", b"*").split(b"*")
    return sorted(filter(None, pieces), key=len, reverse=True)
