"""Where a decision's commit can be pushed."""

from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Workspace
from gitlessons.judge.judge import judge
from gitlessons.model.actions import Push
from gitlessons.model.lesson import Lesson
from gitlessons.repo import config
from gitlessons.repo.git import Git


def remote_to_share_with(git: Git) -> str | None:
    remotes = config.remotes(git)
    if "origin" in remotes:
        return "origin"
    return remotes[0] if remotes else None


def is_protected(workspace: Workspace, branch: str, planned: list[Step]) -> bool:
    """Whether a person's push there is refused, once the planned steps are taken."""
    root = workspace.clone.root
    changed = {step.item.id for step in planned}
    lessons = [lesson for lesson in workspace.ledger.lessons() if lesson.id not in changed]
    lessons += [Lesson.of(step.content, "") for step in planned if step.status == "active"]
    findings = judge(lessons, [Push(root, branch)], root, None)
    return any(finding.holds for finding in findings)
