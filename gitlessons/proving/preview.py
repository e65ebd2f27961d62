"""The short replay that a person sees before approving new checks."""

from typing import NamedTuple

from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.lesson import Lesson
from gitlessons.proving import replay
from gitlessons.proving.merged import is_partial
from gitlessons.proving.replay import Tally

_SECONDS = 2


class Preview(NamedTuple):
    tallies: list[Tally]
    skips_commits: bool


def preview_of(workspace: Workspace, planned: list[Step]) -> Preview:
    lessons = [Lesson.of(step.content, "") for step in planned if step.has_new_checks]
    # In a partial clone, reading old files would fetch them.
    skips_commits = bool(lessons) and is_partial(workspace)
    commits = 0 if skips_commits else replay.COMMITS
    tallies = replay.replay(workspace.clone, lessons, commits=commits, seconds=_SECONDS)
    return Preview(tallies, skips_commits)
