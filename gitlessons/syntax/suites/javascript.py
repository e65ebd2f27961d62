"""Tests in JavaScript and TypeScript. Their many frameworks share `describe`, `it` and `test`."""

import re
from collections.abc import Iterator
from functools import cached_property

from gitlessons.model.record import Record
from gitlessons.syntax.suites.reader import (
    HELPER,
    HOOK,
    SUITE,
    TEST,
    Block,
    Call,
    Mark,
    Reader,
    Span,
    kind_of,
    parents_of,
    span_of,
    unquoted,
)
from gitlessons.syntax.trees import Node

_STARTS = re.compile(r"([xf]?)(it|test|specify|describe|context|suite)")
_CHOICE = re.compile(r"\b(it|test|describe)\.(skip|skipIf|runIf)\b")
_WRAPPER = re.compile(r"(it|test|describe)[A-Z_]\w*|\w+Test")  # a project's own
_FIRST_NAME = re.compile(r"([\w$]{1,200})[.(]")
_LONGEST_NAME = 200
_SUITES = {"describe", "context", "suite"}
_HOOK = re.compile(r"(before|after)(Each|All)?")
_SKIPS = {"skip", "todo", "fixme", "failing", "fails", "fail", "ignore"}
_SKIPS_WHEN = {"skipIf": True, "todoIf": True, "failingIf": True, "runIf": False, "if": False}
_OTHER_MODIFIERS = {"each", "for", "concurrent", "sequential", "serial", "parallel", "shuffle"}
_MODIFIERS = {"only", "describe", *_SKIPS, *_SKIPS_WHEN, *_OTHER_MODIFIERS}
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_STRINGS = ("string", "template_string")
_CONTEXTS = ("t", "ctx", "context", "this", "test", "testInfo")
_OF_CONTEXT = re.compile(
    r"is|not|ok|notOk|true|false|truthy|falsy|fail|like|error|ifError|snapshot|rejects|resolves|"
    r"\w*([eE]quals?|[sS]ame|[tT]hrows?|[mM]atch|[rR]egex)\w*"
)
_OF_EXPECT = {"soft", "poll", "element", "fail", "unreachable"}
_OF_NODE = {"strictEqual", "deepStrictEqual", "deepEqual", "notStrictEqual", "equal", "ok", "fail"}


class _Link(Record):
    """One name in `test.skipIf(isWindows).each(cases)`, with what it is called with."""

    name: str
    node: Node
    arguments: Node | None


