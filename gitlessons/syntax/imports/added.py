"""The forbidden imports that a change adds, as against those that it keeps, rewords or moves."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import product

from gitlessons.syntax.imports.bans import Ban
from gitlessons.syntax.imports.project import Project
from gitlessons.syntax.imports.source import EVERYTHING, Import, Source
from gitlessons.syntax.languages import language_of
from gitlessons.syntax.limits import why_unreadable

_READERS = {
    "python": "python.Python",
    "javascript": "javascript.WithJsx",
    "typescript": "javascript.TypeScript",
    "tsx": "javascript.WithJsx",
    "go": "go.Go",
    "rust": "rust.Rust",
    "java": "jvm.Java",
    "kotlin": "jvm.Kotlin",
}
_MAX_REPORTED = 50  # of one file
_MAX_COMPARED = 200  # of the imports that it had, with each new one
_FENCES = r"/\*|\*/|\"\"\"|'''|`"  # taking one away can turn other lines into code


def source_of(path: str, text: str, project: Project) -> Source:
    module, _, name = _READERS[language_of(path)].partition(".")
    reader: type[Source] = getattr(__import__(f"{__package__}.{module}", fromlist=[name]), name)
    return reader(path, text, project)


class Held:
    """Imports of one version of a file that a ban forbids."""

    def __init__(self, source: Source, ban: Ban, imports: Iterable[Import]) -> None:
        self._source, self._ban = source, ban
        self.imports: list[Import] = []
        self._marks: set[tuple[str, str]] = set()
        self._modules: set[str] = set()
        self._wildcards: set[str] = set()
        for imported in imports:
            self.add(imported)

    def add(self, imported: Import) -> None:
        self.imports.append(imported)
        self._marks.update(self._marks_of(self._source, imported))
        self._modules.add(imported.module)
        if imported.name == EVERYTHING:
            self._wildcards.add(imported.module)

    def has(self, owner: Source, imported: Import) -> bool:
        """Whether one is of the same module; under a ban of names, of the same name too."""
        alike = self._modules if imported.name == EVERYTHING else self._wildcards
        if imported.module in alike and not self._ban.names:
            return True
        return not self._marks.isdisjoint(self._marks_of(owner, imported))

    def _marks_of(self, source: Source, imported: Import) -> list[tuple[str, str]]:
        names = self._ban.names_in(imported, imported.module.split(source.separator))
        return list(product(source.keys(imported), names or [""]))


class Revision:
    """A file after a change, and its versions before."""

    def __init__(
        self, project: Project, path: str, old_path: str, befores: tuple[str, ...], after: str
    ) -> None:
        self.after = source_of(path, after, project)
        self._befores = [source_of(old_path, text, project) for text in befores]
        self._held: dict[tuple[Source, Ban], Held] = {}

    def added(self, ban: Ban) -> Iterator[Import]:
        """One for each module, and no more than one on a line."""
        if not (ban.may_be_in(self.after) and self._is_readable and self._may_add(ban)):
            return
        if self._keeps_its_start(ban):
            return
        # Unlike a path, a name is quick to test, and may spare parsing the earlier versions.
        if not (ban.pattern or any(ban.forbids(self.after, each) for each in self.after.imports)):
            return
        lines: set[int] = set()
        reported = Held(self.after, ban, [])
        for imported in self._newly_spelled:
            if imported.line in lines or not ban.forbids(self.after, imported):
                continue
            if reported.has(self.after, imported):
                continue
            if not any(self._was_in(before, ban, imported) for before in self._befores):
                lines.add(imported.line)
                reported.add(imported)
                yield imported
            if len(lines) == _MAX_REPORTED:
                return

    def gives_up(self, ban: Ban, taker: "Revision", imported: Import) -> bool:
        """Whether this file had the import, and it or code that uses it went to `taker`."""
        before = self._befores[0]
        if before.endings != taker.after.endings or not self._is_readable:
            return False
        moved = self._removed_lines & taker._added_lines
        if not (moved and self._held_by(before, ban).has(taker.after, imported)):
            return False
        word = rf"(?<![\w$]){re.escape(imported.local)}(?![\w$])"
        if imported.local and any(re.search(word, line) for line in moved):
            return True
        return not self._held_by(self.after, ban).has(taker.after, imported)

    @cached_property
    def _is_readable(self) -> bool:
        return not why_unreadable(*(each.text for each in (self.after, *self._befores)))

    @cached_property
    def _changed_lines(self) -> tuple[set[str], set[str]]:
        old, new = _lines(self._befores[0]), _lines(self.after)
        return _more_often(new, old), _more_often(old, new)

    @property
    def _added_lines(self) -> set[str]:
        return self._changed_lines[0]

    @property
    def _removed_lines(self) -> set[str]:
        return self._changed_lines[1]

    def _may_add(self, ban: Ban) -> bool:
        lines = self._added_lines
        if any(re.search(_FENCES, line) for line in self._removed_lines):
            lines = set(_lines(self.after))
        return bool(lines) and ban.may_be_added(self.after, lines)

    def _keeps_its_start(self, ban: Ban) -> bool:
        """Whether the lines that hold every such import are as they were, so that none is new."""
        start = ban.start_of(self.after)
        return start is not None and any(each.text.startswith(start) for each in self._befores)

    @cached_property
    def _newly_spelled(self) -> Collection[Import]:
        """The first of each spelling."""
        befores = [before for before in self._befores if before.text]
        had = {_spelling(each) for before in befores for each in before.imports}
        new: dict[tuple[str, str], Import] = {}
        for imported in sorted(self.after.imports, key=lambda each: each.line):
            if _spelling(imported) not in had:
                new.setdefault(_spelling(imported), imported)
        return new.values()

    def _was_in(self, before: Source, ban: Ban, imported: Import) -> bool:
        had = self._held_by(before, ban)
        if had.has(self.after, imported):
            return True
        if ban.pattern and any(_is_renamed(before, old, imported) for old in self._dropped(before)):
            return True
        olds = had.imports[:_MAX_COMPARED]
        gone = [old for old in olds if not self._held_by(self.after, ban).has(before, old)]
        return any(self._is_mended(before, old, imported) for old in gone)

    def _dropped(self, before: Source) -> list[Import]:
        kept = {each.module for each in self.after.imports}
        return [old for old in before.imports if old.module not in kept][:_MAX_COMPARED]

    def _is_mended(self, before: Source, old: Import, new: Import) -> bool:
        """Whether `new` takes the place of `old` because what that took was moved or renamed."""
        if _taken(old) and _taken(old) == _taken(new):
            return True
        was, now = before.places(old), self.after.places(new)
        return bool(was and now) and now[0].exists and not was[0].exists

    def _held_by(self, source: Source, ban: Ban) -> Held:
        if (source, ban) not in self._held:
            forbidden = (each for each in source.imports if ban.forbids(source, each))
            self._held[source, ban] = Held(source, ban, forbidden)
        return self._held[source, ban]


def added_imports(
    revisions: list[Revision], ban: Ban, earlier: Callable[[], list[Revision]]
) -> Iterator[tuple[str, Import]]:
    """Each with its file. `earlier` gives the other changes that code may have come from."""
    for revision in revisions:
        for imported in revision.added(ban):
            others = [other for other in (*revisions, *earlier()) if other is not revision]
            if not any(other.gives_up(ban, revision, imported) for other in others):
                yield revision.after.path, imported


def _is_renamed(before: Source, old: Import, new: Import) -> bool:
    """Once the project or an alias has a new name, an import by the old one leads nowhere."""
    old_end, new_end = (each.module.rpartition(before.separator)[2] for each in (old, new))
    if (old_end, _taken(old)) != (new_end, _taken(new)):
        return False
    return all(place.guessed_root is not None for place in before.places(old))


def _spelling(imported: Import) -> tuple[str, str]:
    return imported.module, imported.name


def _taken(imported: Import) -> str:
    return imported.local if imported.is_whole else imported.name


def _more_often(lines: Counter[str], others: Counter[str]) -> set[str]:
    return {line for line, count in lines.items() - others.items() if count > others[line]}


def _lines(source: Source) -> Counter[str]:
    return Counter(filter(None, map(str.strip, source.text.split("\n"))))
