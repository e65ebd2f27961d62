"""The process that runs the errands, or one worker call.

A call has its arguments as JSON on stdin, and gives its result on stdout.
"""

import json
import os
import sys
from collections.abc import Callable

from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting import distilling, offering
from gitlessons.learning import escalation, keeping, overheard, proposing
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import plain
from gitlessons.snapshot.load import Snapshots
from gitlessons.startup.gc_tuning import collect_garbage_seldom
from gitlessons.state import errands, outbox
from gitlessons.state.clone import Clone
from gitlessons.state.errands import Errand
from gitlessons.wording.screening import cleaned


def _answer_early(workspace: Workspace, session: str) -> None:
    overheard.answer_early(workspace, session)
    Snapshots(None).of(workspace.clone)  # or the next hook would wait for it to be compiled


_CALLS: dict[str, Callable[..., object]] = {
    "answer": keeping.answer,
    "clean": lambda _, rules: {"rules": list(map(cleaned, rules))},
    "demote": escalation.demote,
    "distil": distilling.when_idle,
    "escalate": escalation.escalate,
    "habit": proposing.from_habit,
    "offer": offering.offer_inbox,
    "procedure": proposing.from_procedure,
    "withdraw": proposing.withdraw,
}
# Each is given the session too, and may return a further errand.
_ERRANDS: dict[str, Callable[..., Errand | None]] = {
    errands.ANSWER: _answer_early,
    "cards": offering.offer_heard,
    "hear": overheard.hear,
    "release": lambda workspace, _, interrupted: outbox.release(workspace.clone, interrupted),
    "screen": overheard.screen,
}


def _run_errands(clone: Clone, lock: int) -> None:
    while waiting := errands.waiting(clone):
        errands.mark_first_done(clone, _run_errand(clone, waiting[0]))
    os.close(lock)
    errands.resume(clone)  # a hook that added one just now has counted on this worker


def _run_errand(clone: Clone, errand: Errand) -> Errand | None:
    try:
        return _ERRANDS[errand["name"]](Workspace(clone), errand["session"], **errand["arguments"])
    except Exception as error:  # it would fail again, and hold up all that come after it
        if errands.waiting(clone):  # or the clone is gone
            text = plain(f"git lessons: could not learn from this: {error}")
            outbox.post(clone, text, errand["session"])
        return None


def _run_call(clone: Clone, name: str) -> None:
    arguments = json.loads(sys.stdin.read() or "{}")
    json.dump(_CALLS[name](Workspace(clone), **arguments), sys.stdout)


if __name__ == "__main__":
    collect_garbage_seldom()
    name, *places = sys.argv[1:]
    try:
        if name == "errands":
            _run_errands(Clone(*places[:-1]), lock=int(places[-1]))
        else:
            _run_call(Clone(*places), name)
    except (LessonsError, OSError) as error:
        sys.exit(str(error))