class JavaScript(Reader):
    other_branches = ("catch_clause", "switch_case", "ternary_expression", "binary_expression")
    statement_lists = ("statement_block",)

    def blocks(self) -> Iterator[Block]:
        for node in self.find("call_expression"):
            if self._may_be_block(node) and (block := self._block_at(node)):
                yield block
        for node in self.find("function_declaration"):
            yield Block(HELPER, self.code_of(node.field("name")), node, node.field("body"))
        for node in self.find("variable_declarator"):
            value = node.field("value")
            if value and value.kind() in _FUNCTIONS:
                yield Block(HELPER, self.code_of(node.field("name")), node, value.field("body"))

    def _may_be_block(self, call: Node) -> bool:
        """Most calls show by their first name that they are none."""
        first = _FIRST_NAME.match(self.code, call.range().start.index)
        return first is None or first[1] in ("Deno", "t") or bool(self._role([first[1]]))

    def _block_at(self, call: Node) -> Block | None:
        chain = self._chain(call.field("function"))
        names = [link.name for link in chain]
        role = self._role(names)
        outer = call.parent() if role else None
        if outer is None or outer.field("function") == call:  # as `it.each(cases)` is, in turn
            return None
        arguments = self.parts_of(call.field("arguments"))
        function = next((each for each in arguments if each.kind() in _FUNCTIONS), None)
        body = function.field("body") if function else None
        if role == HOOK:
            return Block(HOOK, names[-1], call, body)
        if not arguments or not self._declares(names, arguments):
            return None
        marks = [*self._marks_of(chain), *self._marks_in_options(arguments)]
        if not marks and len(arguments) == 1 and arguments[0].kind() in _STRINGS:
            marks.append(self.mark(call))  # with no function it is pending
        return Block(role, self._title(arguments[0]), call, body or arguments[-1], marks)

    def _chain(self, node: Node | None) -> list[_Link]:
        links: list[_Link] = []
        arguments = None
        while node and len(links) < 6:
            if node.kind() == "call_expression" and arguments is None:
                arguments, node = node.field("arguments"), node.field("function")
                continue
            if node.kind() not in ("identifier", "member_expression", "parenthesized_expression"):
                return []
            name = self.code_of(node.field("property") or node)[:_LONGEST_NAME]
            links.insert(0, _Link(name, node, arguments))
            node, arguments = node.field("object"), None
        return [] if node else links

    def _role(self, names: list[str]) -> str:
        if names[:2] in (["Deno", "test"], ["t", "test"], ["t", "step"]):
            names = ["test", *names[2:]]
        if not names:
            return ""
        if _HOOK.fullmatch(names[-1]) and names[:-1] in ([], ["test"], ["t"]):
            return HOOK
        start = _STARTS.fullmatch(self._chosen_by(names[0]) or names[0])
        wrapper = _WRAPPER.fullmatch(names[0])
        if not (start or wrapper) or not _MODIFIERS.issuperset(names[1:]):
            return ""
        is_suite = start[2] in _SUITES if start else names[0].startswith("describe")
        return SUITE if is_suite or "describe" in names else TEST

    def _chosen_by(self, name: str) -> str:
        """`it` for `(isLinux ? it : it.skip)`, and for a name that is given to that."""
        chosen = _CHOICE.search(name) if name.startswith("(") else None
        return chosen[1] if chosen else self._aliases.get(name, "")

    def _declares(self, names: list[str], arguments: list[Node]) -> bool:
        """Unlike `fit(data)`, or Playwright's `test.skip(isMobile, "why")`."""
        kinds = [argument.kind() for argument in arguments]
        if _WRAPPER.fullmatch(names[0]):
            return kinds[0] in _STRINGS and kinds[-1] in _FUNCTIONS
        if kinds[0] in _STRINGS:
            return len(kinds) > 1 or names[0] != "fit"
        if names[0] == "Deno":
            return True
        return any(kind in _FUNCTIONS for kind in kinds[1:])

    def _title(self, first: Node) -> str:
        title = self._options(first).get("name") or first
        named = first.field("name") if first.kind() in _FUNCTIONS else None
        return unquoted(self.code_of(named or title.field("value") or title))

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """As in `const itOnLinux = isLinux ? it : it.skip`."""
        found = {}
        for node in self.find("variable_declarator"):
            value = node.field("value")
            may_choose = kind_of(value) in ("ternary_expression", "call_expression")
            if may_choose and (chosen := _CHOICE.search(self.code_of(value)[:_LONGEST_NAME])):
                found[self.code_of(node.field("name"))] = chosen[1]
        return found

    def _marks_of(self, chain: list[_Link]) -> Iterator[Mark | None]:
        first = chain[0]
        start = _STARTS.fullmatch(first.name)
        if start and start[1]:
            yield self.mark(first.node, focuses=start[1] == "f")
        elif not start and self._chosen_by(first.name):
            yield self.mark(first.node, always=False)
        for link in chain[1:]:
            if link.name in _SKIPS_WHEN:
                yield self.skip_if(link.node, self.code_of(link.arguments), _SKIPS_WHEN[link.name])
            elif link.name in _SKIPS or link.name == "only":
                yield self.mark(link.node, focuses=link.name == "only")

    def _marks_in_options(self, arguments: list[Node]) -> Iterator[Mark | None]:
        for argument in arguments:
            for key, option in self._options(argument).items():
                value = option.field("value")
                condition = "true" if kind_of(value) in _STRINGS else self.code_of(value)
                mark = self.skip_if(option, condition) if key in (*_SKIPS, "only") else None
                if mark:
                    yield mark._replace(focuses=key == "only")

    def _options(self, node: Node) -> dict[str, Node]:
        options = self.parts_of(node) if node.kind() == "object" else []
        return {unquoted(self.code_of(each.field("key") or each)): each for each in options}

    def skip_by(self, call: Call) -> Mark | None:
        if not self.is_statement(call.node):
            return None
        if call.name in ("pending", "skip") and not call.receiver:
            return self.mark(call.node) if self._is_given(call) else None
        is_skip = call.name in ("skip", "todo", "fixme") and call.receiver in _CONTEXTS
        if not (is_skip or (call.receiver, call.name) == ("test", "fail")):
            return None
        if self._block_at(call.node):
            return None
        arguments = self.parts_of(call.node.field("arguments"))
        if not arguments or arguments[0].kind() in _STRINGS:
            return self.mark(call.node)
        return self.skip_if(call.node, self.code_of(arguments[0]))

    def _is_given(self, call: Call) -> bool:
        """By Jasmine, or by Vitest as `({ skip }) =>`, and not a function of the file's own."""
        if call.name == "skip":
            return bool(re.search(r"\(\{[^}]{0,80}\bskip\b[^}]{0,80}\}\)\s*=>", self.code))
        return not re.search(r"(const|let|var|function) pending\b", self.code)

    def is_assertion(self, call: Call) -> bool:
        if call.receiver == "expect":
            return call.name in _OF_EXPECT
        if call.receiver == "t":
            return bool(_OF_CONTEXT.fullmatch(call.name))
        if not call.receiver and call.name in _OF_NODE:
            return self.is_statement(call.node)
        if call.name == "expect" and not call.receiver:
            return not self.is_statement(call.node)  # without a matcher it checks nothing
        return call.receiver == "assert" or call.name in ("expect", "should")

    def other_assertions(self) -> Iterator[tuple[Node, Span]]:
        """Chai's `total.should.equal(3)`."""
        for node in self.root.find_all(kind="property_identifier", regex="^should$"):
            if self.code.startswith(".", span_of(node).end):
                yield node, self.chain_from(node.parent() or node)

    def is_swallowed(self, assertion: Node) -> bool:
        inner = assertion
        for outer in parents_of(assertion):
            handler = outer.field("handler")
            if handler and inner == outer.field("body"):
                statements = map(self.code_of, self.parts_of(handler.field("body")))
                return all(statement.startswith("console.") for statement in statements)
            inner = outer
        return False
