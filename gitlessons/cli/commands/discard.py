"""git lessons discard"""

import click

from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, yes_option
from gitlessons.decisions.unpublished import discard, unpublished_versions
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted


@click.command("discard")
@click.argument("references", metavar="[ID]...", nargs=-1)
@yes_option
def command(references: tuple[str, ...], yes: bool) -> None:
    """Drop decisions made here whose branch was abandoned."""
    require_person()
    workspace = open_workspace()
    named = [
        workspace.find(reference, lambda item: item.is_unpublished) for reference in references
    ]
    found = unpublished_versions(named or workspace.items)
    if not found:
        hint = (
            "a decision on the default branch or on a work tree's HEAD is undone with: "
            "git lessons rollback ID"
        )
        raise LessonsError("there is no unpublished decision to discard", hint)
    for item, version in found:
        say(f"  {version.decisions[-1]['action']} {item.name}: {item.content['rule']}")
    confirm(f"Discard {counted(len(found), 'unpublished decision')}?", yes)
    discard(workspace.clone, [version for _, version in found])
    say("Discarded. If its branch is merged after all, it comes into force then")
