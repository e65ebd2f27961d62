"""Whether an import is one that a rule forbids."""

import re
from collections.abc import Iterator
from functools import cache, partial

from gitlessons.model import globs
from gitlessons.model.record import Record
from gitlessons.model.wildcards import has_wildcard
from gitlessons.syntax.imports.layout import folders_above, is_named, joined, shortened
from gitlessons.syntax.imports.source import DEFAULT, EVERYTHING, Import, Place, Source

_PLACEHOLDERS = (".gitkeep", ".keep", "README.md")  # of a folder whose code is still to come
_NO_NAME = "\x01"  # only a wildcard matches it


class Ban(Record):
    """Of one path pattern or one module; with neither, of `names` from anywhere."""

    pattern: str
    module: str
    names: tuple[str, ...]
    any_case: bool = False
    # Whether each folder that `pattern` matches is closed to the others, as for features/*.
    keeps_apart: bool = False

    def forbids(self, source: Source, imported: Import) -> bool:
        """Code that goes through an import which is itself forbidden is not counted again."""
        if imported.through and self.forbids(source, imported.through):
            return False
        if self.module:
            return self._is_of_module(source, imported)
        if self.names and not self.names_in(imported, []):
            return False
        if not self.pattern:
            return imported.through is None
        return self._is_from(source, imported)

    def _is_from(self, source: Source, imported: Import) -> bool:
        """Whatever it takes from there."""
        if self.module:
            return source.below(imported, self.module) is not None
        if not self.pattern:
            return True
        places = source.places(imported)
        return bool(places) and all(self._is_closed(source, place) for place in places)

    def _is_of_module(self, source: Source, imported: Import) -> bool:
        rest = source.below(imported, self.module)
        if rest is None:
            return False
        if self.names:
            names = self.names_in(imported, rest)
            # The default of lodash/get is not that of lodash.
            return bool(names - {DEFAULT} if rest else names)
        return not source.is_within(self.module, imported)

    def names_in(self, imported: Import, submodules: list[str]) -> set[str]:
        names = {*re.split(r"\.|::", imported.name), *submodules}
        if imported.is_whole:  # as React is, in `import React from`
            names.add(imported.local)
        return names.intersection(self.names)

    def _is_closed(self, source: Source, place: Place) -> bool:
        if place.guessed_root is None:
            paths = list(filter(self._covers, place.paths))
        else:
            paths = list(self._trusted_guesses(source, place, place.guessed_root))
        return any(not self._is_neighbour(source.path, path) for path in paths)

    def _is_neighbour(self, importer: str, path: str) -> bool:
        if not self._covers(importer):
            return False
        if not self.keeps_apart:
            return True
        own, other = self._top_of(importer), self._top_of(path)
        return own in (other, importer) or other == path

    def _trusted_guesses(self, source: Source, place: Place, root: str) -> Iterator[str]:
        """Those whose name alone puts them there, unless the project has that place elsewhere."""
        # A pattern may have the source folder of another package, which no guess knows.
        patterns = [self.pattern, *(f"/{short}" for short in shortened(self.pattern) if short)]
        for path in place.paths:
            below = path.removeprefix(root).lstrip("/")
            if not (self._covers(path) or globs.covers(patterns[1:], below)):
                continue
            # web/ is not django.web, but it may be shop.web.
            others = "" if place.looks_own else below.partition("/")[2]
            if is_named(patterns, joined(root, _NO_NAME, others), self.any_case):
                continue
            if source.project.has_sources(self._top_of(path), source.endings) or not any(
                map(self._covers, self._likely_files(source))
            ):
                yield path

    def _likely_files(self, source: Source) -> Iterator[str]:
        word = _last_word(self.pattern)
        paths = (path for path in source.project.paths if word in path.casefold())
        return (path for path in paths if not path.endswith(_PLACEHOLDERS))

    def _top_of(self, path: str) -> str:
        """The outermost folder around it that the pattern matches; else the file."""
        pattern = self.pattern.removesuffix("/**").rstrip("/")
        folders = reversed(folders_above(path)[:-1])
        return next((each for each in folders if is_named([pattern], each, self.any_case)), path)

    def _covers(self, path: str) -> bool:
        return is_named([self.pattern], path, self.any_case)

    def may_be_in(self, source: Source) -> bool:
        """False if text alone shows that the file has no such import."""
        names = [name.casefold() for name in self.names if name not in (DEFAULT, EVERYTHING)]
        if not (self.module or names):
            return True
        text = f"{source.path} {source.text}".casefold()
        if self.module and _last_word(self.module) not in text:
            return False
        return not names or len(names) < len(self.names) or any(name in text for name in names)

    def start_of(self, source: Source) -> str | None:
        """The first lines, which hold every such import. None if text alone cannot tell."""
        return source.start_with(partial(self._is_from, source), self.names)

    def may_be_added(self, source: Source, added: set[str]) -> bool:
        """False if text alone shows that the `added` lines bring no such import."""
        # A list of names can go on over several lines.
        words = [name.casefold() for name in self.names] or [
            _last_word(self.module or self.pattern)
        ]
        new_text = "\n".join(added).casefold()
        if any(each in new_text for each in words):
            return True
        return any(re.search(source.marker, line) for line in added)


@cache
def _last_word(name: str) -> str:
    """One that all which match `name` have. Empty if there is no telling."""
    last = name.removesuffix("**").removesuffix("*").rstrip("/.:").rpartition("/")[2]
    if has_wildcard(last) or name.startswith("node:*"):
        return ""
    words: list[str] = re.findall(r"[a-z0-9]+", last.casefold())
    return words[-1] if words else ""
