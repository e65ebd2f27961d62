"""The way that one call takes through a script on disk.

A command line is short and meant as a whole, so all its branches count. A script serves many
calls, so here a branch counts only if this call may well take it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gitlessons.model.actions import UNKNOWN
from gitlessons.shell.actions import Shell
from gitlessons.shell.calls import Calls
from gitlessons.shell.expand import Scope
from gitlessons.shell.scripts import conditions
from gitlessons.shell.scripts.conditions import FAILS, OPEN, SUCCEEDS, UNLIKELY, Outcome
from gitlessons.shell.syntax import (
    Chain,
    Command,
    Conditional,
    Group,
    Loop,
    Pipeline,
    Simple,
    Word,
)
from gitlessons.shell.trace import Steps
from gitlessons.startup.on_use import fnmatch

MAX_ROUNDS = 20  # of one loop
_NONE = Steps()


class Flow(Shell):
    def __init__(self, outer: Calls) -> None:
        super().__init__(outer.trace.world, outer)
        self._outcome = OPEN  # of the latest command
        self._leaving = ""  # exit, return, break or continue, until what it leaves has been left
        self._has_failed = False  # that exit or return reports a failure
        # For each way by which the script or function may end early and well, what has succeeded.
        self._early_ends: list[tuple[str, Steps]] = []

    @contextmanager
    def _until(self, *ways_out: str) -> Iterator[None]:
        """Around a process or a function, which these builtins leave."""
        trace, first = self._trace, len(self._early_ends)
        yield
        if self._leaving in ways_out:
            self._leaving = ""
        ends, self._early_ends[first:] = self._early_ends[first:], []
        for way, succeeded in ends:
            if way in ways_out:
                trace.proved, trace.given = trace.proved & succeeded, trace.given & succeeded
                self._outcome = OPEN
            else:
                self._early_ends.append((way, succeeded))

    @contextmanager
    def _maybe(self, scope: Scope, is_open: bool, given: Steps = _NONE) -> Iterator[None]:
        """Around what may not run. If it `is_open` whether it does, what it sets is unknown."""
        before = dict(scope.variables)
        with self._trace.perhaps(given):
            yield
            if self._leaving and not self._has_failed:
                self._early_ends.append((self._leaving, self._trace.given | self._trace.proved))
        if is_open or self._leaving:
            for name, value in scope.variables.items():
                if name not in ("@", "*", "#") and before.get(name) != value:
                    scope.variables[name] = [UNKNOWN]
        self._leaving = ""

    def _sequence(self, commands: Iterable[Command], scope: Scope, stdin: str) -> str:
        reached = (command for command in commands if not self._leaving)
        return super()._sequence(reached, scope, stdin)

    def _group(self, node: Group, scope: Scope, stdin: str) -> str:
        if not node.subshell:
            return super()._group(node, scope, stdin)
        with self._until("exit", "return"):
            return super()._group(node, scope, stdin)

    def _pipeline(self, node: Pipeline, scope: Scope, stdin: str) -> str:
        output = super()._pipeline(node, scope, stdin)
        if node.stages[1:]:
            self._outcome, self._leaving = OPEN, ""
        elif node.negated:
            self._outcome = self._outcome.negated()
        return output

    def _chain(self, node: Chain, scope: Scope, stdin: str) -> str:
        trace, output, proved, so_far = self._trace, [], Steps(), SUCCEEDS
        for at, (operator, command) in enumerate(node.links, 1):
            is_reached = so_far.negated() if operator == "||" else so_far
            if is_reached.succeeds is False or self._leaving:
                continue
            given = Steps() if operator == "||" else proved
            with self._entered(is_reached, scope, given), _tolerant(scope, at < len(node.links)):
                trace.proved, self._outcome = given, FAILS if operator == "||" else OPEN
                printed = self._command(command, scope, stdin)
                own, fails = trace.proved, bool(self._leaving) and self._has_failed
            if operator != "||":
                output.append(printed)
                proved, so_far = proved | own, conditions.both(so_far, self._outcome)
            elif fails:
                trace.given |= proved
            else:
                proved = own if is_reached == SUCCEEDS else Steps()
                so_far = conditions.either(so_far, self._outcome)
        trace.proved, self._outcome = proved, so_far
        return "".join(output)

    @contextmanager
    def _entered(self, is_reached: Outcome, scope: Scope, given: Steps) -> Iterator[None]:
        if is_reached == SUCCEEDS:
            self._trace.given |= given
            yield
        else:
            with self._maybe(scope, is_open=False, given=given):
                yield

    def _conditional(self, node: Conditional, scope: Scope, stdin: str) -> str:
        if node.background:
            with self._until("exit", "return"):
                return super()._conditional(node, scope, stdin)
        if node.keyword == "case":
            return self._case(node, scope, stdin)
        if node.keyword == "while":
            return self._while(node, scope, stdin)
        return self._if(node, scope, stdin)

    def _tested(self, condition: Group, scope: Scope, stdin: str) -> Outcome:
        trace, given = self._trace, self._trace.given
        self._outcome, trace.proved, trace.disproved = SUCCEEDS, _NONE, _NONE
        with _tolerant(scope):
            self._command(condition, scope, stdin)
        trace.given = given
        return self._outcome

    def _if(self, node: Conditional, scope: Scope, stdin: str) -> str:
        trace, output, none_yet = self._trace, "", SUCCEEDS
        for condition, body in node.branches:
            tested = self._tested(condition, scope, stdin)
            if_so, if_not = trace.proved, trace.disproved
            is_reached = conditions.both(none_yet, tested)
            none_yet = conditions.both(none_yet, tested.negated())
            trace.proved = Steps()
            if is_reached == SUCCEEDS:
                return self._command(body, scope, stdin)
            if is_reached.succeeds is not False:
                with self._maybe(scope, is_open=is_reached == OPEN, given=if_so):
                    output += self._command(body, scope, stdin)
                    fails = bool(self._leaving) and self._has_failed
                if fails and len(node.branches) == 1:  # as in: if ! make test; then exit 1; fi
                    trace.given |= if_not
            if none_yet.succeeds is False:
                break
        self._outcome = OPEN
        return output

    def _case(self, node: Conditional, scope: Scope, stdin: str) -> str:
        """With an unknown subject, only the arm for anything else is taken."""
        (_, subject), *arms = node.branches
        text = "".join(self._expander(scope).text(word) for word in _words_of(subject))
        for patterns, body in arms:
            texts = [self._expander(scope).text(word) for word in _words_of(patterns)]
            if not any(fnmatch.fnmatchcase(text, pattern) for pattern in texts):
                continue
            if UNKNOWN not in text:
                return self._command(body, scope, stdin)
            with self._maybe(scope, is_open=True):
                return self._command(body, scope, stdin)
        self._outcome, self._trace.proved = OPEN, Steps()
        return ""

    def _while(self, node: Conditional, scope: Scope, stdin: str) -> str:
        """A loop over the arguments is gone through. Any other is taken once."""
        ((condition, body),) = node.branches
        for _ in range(MAX_ROUNDS):
            tested, before = self._tested(condition, scope, stdin), scope.variables.get("@")
            if tested == SUCCEEDS:
                self._command(body, scope, stdin)
            elif tested not in (FAILS, UNLIKELY):
                with self._maybe(scope, is_open=True):
                    self._command(body, scope, stdin)
            if self._ends_loop() or tested != SUCCEEDS or scope.variables.get("@") == before:
                break
        self._outcome, self._trace.proved = OPEN, Steps()
        return UNKNOWN

    def _loop(self, node: Loop, scope: Scope, stdin: str) -> str:
        for item in self._expander(scope).words(node.items)[:MAX_ROUNDS]:
            scope.variables[node.name] = [item]
            with self._entered(OPEN if UNKNOWN in item else SUCCEEDS, scope, Steps()):
                self._command(node.body, scope, stdin)
            if self._ends_loop():
                break
        self._outcome = OPEN
        self._trace.proved = Steps()
        return UNKNOWN

    def _ends_loop(self) -> bool:
        ends = self._leaving not in ("", "continue")
        if self._leaving in ("break", "continue"):
            self._leaving = ""
        return ends


@contextmanager
def _tolerant(scope: Scope, is_tested: bool = True) -> Iterator[None]:
    """`set -e` has no force inside a command whose status is tested."""
    suspended = scope.options & {"errexit"} if is_tested else frozenset()
    scope.options -= suspended
    yield
    scope.options |= suspended


def _words_of(evaluated: Group) -> list[Word]:
    simple = [command for command in evaluated.body if isinstance(command, Simple)]
    return [word for command in simple for _, word in command.assignments]
