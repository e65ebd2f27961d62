"""Many paths, to be asked about many patterns."""

import re

from gitlessons.model.globs import covers, spelled


class Paths:
    def __init__(self, paths: list[str]) -> None:
        """One that ends in a slash stands for all that is in that folder."""
        self._paths = [path if path.isascii() else spelled(path, False) for path in paths]
        self._names = "/".join(set("/".join(self._paths).split("/")))
        self._folders = [path for path in self._paths if path.endswith("/")]
        self._answers: dict[str, bool] = {}

    def has(self, pattern: str) -> bool:
        if pattern not in self._answers:
            self._answers[pattern] = self._search(spelled(pattern, False).rstrip(" "))
        return self._answers[pattern]

    def _search(self, pattern: str) -> bool:
        def is_covered(path: str) -> bool:
            return covers([pattern], path.rstrip("/"), tree=path.endswith("/"))

        word = max(re.split(r"\[.*\]|[*?/\[]", pattern.removeprefix("./")), key=len)
        likely = (path for path in self._paths if word in path) if word in self._names else ()
        return any(map(is_covered, likely)) or any(map(is_covered, self._folders_above(pattern)))

    def _folders_above(self, pattern: str) -> list[str]:
        """A pattern may lead from the root into one of these, which then lacks its later words."""
        if "/" not in pattern.rstrip("/"):
            return []
        start = re.split(r"[*?/\[]", pattern.removeprefix("./").lstrip("/"))[0]
        return [folder for folder in self._folders if folder.startswith(start)]
