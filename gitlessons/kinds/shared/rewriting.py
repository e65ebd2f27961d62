"""Which programs of a command line may rewrite files, and what that does to a required run."""

import re
from collections.abc import Sequence

from gitlessons.kinds.shared.nesting import Nesting
from gitlessons.kinds.shared.outcomes import written
from gitlessons.model.actions import Action, Run
from gitlessons.shell import programs
from gitlessons.shell.files import is_formatting
from gitlessons.shell.options import read_arguments

_REWRITING_TASK = r"fmt|format|(?<![a-z])(?:(?:auto)?fix|(?:re|code)?gen(?:erate)?)(?![a-z])"
_REWRITING_GIT_COMMANDS = {"checkout", "merge", "pull", "rebase", "reset", "restore", "switch"}


class Rewriting:
    def __init__(self, actions: Sequence[Action], required: list[Run], root: str) -> None:
        self._line, self._root = Nesting(actions), root
        places = [at for at, run in self._line.runs.items() if run in required]
        # What starts a required run, or is started by one, is a part of it.
        self._required = {
            place for at in places for place in (*self._line.chain(at), *self._line.inside(at))
        }

    def may_spoil(self, run: Run) -> bool:
        """Whether a formatter, a generator or a script comes after `run`.

        Only the files themselves can show its effect, and not even they if the line changes some
        earlier too. What one required run writes spoils no other, or both could never be met.
        """
        line = self._line
        at = line.actions.index(run)
        later = [place for place in line.after(at) if place not in self._required]
        if not any(map(self._may_rewrite, later)):
            return False
        earlier = [place for place in line.runs if place < line.end(at)]
        has_written = written(line.actions[: line.end(at)], self._root)
        return not (has_written or any(map(self._is_made_to_rewrite, earlier)))

    def is_all_required(self) -> bool:
        """Whether nothing but the required runs can change a file."""
        others = (run for at, run in self._line.runs.items() if at not in self._required)
        are_plain = all(programs.is_utility(run.program) for run in others)
        return are_plain and not written(self._line.actions, self._root)

    def _may_rewrite(self, at: int) -> bool:
        run = self._line.runs[at]
        if run.program == "git":
            return not _REWRITING_GIT_COMMANDS.isdisjoint(run.args[:1])
        is_a_script = any(word.endswith(".sh") for word in _naming(run))
        return is_a_script or self._is_made_to_rewrite(at)

    def _is_made_to_rewrite(self, at: int) -> bool:
        run = self._line.runs[at]
        if run.program == "git":
            return False
        for name in (run.program, " ".join([run.program, *run.args[:1]])):
            if name in programs.FORMATTERS:
                return is_formatting(name, read_arguments(run.program, run.args))
        return any(re.search(_REWRITING_TASK, word) for word in _naming(run))


def _naming(run: Run) -> list[str]:
    return [] if run.program in ("echo", "printf") else [run.program, *run.args[:2]]
