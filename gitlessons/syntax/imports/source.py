"""What the reader of every language provides."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from gitlessons.model import wildcards
from gitlessons.model.record import Record
from gitlessons.syntax.imports.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.syntax.trees import Node

EVERYTHING = "*"
DEFAULT = "default"
_MAX_MODULE_LENGTH = 500
_MAX_RECOVERED = 200


class Import(Record):
    module: str  # as the file spells it
    name: str  # what it takes from there; empty for the module itself
    line: int
    local: str = ""  # what the file calls it
    # For code such as os.path.join, the import that it goes through.
    through: "Import | None" = None

    @property
    def is_whole(self) -> bool:
        return self.name in ("", EVERYTHING, DEFAULT)


class Place(Record):
    """Where in the project an import leads."""

    paths: list[str]  # one file, or the forms that it may take if it is not there yet
    exists: bool = False
    # Where nothing shows that the import is of this project: the folder that it is guessed to
    # start from, and whether its name is like that of the project's own packages.
    guessed_root: str | None = None
    looks_own: bool = False


class Source(ABC):
    """One version of one file. Nothing is parsed until its `imports` are asked for."""

    grammar: str
    separator = "."
    endings: tuple[str, ...]  # of the files that it can import
    marker: str  # a pattern that a line has if it names the module of an import
    statement = ""  # a pattern for a whole import statement
    not_code: tuple[str, ...]  # the kinds of node for comments and the text of strings

    def __init__(self, path: str, text: str, project: Project) -> None:
        self.path, self.project = path, project
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n")

    # Reading.

    def start_with(self, is_from: Callable[[Import], bool], names: Sequence[str]) -> str | None:
        """The first lines, which hold all its imports from such modules; of `names`, if given.

        Empty if it has none, and None if text alone cannot tell.
        """
        return None

    @abstractmethod
    def stated(self, tree: "Node") -> Iterable[Import]: ...

    def used(self, stated: list[Import]) -> Iterable[Import]:
        """What code takes from the modules that are imported whole."""
        whole = {each.local: each for each in stated if each.is_whole}
        for line, found in self.in_code(r"(?<![\w$.])([\w$]++)\.([\w$]+)"):
            if through := whole.get(found[1]):
                yield Import(through.module, found[2], line, found[2], through)

    @cached_property
    def imports(self) -> list[Import]:
        found = dict.fromkeys([*self._statements, *self.used(self._statements)])
        return [each for each in found if 0 < len(each.module) <= _MAX_MODULE_LENGTH]

    @cached_property
    def _statements(self) -> list[Import]:
        in_tree = list(self.stated(self.tree))
        return in_tree + list(self._recovered(in_tree)) if self.statement else in_tree

    @cached_property
    def tree(self) -> "Node":
        return self._parsed(self.text)

    def _parsed(self, text: str) -> "Node":
        from gitlessons.syntax.trees import tree_of

        return tree_of(text, self.grammar)

    def _recovered(self, in_tree: list[Import]) -> Iterator[Import]:
        """A syntax error or a macro can keep a statement out of the tree. It is parsed alone."""
        known = set() if self.tree.find(kind="ERROR") else {each.line for each in in_tree}
        missed = (each for each in self.in_code(self.statement) if each[0] not in known)
        for line, found in islice(missed, _MAX_RECOVERED):
            alone = self._parsed(self.text[found.start() : found.end()].lstrip() + "\n")
            yield from (each._replace(line=each.line + line - 1) for each in self.stated(alone))

    def in_code(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Matches outside comments and strings, each with its line."""
        for found in re.finditer(pattern, self._code, re.MULTILINE):
            yield bisect_left(self._line_ends, found.start()) + 1, found

    @cached_property
    def _code(self) -> str:
        """The text with spaces for comments and strings, so that all else keeps its place."""
        pieces, done = [], 0
        for node in nodes(self.tree, *self.not_code):
            span = node.range()
            start, end = span.start.index, span.end.index
            if start >= done:
                pieces += [self.text[done:start], " " * (end - start)]
                done = end
        return "".join([*pieces, self.text[done:]])

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    # Where an import leads.

    @abstractmethod
    def places(self, imported: Import) -> list[Place]:
        """None for what is not of this project; several if it could be any of them."""

    def full_names(self, imported: Import) -> list[str]:
        """Each way to spell what is imported."""
        return [self.dotted(imported.module, imported.name)]

    def is_within(self, module: str, imported: Import) -> bool:
        """Whether this file is itself in the module that it takes `imported` from."""
        return False

    def keys(self, imported: Import) -> set[str]:
        """Two imports that share one of these are of the same module."""
        return {imported.module}

    def files_or_names(self, imported: Import) -> set[str]:
        """The `keys` where an imported name may itself be a module."""
        places = self.places(imported)
        if places and places[0].exists:
            return set(places[0].paths)
        return {*self.full_names(imported), *self.full_names(imported._replace(name=""))}

    def below(self, imported: Import, module: str) -> list[str] | None:
        """The rest of its name after `module`. None if it is not from there."""
        for name in self.full_names(imported):
            if (rest := self.rest_of(name, module)) is not None:
                return rest
        return None

    def rest_of(self, name: str, module: str) -> list[str] | None:
        names = name.split(self.separator)
        wanted = module.removesuffix(self.separator).split(self.separator)
        if len(names) >= len(wanted) and all(map(wildcards.matches, names, wanted)):
            return names[len(wanted) :]
        return None

    def dotted(self, *names: str) -> str:
        return self.separator.join(filter(None, names))


def nodes(tree: "Node", *kinds: str) -> list["Node"]:
    return tree.find_all(any=[{"kind": kind} for kind in kinds])


def line_of(node: "Node") -> int:
    from gitlessons.syntax import trees  # loaded by now, but not when this module is

    return trees.line_of(node)


def field_text(node: "Node", field: str) -> str:
    child = node.field(field)
    return child.text() if child else ""


def arguments_of(call: "Node") -> list["Node"]:
    arguments = call.field("arguments")
    given = arguments.named_children() if arguments else []
    return [node for node in given if node.kind() != "comment"]
