"""How many corrections wait for a model, and why."""

from typing import NamedTuple

from gitlessons.decisions.workspace import Workspace
from gitlessons.learning import model_queue
from gitlessons.llm import models


class Jobs(NamedTuple):
    waiting: int
    reason: str


def model_jobs(workspace: Workspace) -> Jobs:
    waiting = len(model_queue.waiting(workspace.clone))
    reasons = []
    if waiting and (obstacle := _obstacle(workspace)):
        reasons.append(obstacle)
    if problem := model_queue.last_problem(workspace.clone):
        reasons.append(f"at the last one, {problem}")
    return Jobs(waiting, "; ".join(reasons))


def _obstacle(workspace: Workspace) -> str:
    if why := models.why_unusable(workspace.git.setting(models.SETTING)):
        return why
    if model_queue.left_today(workspace.clone) <= 0:
        return f"today's {model_queue.A_DAY} have been run"
    return ""
