"""The process that runs an errand: arguments as JSON on stdin, the result as JSON on stdout."""

import json
import sys
from collections.abc import Callable

from gitlessons.decisions.workspace import Workspace
from gitlessons.learning import distilling, escalation, keeping, proposing
from gitlessons.model.brevity import spare_the_collector
from gitlessons.model.errors import LessonsError
from gitlessons.state.clone import Clone

_ERRANDS: dict[str, Callable[..., object]] = {
    "answer": keeping.answer,
    "demote": escalation.demote,
    "distil": distilling.when_idle,
    "escalate": escalation.escalate,
    "habit": proposing.from_habit,
    "hear": proposing.from_prompt,
    "offer": proposing.offer_all,
    "procedure": proposing.from_procedure,
    "withdraw": proposing.withdraw,
}

if __name__ == "__main__":
    spare_the_collector()
    name, *places = sys.argv[1:]
    try:
        json.dump(_ERRANDS[name](Workspace(Clone(*places)), **json.loads(sys.stdin.read() or "{}")), sys.stdout)
    except (LessonsError, OSError) as error:
        sys.exit(str(error))
