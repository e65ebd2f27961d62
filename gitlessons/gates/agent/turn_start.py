"""The start of a session and of a turn."""

from contextlib import suppress

from gitlessons.changes.looks import Look
from gitlessons.gates.agent import briefing
from gitlessons.hosts.events import Answer, Event
from gitlessons.model.errors import LessonsError
from gitlessons.repo import history
from gitlessons.repo.git import Git
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import turns, write_calls
from gitlessons.state.clone import Clone
from gitlessons.state.turns import Turn


def begin(event: Event, clone: Clone, snapshots: Snapshots, previous: Turn | None = None) -> None:
    snapshot = snapshots.settings(clone)
    turn = Turn(clone, event.session, {"id": event.turn, "lesson_ids": snapshot.ids})
    if clone.git_dir:
        turn.watches_files = snapshot.watches_files
        turn.watches_every_file = snapshot.watches_every_file
        turn.moves = history.count_moves(Git(clone.root))
        turn.stashes = history.latest_stashes(clone)
        Look(turn, snapshots).at_start(previous)
        turn.began_at, turn.first_head = turn.looked_at, turn.head
        turn.first_names = {path: state.name for path, state in turn.files.items() if state.name}
        earlier = previous.changes_so_far() if previous else {}
        turn.earlier = {
            path: names for path, names in earlier.items() if turn.first_names.get(path) == names[0]
        }
    turn.save()
    turns.drop_unused_copies(turn)


def start(event: Event, home: list[Clone], snapshots: Snapshots) -> Answer:
    """Of a session, a subagent or a turn."""
    if event.moment != "subagent":
        for clone in home:
            with suppress(OSError, LessonsError):
                _next_turn(event, clone, snapshots)
    if event.moment == "prompt":
        return briefing.at_prompt(event, home, snapshots)
    return briefing.at_start(event, home, snapshots)


def _next_turn(event: Event, clone: Clone, snapshots: Snapshots) -> None:
    """A prompt typed in mid-turn, a compaction and a background task's report continue the turn."""
    begun = turns.of_session(clone, event.session)
    if begun and (event.continues or any(event.turn == turn.id != "" for turn in begun)):
        return
    if write_calls.has_any(clone, event.session):
        write_calls.note(clone, event.session, "turn_began")
    turns.forget(clone, event.session)
    previous = next((turn for turn in begun if turn.clone.root == clone.root), None)
    begin(event, clone, snapshots, previous)
