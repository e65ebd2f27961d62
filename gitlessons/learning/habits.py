"""What shows in behaviour: commands that are declined, fixed or not tested again, and procedures that recur."""

import time

from gitlessons.learning import fingerprints, signals, worker_calls
from gitlessons.learning.shapes import EDIT, is_test
from gitlessons.model.lesson import Document
from gitlessons.state import store
from gitlessons.state.clone import Clone

DECLINES = 3
SESSIONS = 3
_LENGTHS = range(8, 2, -1)
_MOST = 3000
_FILE = "habits.json"

Steps = list[list[str | bool]]  # each a shape, and whether it passed


def note_decline(clone: Clone, call: Document, where: Document, steps: Steps) -> None:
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


def note_steps(clone: Clone, steps: Steps, where: Document) -> None:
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
            data["allowed"] = _latest(
                data.get("allowed", {})
                | {fingerprints.exact(clone, each): time.time() for each in ran}
            )


def _is_same_job(a: str, b: str) -> bool:
    """A fix often changes the flags, and a second run often leaves the file out."""
    first, second = ([word for word in shape.split() if word[0] != "-"][:2] for shape in (a, b))
    return all(x == y for x, y in zip(first, second, strict=False))


def _latest(times: dict[str, float]) -> dict[str, float]:
    return dict(sorted(times.items(), key=lambda item: item[1])[-_MOST:])


def credit_procedures(clone: Clone, steps: Steps, session: str) -> tuple[list[str], list[str]]:
    """The fingerprints that this session was credited with, and a procedure that has now recurred enough, if any."""
    passed = list(dict.fromkeys(str(step) for step, passed in steps if passed and step != EDIT))[
        :30
    ]
    runs = [
        passed[at : at + length] for length in _LENGTHS for at in range(len(passed) - length + 1)
    ]
    # Adding, committing and pushing is no procedure of this project's.
    keyed = {
        fingerprints.exact(clone, "\n".join(run)): run
        for run in runs
        if sum(not s.startswith("git ") for s in run) > 1
    }
    if not keyed:
        return [], []
    with store.editing(clone, _FILE) as data:
        seen, drafted = data.setdefault("procedures", {}), data.setdefault("drafted", [])
        new = [key for key in keyed if session not in seen.get(key, {})]
        for key in new:
            seen[key] = _recent(seen.pop(key, {})) | {session: time.time()}
        data["procedures"] = dict(list(seen.items())[-_MOST:])
        ripe = next((key for key in new if len(seen[key]) >= SESSIONS), None)
        parts = [key for key, run in keyed.items() if ripe and set(run) <= set(keyed[ripe])]
        is_new = ripe is not None and not set(parts) & set(drafted)
        if is_new:
            drafted += parts
    return new, keyed[ripe] if ripe and is_new else []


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
