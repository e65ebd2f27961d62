"""Many paths, to be asked about many patterns."""

import re

from gitlessons.model.globs import covers, spelled


class Paths:
    def __init__(self, paths: list[str]) -> None:
        """One that ends in a slash stands for all that is in that folder."""
        self._paths = paths
        self._names = "/".join(set("/".join(paths).split("/")))
        # These may match a pattern without containing any of its words.
        self._odd = [path for path in paths if path.endswith("/") or not path.isascii()]
        self._answers: dict[str, bool] = {}

    def has(self, pattern: str) -> bool:
        if pattern not in self._answers:
            self._answers[pattern] = self._search(spelled(pattern, False))
        return self._answers[pattern]

    def _search(self, pattern: str) -> bool:
        def is_covered(path: str) -> bool:
            return covers([pattern], spelled(path, False).rstrip("/"), tree=path.endswith("/"))

        word = max(re.split(r"\[.*\]|[*?/\[]", pattern.removeprefix("./")), key=len)
        likely = (path for path in self._paths if word in path) if word in self._names else ()
        return any(map(is_covered, likely)) or any(map(is_covered, self._odd))
