"""A test, a suite or a helper, with the assertions and skips that are its own."""

import re
from collections.abc import Iterator
from functools import cached_property

from gitlessons.model.record import Record
from gitlessons.syntax.suites import words
from gitlessons.syntax.suites.reader import (
    HOOK,
    TEST,
    Block,
    Call,
    Mark,
    Reader,
    Span,
    blanked,
    span_of,
)
from gitlessons.syntax.trees import Node, line_of

RETURN = r"(return(@\w+)?( None| nil| undefined| Ok\(\(\)\)| done\(\))?|next)\s*;?"
_NOTE = r"(print|console\.|t\.Log|e?println|puts|System\.out|log)[^\n]*\s+"
_BARE_RETURN = re.compile(RETURN)
_RETURN_IF = re.compile(rf"[\s){{:]*(then\s+)?({_NOTE})?{RETURN}\s*(\}}|end)?")
_RUBY_RETURN_IF = re.compile(r"(return|next) (if|unless)\b.*")


class Assertion(Record):
    text: str
    span: Span

    @property
    def key(self) -> str:
        return words.squeezed(self.text)


class Unit:
    def __init__(self, reader: Reader, path: str, block: Block) -> None:
        self.reader, self.path, self.block = reader, path, block
        self.role, self.name = block.role, " ".join(block.name.split())
        self.span = Span(span_of(block.first or block.node).start, span_of(block.node).end)
        self.outer: Unit | None = None
        self.inner: list[Unit] = []
        self.block_marks = tuple(filter(None, block.marks))
        self.own_marks = list(self.block_marks)
        self.written: dict[Assertion, Node] = {}  # those that cannot fail too
        self.calls: list[Call] = []

    @property
    def is_test(self) -> bool:
        return self.role == TEST

    @property
    def line(self) -> int:
        return line_of(self.block.node)

    def around(self) -> Iterator["Unit"]:
        unit = self
        while unit.outer:
            yield (unit := unit.outer)

    @cached_property
    def suites(self) -> tuple[str, ...]:
        return tuple(unit.name for unit in self.around() if unit.name)[::-1]

    @cached_property
    def text(self) -> str:
        """With its decorators, and without the units inside it."""
        return self._own(self.span)

    @cached_property
    def body(self) -> str:
        return self._own(span_of(self.block.body)) if self.block.body else ""

    def _own(self, span: Span) -> str:
        start, end = span
        inner = (unit.span for unit in self.inner if start <= unit.span.start < end)
        holes = [Span(hole.start - start, hole.end - start) for hole in inner]
        return blanked(self.reader.code[start:end], holes)

    @cached_property
    def key(self) -> str:
        return words.squeezed(self.body)

    @cached_property
    def content(self) -> str:
        """Its body, and the cases that a decorator gives it."""
        return self.text.replace(self.block.name, "", 1)

    @cached_property
    def words(self) -> frozenset[str]:
        return words.words_in(self.content)

    @cached_property
    def repeats(self) -> int:
        """How many loops and tables of cases it is in or has."""
        return sum(words.repeats_in(unit.content) for unit in (self, self.outer) if unit)

    @cached_property
    def assertions(self) -> list[Assertion]:
        """Those that can fail. One that is written twice in a row counts once."""
        found: list[Assertion] = []
        for assertion in sorted(self.written, key=lambda each: each.span):
            if self._can_fail(assertion) and not (found and self._repeats(found[-1], assertion)):
                found.append(assertion)
        return found

    def _can_fail(self, assertion: Assertion) -> bool:
        node = self.written[assertion]
        if words.is_hollow(assertion.text) or self.reader.is_swallowed(node):
            return False
        branches = self.reader.branches_around(node, self.span.start)
        return all(runs is not False for _, runs in branches)

    def _repeats(self, first: Assertion, second: Assertion) -> bool:
        between = self.reader.code[first.span.end : second.span.start]
        return first.key == second.key and not words.squeezed(between)

    @cached_property
    def marks(self) -> list[Mark]:
        """All that hold for it, from its suites and their hooks too."""
        hooks = [mark for unit in self.inner if unit.role == HOOK for mark in unit.own_marks]
        inherited = self.outer.marks if self.outer else []
        found = [*self.own_marks, *self._early_returns(), *self._conditions(), *hooks, *inherited]
        return list(dict.fromkeys(found))

    def _conditions(self) -> Iterator[Mark]:
        limit = self.outer.span.start if self.outer else 0
        for branch, runs in self.reader.branches_around(self.block.node, limit):
            if not runs:
                yield self.reader.mark(branch, always=runs is False)

    def _early_returns(self) -> Iterator[Mark]:
        if not (self.is_test and re.search(r"\b(return|next)\b", self.body)):
            return
        reader = self.reader
        first_check = min((each.span.start for each in self.written), default=self.span.end)
        for statement in reader.statements_in(self.block.body)[:-1]:
            if _BARE_RETURN.fullmatch(reader.code_of(statement).strip()):
                yield reader.mark(statement)
            # After an assertion, such an `if` narrows a type or spares a second failure.
            elif span_of(statement).end <= first_check and (mark := self._return_if(statement)):
                yield mark

    def _return_if(self, statement: Node) -> Mark | None:
        reader = self.reader
        branch = statement if statement.kind() in reader.ifs else statement.child(0)
        condition = reader.condition_of(branch) if branch and branch.kind() in reader.ifs else None
        if not (branch and condition):
            return None
        rest = reader.code[span_of(condition).end : span_of(branch).end]
        if not (_RETURN_IF.fullmatch(rest) or _RUBY_RETURN_IF.match(reader.code_of(branch))):
            return None
        return reader.skip_if(
            branch, reader.code_of(condition), not branch.kind().startswith("unless")
        )
