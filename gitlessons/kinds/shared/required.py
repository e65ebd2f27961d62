"""What a `run` check requires: one of the commands that it names, or "the tests"."""

import os
from collections.abc import Iterator

from gitlessons.kinds.shared import triggers
from gitlessons.kinds.shared.named_command import is_run_of, words_of
from gitlessons.kinds.shared.words import in_code
from gitlessons.model.actions import Run
from gitlessons.model.facts import Ran
from gitlessons.model.text import listing
from gitlessons.shell.options import program_name
from gitlessons.shell.runners import RUNS_BINARIES

# Why a run does not count, by its outcome.
REASONS = {
    "failed": "failed",
    "shared": "was part of a command that failed",
    "piped": (
        "was piped, which hid its exit status (put `set -o pipefail;` first, or leave the pipe out)"
    ),
    "lost": (
        "had its exit status dropped by what followed it (join commands with &&, not with ; or ||)"
    ),
    "background": "ran in the background, where its result is not seen",
    "empty": "ran no test",
    "ignored": (
        "ran in a script that succeeds even if a test fails (start the test runner itself)"
    ),
}
_STAND_INS = {"gradlew": "gradle", "mvnw": "mvn", "prek": "pre-commit"}
_MOST_NAMED = 3  # a longer list is of all the ways to do one thing


class Required:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._is_long = len(lines) > _MOST_NAMED
        self.is_the_tests = self._is_long and _has_every_test_command(lines)

    def is_met_by(self, run: Run) -> bool:
        if not self.is_the_tests:
            return any(_meets(line, run) for line in self._lines)
        from gitlessons.kinds.shared.suites.commands import is_for_tests
        from gitlessons.kinds.shared.suites.programs import THE_TESTS

        others = (line for line in self._lines if line not in THE_TESTS)
        return is_for_tests(run) or any(_meets(line, run) for line in others)

    def outcome_of(self, ran: Ran) -> str:
        """`mvn install` is still that if it runs no test, but `mvn test` is not."""
        if ran.outcome == "passed-anyway":  # which will do if the lesson names that very script
            return "ignored" if self.is_the_tests else "passed"
        if ran.outcome not in ("passed-empty", "empty"):
            return ran.outcome
        if self.is_the_tests or all(map(_asks_for_tests, self._lines_met_by(ran.run))):
            return "empty"
        if ran.outcome == "passed-empty":
            return "passed"
        return "piped" if ran.run.into else "lost"

    def _lines_met_by(self, run: Run) -> list[str]:
        return [line for line in self._lines if _meets(line, run)]

    def triggers(self) -> Iterator[str]:
        yield from (triggers.of_program(name) for line in self._lines for name in _programs(line))
        if self.is_the_tests:
            from gitlessons.kinds.shared.suites.programs import ALL

            yield triggers.TESTS
            yield from map(triggers.of_program, sorted(ALL))

    def programs(self) -> list[str]:
        """Those that have to be there."""
        if self._is_long:
            return []
        return [os.path.basename(words_of(line)[0]) for line in self._lines]

    @property
    def as_subject(self) -> str:
        if self.is_the_tests:
            return "the test suite"
        lines = in_code(self._lines)
        return f"{lines[0]}, {lines[1]} or the like" if self._is_long else listing(lines)

    @property
    def advice(self) -> str:
        if self.is_the_tests:
            return "Run the tests after your last change, and see them pass."
        return f"Run {self.as_subject} after your last change, and see it pass."

    @property
    def have_passed(self) -> str:
        if not self.is_the_tests:
            return f"{listing(in_code(self._lines))} has passed"
        from gitlessons.kinds.shared.suites.programs import THE_TESTS

        others = in_code([line for line in self._lines if line not in THE_TESTS])
        return f"{listing(['the tests', *others])} have passed"


def _meets(line: str, run: Run) -> bool:
    if run.program not in _programs(line):
        return False
    if is_run_of(line, run):
        return True
    from gitlessons.kinds.shared import same_job  # most runs are settled without it

    program = _plain_name(words_of(line)[0])
    if program == _plain_name(run.program):
        return same_job.does_the_job(line, program, run)
    return same_job.starts_the_binary(line, run)


def _programs(line: str) -> list[str]:
    """Those whose run may meet it."""
    typed, *args = words_of(line)
    program = _plain_name(typed)
    stand_ins = [name for name, plain in _STAND_INS.items() if plain == program]
    binary = [program_name(word) for word in args[:1] if program in RUNS_BINARIES]
    return [program, *stand_ins, *binary]


def _plain_name(typed: str) -> str:
    name = program_name(typed)
    return _STAND_INS.get(name, name)


def _has_every_test_command(lines: list[str]) -> bool:
    from gitlessons.kinds.shared.suites.programs import THE_TESTS

    return THE_TESTS.issubset(lines)


def _asks_for_tests(line: str) -> bool:
    from gitlessons.kinds.shared.suites import commands

    typed, *args = words_of(line)
    run = Run("", program_name(typed), tuple(args), via=(typed,))
    is_any_check = args[:1] == ["check"]
    return commands.names_tests(run) and not commands.is_idle(run) and not is_any_check
