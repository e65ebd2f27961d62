"""The undo command."""

import os

import click

from gitlessons.changes import undoing
from gitlessons.cli.terminal import say, show
from gitlessons.model.errors import LessonsError
from gitlessons.snapshot.locate import home_of
from gitlessons.state import undos


@click.command()
@click.argument("undo_id", metavar="CODE")
def undo(undo_id: str) -> None:
    """Put back the protected files that a turn was sent back for.

    The message that sent the turn back gives the CODE. Each file gets what it held before the agent changed it,
    uncommitted work included. A file that has changed since that message is left alone.
    """
    offers = ((clone, undos.read(clone, undo_id)) for clone in home_of(os.getcwd()))
    clone, offer = next(((clone, offer) for clone, offer in offers if offer), (None, None))
    if clone is None or offer is None:
        hint = "run it inside the repository, with the code that the latest send-back gave; a code lasts for a week"
        raise LessonsError(f"there is nothing to undo under the code {undo_id}", hint)
    outcome = undoing.carry_out(clone, offer)
    show(*(f"restored {path}" for path in outcome.restored), *(f"removed {path}" for path in outcome.removed))
    if (outcome.restored or outcome.removed) and os.path.isdir(offer.set_aside):
        say(f"note: what was there is kept in {offer.set_aside}")
    if outcome.changed_since:
        message = f"left alone, because it has changed since the turn was sent back: {', '.join(outcome.changed_since)}"
        raise LessonsError(message, "end the turn: if the change is the agent's own, it is given a new code")
    if not (outcome.restored or outcome.removed):
        say("Everything is as it was already")
