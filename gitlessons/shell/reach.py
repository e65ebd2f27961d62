"""Which files a tool call can change: none, only those that it names, or any."""

from collections.abc import Sequence

from gitlessons.model.actions import UNKNOWN, Action, Run, Tool, Unseen, Write
from gitlessons.model.record import Record

_READING_VERBS = set(
    "check describe fetch find get list lookup query read resolve search show view".split()
)
_OUR_TOOLS = ("lesson_propose", "lesson_tighten")


class Reach(Record):
    written: list[str]  # files, and folders with all that is in them
    removed: list[str]
    is_anywhere: bool
    moves_files: bool  # by git, which hides who changed them last

    @property
    def can_write(self) -> bool:
        return bool(self.written or self.removed or self.is_anywhere)

    @property
    def may_change_files(self) -> bool:
        return self.can_write or self.moves_files


def reach_of(actions: Sequence[Action]) -> Reach:
    writes = [action for action in actions if isinstance(action, Write)]
    named = [write for write in writes if UNKNOWN not in write.path]
    is_anywhere = len(named) < len(writes) or any(map(_has_unknown_effects, actions))
    moves_files = False
    if runs := [action for action in actions if isinstance(action, Run)]:
        from gitlessons.shell import plain_runs  # only a shell command needs it

        is_anywhere = is_anywhere or not plain_runs.are_all_plain(runs)
        moves_files = any(map(plain_runs.moves_files, runs))
    return Reach(
        written=[write.path for write in named if not write.removes],
        removed=[write.path for write in named if write.removes],
        is_anywhere=is_anywhere,
        moves_files=moves_files,
    )


def _has_unknown_effects(action: Action) -> bool:
    return isinstance(action, Unseen) or (isinstance(action, Tool) and _may_write(action.name))


def _may_write(tool: str) -> bool:
    """Of an MCP server's tool, only the name says what it does."""
    if not tool.startswith("mcp__") or tool.endswith(_OUR_TOOLS):
        return False
    words = tool.rpartition("__")[2].lower().replace("-", "_").split("_")
    return _READING_VERBS.isdisjoint([words[0], words[-1]])
