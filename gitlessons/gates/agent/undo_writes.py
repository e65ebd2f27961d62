"""What a turn that was sent back may do to the files in question: restore what they held."""

import os
import shlex
import shutil
import sys

from gitlessons.changes.authors import is_within
from gitlessons.model.actions import Action, Run, Write
from gitlessons.model.findings import Finding
from gitlessons.shell.git import GitCall
from gitlessons.shell.world import resolve
from gitlessons.state import undos
from gitlessons.state.clone import Clone
from gitlessons.state.undos import Undo


def wrong_restores(undo: Undo, actions: list[Action]) -> list[Action]:
    """`git restore` is no change by itself.

    It is one where the file held work that git never had.
    """
    runs = [action for action in actions if isinstance(action, Run)]
    places = [place for run in runs for place in _restored_by(run)]
    paths = (os.path.join(undo.root, path) for path in undo.uncommitted)
    return [Write(path) for path in paths if is_within(path, places)]


def _restored_by(run: Run) -> list[str]:
    if run.program != "git":
        return []
    call = GitCall.of(list(run.args), run.path)
    arguments = call.arguments()
    only_unstages = arguments.has("-S") and not arguments.has("-W")
    if call.command not in ("checkout", "restore") or only_unstages:
        return []
    return [resolve(run.path, operand) for operand in arguments.operands]


def without_undoing(
    findings: list[Finding], clone: Clone, undo: Undo, actions: list[Action]
) -> list[Finding]:
    exact = {path for path in undo.left if _is_put_back(clone, undo, path, actions)}
    return [finding for finding in findings if finding.match.path not in exact]


def _is_put_back(clone: Clone, undo: Undo, path: str, actions: list[Action]) -> bool:
    full_path = os.path.join(undo.root, path)
    writes = [
        action for action in actions if isinstance(action, Write) and action.path == full_path
    ]
    if not writes or not undos.is_as_left(undo, path):
        return False
    wanted = undos.wanted(clone, undo, path)
    if wanted is None:
        return all(write.removes for write in writes)
    return all(_bytes_written(write) == wanted.data for write in writes)


def _bytes_written(write: Write) -> bytes | None:
    if write.after is None or write.partial or write.removes:
        return None
    return write.after.encode(errors="replace")


def with_advice(findings: list[Finding], undo: Undo) -> list[Finding]:
    advice = f"Put it back exactly as it was with: {command_for(undo)}"
    advised = []
    for finding in findings:
        is_to_put_back = finding.match.path in undo.left
        advised.append(finding.with_repair(advice) if is_to_put_back else finding)
    return advised


def command_for(undo: Undo) -> str:
    """If the hook was found through git's configuration, the agent's PATH may lack us too."""
    program = os.path.join(os.path.dirname(sys.argv[0]), "git-lessons")
    is_by_name = shutil.which("git-lessons") or not os.path.isfile(program)
    return f"{'git lessons' if is_by_name else shlex.quote(program)} undo {undo.id}"
