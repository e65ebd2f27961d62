"""What shows in behaviour: commands declined, fixed or not tested again; procedures that recur."""

import time

from gitlessons.learning import fingerprints, signals, worker_calls
from gitlessons.learning.session import Call
from gitlessons.learning.shapes import EDIT, is_test
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.state.sessions import Where

DECLINES = 3
SESSIONS = 3
_LENGTHS = range(8, 2, -1)
_MOST = 3000
_FILE = "habits.json"

Steps = list[list[str | bool]]  # each a shape, and whether it passed


def note_decline(clone: Clone, call: Call, where: Where, steps: Steps) -> None:
    declines = signals.record(clone, "declined", call["fingerprint"], where)
    if len(declines) < DECLINES or len(call["shapes"]) != 1:
        return
    (shape,) = call["shapes"]
    was_allowed = fingerprints.exact(clone, shape) in store.read(clone, _FILE).get("allowed", {})
    if not was_allowed and shape not in (step for step, _ in steps):
        why = f"You declined it {len(declines)} times, and never allowed it."
        worker_calls.run(
            clone, "habit", rule=f"Never run `{shape}`", why=why, session=where["session"]
        )


def note_steps(clone: Clone, steps: Steps, where: Where) -> None:
    """At the end of a turn."""
    shapes = [str(step) for step, _ in steps]
    failed = {shapes[at]: at for at, (_, passed) in enumerate(steps) if not passed}
    for shape, at in failed.items():
        again = [passed for step, passed in steps[at + 1 :] if _is_same_job(str(step), shape)]
        if any(again):
            signals.record(clone, "fixed", fingerprints.exact(clone, shape), where)
        elif is_test(shape) and EDIT in shapes[at:] and not any(map(is_test, shapes[at + 1 :])):
            signals.record(clone, "untested", fingerprints.exact(clone, shape), where)
    if ran := set(shapes) - {EDIT}:
        with store.editing(clone, _FILE) as data:
            just_now = {fingerprints.exact(clone, shape): time.time() for shape in ran}
            data["allowed"] = _latest(data.get("allowed", {}) | just_now)


def _is_same_job(shape: str, other: str) -> bool:
    """A fix often changes the flags, and a second run often leaves the file out."""
    pairs = zip(_first_words(shape), _first_words(other), strict=False)
    return all(word == other_word for word, other_word in pairs)


def _first_words(shape: str) -> list[str]:
    return [word for word in shape.split() if not word.startswith("-")][:2]


def _latest(times: dict[str, float]) -> dict[str, float]:
    return dict(sorted(times.items(), key=lambda item: item[1])[-_MOST:])


def credit_procedures(clone: Clone, steps: Steps, session: str) -> tuple[list[str], list[str]]:
    """The fingerprints credited to this session, and any procedure that has now recurred enough."""
    keyed = {fingerprints.exact(clone, "\n".join(run)): run for run in _procedures_in(steps)}
    if not keyed:
        return [], []
    with store.editing(clone, _FILE) as data:
        seen, drafted = data.setdefault("procedures", {}), data.setdefault("drafted", [])
        new = [key for key in keyed if session not in seen.get(key, {})]
        for key in new:
            seen[key] = _recent(seen.pop(key, {})) | {session: time.time()}
        data["procedures"] = dict(list(seen.items())[-_MOST:])
        ripe = next((key for key in new if len(seen[key]) >= SESSIONS), None)
        if ripe is None:
            return new, []
        parts = [key for key, run in keyed.items() if set(run) <= set(keyed[ripe])]
        if set(parts) & set(drafted):
            return new, []
        drafted += parts
        return new, keyed[ripe]


def _procedures_in(steps: Steps) -> list[list[str]]:
    """Each run of commands that passed, the longest first."""
    commands = dict.fromkeys(str(step) for step, passed in steps if passed and step != EDIT)
    shapes = list(commands)[:30]
    runs = []
    for length in _LENGTHS:
        runs += [shapes[at : at + length] for at in range(len(shapes) - length + 1)]
    return [run for run in runs if _is_particular(run)]


def _is_particular(run: list[str]) -> bool:
    """Adding, committing and pushing is no procedure of this project's."""
    return sum(not shape.startswith("git ") for shape in run) > 1


def _recent(sessions: dict[str, float]) -> dict[str, float]:
    return {
        session: at for session, at in sessions.items() if at > time.time() - signals.KEEP_SECONDS
    }


def retract_procedures(clone: Clone, keys: list[str], session: str, was_drafted: bool) -> None:
    """The person corrected the turn that ran them."""
    with store.editing(clone, _FILE) as data:
        for key in keys:
            data.get("procedures", {}).get(key, {}).pop(session, None)
        data["drafted"] = [
            key for key in data.get("drafted", []) if not (was_drafted and key in keys)
        ]
