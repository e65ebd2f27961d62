"""Imports in JavaScript and TypeScript."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from gitlessons.model.globs import relative
from gitlessons.syntax.imports import npm
from gitlessons.syntax.imports.javascript_files import ENDINGS, Resolver, stem_of
from gitlessons.syntax.imports.source import (
    DEFAULT,
    EVERYTHING,
    Import,
    Place,
    Source,
    arguments_of,
    field_text,
    line_of,
    nodes,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.syntax.trees import Node

Names = Iterator[tuple[str, str]]  # each with what the file calls it

_IMPORTERS = r"^(import|require|module\.require)$"
# The module may be on a later line than its call, and after a comment for the bundler.
_MAY_NAME_A_MODULE = re.compile(r"""\b(?:import|require|from)\b|(?:^|\*/)[\s(]*+["'`]""")
_QUOTED = re.compile(r"""(["'`])(?=(.{0,500}?)(?:\1|$))""")
_WRAPPERS = ("await_expression", "parenthesized_expression", "as_expression")


class TypeScript(Source):
    grammar = "typescript"
    separator = "/"
    endings = ENDINGS
    marker = r"""\b(?:import|require|from)\b|^\s*+["'`][^\s"'`]++["'`]"""
    statement = r"""^(?:import|export)\b(?:[\w$ ,*]|\{[^{}]*+\}){0,200}+["'].*"""
    not_code: tuple[str, ...] = ("comment", "string_fragment", "regex_pattern")

    def start_with(self, is_from: Callable[[Import], bool], names: Sequence[str]) -> str | None:
        """A name is taken before the end of the line that has its module, or else after a dot."""
        ends = (end for module, end in self._likely_modules() if is_from(Import(module, "", 0)))
        start = f"{self.text}\n"[: max(ends, default=0)]
        if not (start and names):
            return start
        name = rf"(?:{'|'.join(map(re.escape, names))})(?![\w$])"
        if any(re.search(rf"{before}\s*{name}", self.text) for before in (r"\.", r"\*/")):
            return None
        if DEFAULT in names or EVERYTHING in names:  # these are taken without being spelled
            return start
        return start if re.search(rf"(?<![\w$]){name}", f"{self.path} {start}") else ""

    def _likely_modules(self) -> Iterator[tuple[str, int]]:
        """Whatever follows a quote on a line that may name one, each with the end of its line."""
        end = 0
        for line in self.text.split("\n"):
            end += len(line) + 1
            if ('"' in line or "'" in line or "`" in line) and _MAY_NAME_A_MODULE.search(line):
                yield from ((_before_hole(found[2]), end) for found in _QUOTED.finditer(line))

    def stated(self, tree: "Node") -> Iterator[Import]:
        for node in nodes(tree, "import_statement", "export_statement", "import_require_clause"):
            if source := node.field("source"):
                yield from _imports(_literal(source), _names_stated(node), node)
        calls = tree.find_all(
            kind="call_expression", has={"field": "function", "regex": _IMPORTERS}
        )
        for call in calls:
            for argument in arguments_of(call)[:1]:
                yield from _imports(_literal(argument), _names_taken_from(call), call)

    def full_names(self, imported: Import) -> list[str]:
        return npm.spellings(imported.module)

    def below(self, imported: Import, module: str) -> list[str] | None:
        rest = super().below(imported, module)
        last_name = module.rpartition("/")[2]
        if rest is None and imported.module.startswith(".") and last_name in imported.module:
            return self._below_folder_of(module, self._stem(imported.module))
        return rest

    def is_within(self, module: str, imported: Import) -> bool:
        return self._below_folder_of(module, self.path) is not None

    def _below_folder_of(self, module: str, path: str) -> list[str] | None:
        """A module with no folder in its name, such as @/ or ../, stands for a way to spell."""
        if module.startswith(".") or not re.search(r"/\w", module):
            return None
        folder = self._stem(module)
        rest = relative(path, folder) if folder else None
        return None if rest is None else rest.split("/")

    def keys(self, imported: Import) -> set[str]:
        return {self._stem(imported.module) or npm.spellings(imported.module)[-1]}

    def places(self, imported: Import) -> list[Place]:
        place = self._resolver.place_of(imported.module)
        return [place] if place else []

    def _stem(self, module: str) -> str:
        place = self._resolver.place_of(module)
        return stem_of(place.paths[0]) if place else ""

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.project, self.path)


class WithJsx(TypeScript):
    """JavaScript is read as TSX, which also has Flow's `import type`."""

    grammar = "tsx"
    not_code = (*TypeScript.not_code, "jsx_text")


def _imports(module: str, names: Names, node: "Node") -> list[Import]:
    line = line_of(node)
    return [Import(module, name, line, local) for name, local in list(names) or [("", "")]]


def _literal(node: "Node") -> str:
    """Of a template, the folders before the first hole."""
    if node.kind() not in ("string", "template_string"):
        return ""
    return _before_hole(node.text()[1:-1])


def _before_hole(text: str) -> str:
    start, hole, _ = text.partition("${")
    return start[: start.rfind("/") + 1] if hole else start


def _names_stated(statement: "Node") -> Names:
    for node in nodes(statement, "import_specifier", "export_specifier"):
        name = field_text(node, "name").strip("\"'")
        yield name, field_text(node, "alias") or name
    for clause in nodes(statement, "import_clause", "namespace_import", "import_require_clause"):
        for node in clause.named_children():
            if node.kind() == "identifier":
                yield (EVERYTHING if clause.kind() == "namespace_import" else DEFAULT), node.text()


def _names_taken_from(call: "Node") -> Names:
    holder = call.parent()
    for _ in _WRAPPERS:
        if holder and holder.kind() in _WRAPPERS:
            holder = holder.parent()
    if holder and holder.kind() == "member_expression":
        if (name := field_text(holder, "property")) not in ("then", "catch"):
            yield name, ""
    elif holder and holder.kind() == "variable_declarator" and (target := holder.field("name")):
        yield from _names_bound_by(target)


def _names_bound_by(target: "Node") -> Names:
    if target.kind() == "identifier":
        yield "", target.text()
    for node in target.named_children():
        if node.kind() == "pair_pattern":
            yield field_text(node, "key"), field_text(node, "value")
        elif node.kind() in ("shorthand_property_identifier_pattern", "object_assignment_pattern"):
            name = field_text(node, "left") or node.text()
            yield name, name
