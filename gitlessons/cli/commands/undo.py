"""git lessons undo"""

import os

import click

from gitlessons.changes import undoing
from gitlessons.cli.terminal import say, show
from gitlessons.model.errors import LessonsError
from gitlessons.snapshot.locate import home_of
from gitlessons.state import undos
from gitlessons.state.clone import Clone
from gitlessons.state.undos import Undo


@click.command("undo")
@click.argument("undo_id", metavar="CODE")
def command(undo_id: str) -> None:
    """Put back the protected files that a turn was sent back for.

    The message that sent the turn back gives the CODE. Each file gets what it held before the agent
    changed it, uncommitted work included. A file that has changed since that message is left alone.
    """
    clone, offer = _find(undo_id)
    outcome = undoing.carry_out(clone, offer)
    show(*(f"restored {path}" for path in outcome.restored))
    show(*(f"removed {path}" for path in outcome.removed))
    has_changed = bool(outcome.restored or outcome.removed)
    if has_changed and os.path.isdir(offer.set_aside):
        say(f"note: what was there is kept in {offer.set_aside}")
    if outcome.changed_since:
        paths = ", ".join(outcome.changed_since)
        raise LessonsError(
            f"left alone, because it has changed since the turn was sent back: {paths}",
            "end the turn: if the change is the agent's own, it is given a new code",
        )
    if not has_changed:
        say("Everything is as it was already")


def _find(undo_id: str) -> tuple[Clone, Undo]:
    for clone in home_of(os.getcwd()):
        if offer := undos.read(clone, undo_id):
            return clone, offer
    hint = (
        "run it inside the repository, with the code that the latest send-back gave; "
        "a code lasts for a week"
    )
    raise LessonsError(f"there is nothing to undo under the code {undo_id}", hint)
