"""The examples on a page of the manual: reading them, comparing their output, and writing it anew.

A `console` block is a series of steps. Each is a prompt with what is typed, and then the output:

    $ COMMAND          you, in your terminal
    sam$ COMMAND       a colleague, in another clone
    you> WORDS         you, to Claude Code
    agent$ COMMAND     Claude Code, in the turn that those words began

A line `...` stands for output that is left out. Comments, which a reader does not see, do the rest:

    <!-- file: NAME -->        saves the next block as that file
    <!-- run: $ COMMAND -->    is a step whose output is not shown
    <!-- scene: NAME -->       starts again, with a new person and repository
"""

import difflib
import re
from dataclasses import dataclass, field

OMISSION = "..."
FILE, SCENE = "file", "scene"
_STEP = re.compile(r"(\$|sam\$|you>|agent\$) (.*)")
_COMMENT = re.compile(r"<!-- (file|run|scene): (.*) -->")
_FENCE = "```"


@dataclass
class Step:
    prompt: str
    typed: str
    line: int  # counted from 1
    shown: list[str] = field(default_factory=list)
    is_hidden: bool = False

    def agrees_with(self, printed):
        pattern = "".join(r"(?:.*\n)+" if line == OMISSION else re.escape(f"{line}\n") for line in self.shown)
        return self.is_hidden or bool(re.fullmatch(pattern, "".join(f"{line}\n" for line in printed)))

    def refreshed(self, printed):
        """What the page should show. An omission stays unless a line beside it has changed."""
        if self.agrees_with(printed):
            return self.shown
        lines = []
        changes = difflib.SequenceMatcher(None, self.shown, printed, autojunk=False).get_opcodes()
        for _, start, end, new_start, new_end in changes:
            is_omitted = self.shown[start:end] == [OMISSION] and new_end > new_start
            lines += [OMISSION] if is_omitted else printed[new_start:new_end]
        return lines


def steps_of(page):
    """A block that is neither steps nor a file is an error, so that no example goes untested."""
    steps, lines = [], enumerate(page.splitlines(), 1)
    for number, line in lines:
        comment = _COMMENT.fullmatch(line)
        if comment and comment[1] == FILE:
            next(lines)
            steps.append(Step(FILE, comment[2], number, [text for _, text in _rest_of_block(lines)], is_hidden=True))
        elif comment and comment[1] == SCENE:
            steps.append(Step(SCENE, comment[2], number, is_hidden=True))
        elif comment:
            steps.append(Step(*_STEP.fullmatch(comment[2]).groups(), number, is_hidden=True))
        elif line == f"{_FENCE}console":
            steps += _steps_in(_rest_of_block(lines))
        elif line.startswith(_FENCE):
            block = "\n".join(text for _, text in _rest_of_block(lines))
            assert installers_in(block), f"nothing runs the block at line {number}"
    return steps


def installers_in(text):
    """The commands that install the program, which tests/install/test_packaging.py runs."""
    return re.findall(r"(?m)(?:^|# or: )((?:pipx|uv tool) install \S+)", text)


def with_output(page, results):
    """The page, with each step's output brought up to date."""
    lines = page.splitlines()
    for step, printed in reversed(results):
        if not step.is_hidden:
            lines[step.line : step.line + len(step.shown)] = step.refreshed(printed)
    return "\n".join(lines) + "\n"


def _rest_of_block(lines):
    for number, line in lines:
        if line == _FENCE:
            return
        yield number, line


def _steps_in(block):
    steps = []
    for number, line in block:
        if start := _STEP.fullmatch(line):
            steps.append(Step(*start.groups(), number))
        else:
            steps[-1].shown.append(line)
    return steps
