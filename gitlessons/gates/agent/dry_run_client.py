"""Handing a command line's commits and pushes to a rehearsal, which needs more than the hook may import."""

from gitlessons.hosts.presence import marked_as
from gitlessons.model.actions import UNKNOWN, Action, Commit, Push, Run, Write
from gitlessons.model.actor import Actor
from gitlessons.state import workers
from gitlessons.state.clone import Clone


def refusal_of(clone: Clone, actions: list[Action], actor: Actor, asked: list[str]) -> str:
    """`asked` are the lessons that the person is about to be asked about, whose yes covers git's hooks too."""
    steps = [[type(action).__name__, *_fields(action)] for action in actions if _fields(action)]
    plan = {"clone": clone, "steps": steps, "asked": asked, "actor": actor}
    return str(workers.ask("workers.dry_run", question=plan, env=marked_as(str(actor.agent))))


def _fields(action: Action) -> list[object]:
    if isinstance(action, Run) and action.program == "git":
        return [action.path, action.args]
    if (
        isinstance(action, Write)
        and UNKNOWN not in action.path
        and not (action.tree and not action.removes)
    ):
        return [
            action.path,
            None if action.removes else action.after or "",
            action.partial or action.after is None,
        ]
    if isinstance(action, Push) and not action.removes:
        return [action.branch]
    return [action.branch] if isinstance(action, Commit) else []
