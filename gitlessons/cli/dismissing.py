"""`status --dismiss`: a team may well ban what it used to merge."""

from gitlessons.cli.terminal import open_workspace, require_person, say
from gitlessons.hosts.presence import agent_mark
from gitlessons.model.errors import LessonsError
from gitlessons.proving.merged import shows_in_commits
from gitlessons.state import dismissals


def dismiss(references: tuple[str, ...]) -> None:
    if agent_mark():  # the warning is for the person
        require_person()
    workspace = open_workspace()
    items = list(map(workspace.find, references))
    for item in items:
        if not shows_in_commits(item.signed.get("checks", [])):
            raise LessonsError(
                f"{item.name} has no signed check that could have stopped merged work",
                "see those that would have: git lessons status",
            )
    dismissals.add(workspace.clone, [item.signed for item in items])
    for item in items:
        say(f"{item.name} is enforced as before, and not flagged here unless its checks change")
