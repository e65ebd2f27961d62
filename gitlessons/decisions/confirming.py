"""Holding the checks of an instruction file against the repository's own files.

A ban that those break all over was misread, and so was a duty to run what is not there.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from gitlessons.judge.examples import is_caught
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import CheckEntry
from gitlessons.model.globs import covers
from gitlessons.model.lesson import is_lessons_path
from gitlessons.repo import index
from gitlessons.repo.git import Git
from gitlessons.wording.compile import Compiled
from gitlessons.wording.grammar.paths import of_tests
from gitlessons.wording.grammar.reach import (
    banned_in_messages,
    banned_texts,
    is_about_generated,
    protected_paths,
    required_commands,
    requires_the_tests,
    requires_trailer,
)
from gitlessons.wording.instructions import Line

_FEW_FILES = 5  # these may be older than a ban
_SMALL_SHARE = 0.005
_WRAPPERS = 2  # files, which use a name so that no others need to
_FEWEST_AS_PROOF = 50  # files, of which it says something that none has a name
_TASKS = {
    r"make ([\w-]+)$": ["Makefile", "makefile", "GNUmakefile", "*.mk"],
    r"just ([\w-]+)$": ["justfile", "Justfile", ".justfile", "*.just"],
    r"(?:npm|pnpm|yarn|bun) run ([\w:-]+)$": ["package.json"],
}
_SOME_OF_A_FOLDER = r"(?i)generated (?:[\w*-]+ ){1,4}\(?(?:in|under) "
_OUTPUT = r"\b(?:gen|generated|dist|build|out)\b"
_NOTICE = r"(?i)generated|do not (?:edit|modify)"
_TOP = 2000  # characters
_FILES_LOOKED_AT = 50
_INSTALLED = ["vendor/", "node_modules/", ".venv/", "venv/"]


class Tree:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._searched: set[str] = set()
        self._with_texts: set[str] = set()  # the files that have any of those

    def search_for(self, checks: list[CheckEntry]) -> None:
        """One search serves many checks, which matters in a large repository."""
        texts = {text for check in checks for text in banned_texts(check)}
        if new := texts - self._searched:
            self._searched |= new
            self._with_texts.update(index.files_with(self._git, sorted(new)))

    def contradicts(self, entry: CheckEntry, rule: str) -> bool:
        if banned_texts(entry):
            few = max(_FEW_FILES, int(len(self._paths) * _SMALL_SHARE))
            return self._is_broken_in_more_than(few, entry)
        if requires_the_tests(entry):
            return not any(covers(of_tests(), path) for path in self._paths)
        if commands := required_commands(entry):
            return all(map(self._is_missing, commands))
        if is_about_generated(entry) and re.search(_SOME_OF_A_FOLDER, rule):
            return not all(map(self._is_all_generated, protected_paths(entry)))
        # A kind of file, such as "lock files", has a pattern for each that there might be.
        named = (each for each in protected_paths(entry) if each.split("**/")[-1] in rule)
        return any(map(self._is_misplaced, named))

    def at_the_top(self, entry: CheckEntry, rule: str) -> CheckEntry:
        """A rule about the README or `docs/` means the one at the top, though there are more."""
        named = {each for each in protected_paths(entry) if each.rstrip("*") in rule}
        meant = set(filter(self._is_one_of_many, named))
        (check,) = checks_in([entry])
        return check.with_patterns(lambda each: f"/{each}" if each in meant else each, True).entry

    def does_without(self, entry: CheckEntry) -> bool:
        """Then the text that it bans has no use here that is fine."""
        (check,) = checks_in([entry])
        # A sparse checkout lacks some, and those were not searched.
        seen = (path for path in self._paths if check.reads(path) and self._file(path).is_file())
        is_large = _has_more_than(_FEWEST_AS_PROOF, seen)
        return is_large and not self._is_broken_in_more_than(_WRAPPERS, entry)

    def sparing_wrappers(self, entry: CheckEntry) -> CheckEntry:
        """The few files that use a name so that no others need to may go on using it."""
        (check,) = checks_in([entry])
        wrappers = [f"/{path}" for path in sorted(self._with_texts) if self._breaks(path, entry)]
        return check.narrowed([], wrappers).entry

    @cached_property
    def _paths(self) -> list[str]:
        return index.tracked_or_new(self._git)

    def _is_broken_in_more_than(self, most: int, entry: CheckEntry) -> bool:
        self.search_for([entry])
        return _has_more_than(most, (p for p in self._with_texts if self._breaks(p, entry)))

    def _breaks(self, path: str, entry: CheckEntry) -> bool:
        (check,) = checks_in([entry])
        content = self._text(path) if check.reads(path) else ""
        may_break = any(text in content for text in banned_texts(entry))
        return may_break and is_caught([entry], {"write": path, "content": content})

    def _is_all_generated(self, pattern: str) -> bool:
        """Going by the folder's name, or by the notice that a generator puts atop each file."""
        paths = islice(self._matching(pattern), _FILES_LOOKED_AT)
        tops = (self._text(path)[:_TOP] for path in paths)
        return bool(re.search(_OUTPUT, pattern)) or all(re.search(_NOTICE, top) for top in tops)

    def _is_misplaced(self, pattern: str) -> bool:
        """A plain path may be built or ignored, so it counts unless it is found further down."""
        if any(self._matching(pattern)):
            return False
        plain = pattern.rstrip("/*")
        has_wildcard = "*" in plain.replace("/**/", "/")
        return has_wildcard or any(self._matching(f"**/{pattern.lstrip('/')}"))

    def _is_one_of_many(self, pattern: str) -> bool:
        theirs = [path for path in self._matching(pattern) if not is_lessons_path(path)]
        if pattern.startswith("README"):
            return len(theirs) > 1 and any("/" not in path for path in theirs)
        is_folder = re.fullmatch(r"[\w.-]+/", pattern) and pattern not in _INSTALLED
        return bool(is_folder) and {path.startswith(pattern) for path in theirs} == {True, False}

    def _is_missing(self, command: str) -> bool:
        program = command.partition(" ")[0].removeprefix("./")
        if re.match(r"[\w.-]+/", program) and not covers(_INSTALLED, program):
            return not any(self._matching(f"**/{program}"))
        for wording, names in _TASKS.items():
            if task := re.match(wording, command):
                return self._is_no_task(task[1], names)
        return False

    def _is_no_task(self, task: str, names: list[str]) -> bool:
        texts = [self._text(path) for name in names for path in self._matching(name)]
        return any(texts) and not any(task in text for text in texts)

    def _matching(self, pattern: str) -> Iterator[str]:
        literal = max(re.split(r"\[.*?\]|[*?/]", pattern), key=len)  # far quicker to look for
        return (path for path in self._paths if literal in path and covers([pattern], path))

    def _file(self, path: str) -> Path:
        return Path(self._git.directory, path)

    def _text(self, path: str) -> str:
        file = self._file(path)
        try:
            return "" if file.is_symlink() else file.read_text("utf-8", errors="replace")
        except OSError:
            return ""


def _has_more_than(most: int, paths: Iterator[str]) -> bool:
    return any(islice(paths, most, None))


def without_impossible_duties(lines: list[Line]) -> list[Line]:
    """A file may ask that commits be signed off, and forbid agents to do that."""
    checks = [check for line in lines for check in line.compiled.checks]
    banned = [name for check in checks for name in banned_in_messages(check)]
    return [
        line._replace(compiled=Compiled([])) if _requires_any(banned, line) else line
        for line in lines
    ]


def _requires_any(trailers: list[str], line: Line) -> bool:
    return any(requires_trailer(c, name) for c in line.compiled.checks for name in trailers)
