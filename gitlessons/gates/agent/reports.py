"""Keeping events in order where a host goes on without waiting for the report of a call's end.

Most reports may come at any time. Two kinds can decide the next verdict: that of a call which was
put to the person, and that of a run which a lesson requires. These are noted as due before the
call, and the next event that depends on them waits, once.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.gates.agent import delivery
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.model.actions import Action
from gitlessons.model.digest import digest
from gitlessons.model.record import TypedDict
from gitlessons.model.text import plain
from gitlessons.shell.reach import reach_of
from gitlessons.startup.on_use import re
from gitlessons.state import sessions
from gitlessons.state.clone import Clone

# In seconds. The host starts a report's process before that of the next event, so one that has not
# begun after this long is for a call that never ran, unless the transcript shows that it did.
PATIENCE = 2.0
_MOST_LATE = 10  # if it did
# With nobody to ask, the host denies calls all the time. Its own questions only decide from when a
# call ran, so to miss their report can get nothing refused.
_BRIEFLY = 0.25
_MOST_WORK = 15  # for a report that has begun, and may have been killed
_PAUSE = 0.005
_MOST = 40
_MOST_LETTERS = 200
# Entries of any other name are older, or written by hand, and the host waits for those.
_BACKGROUND_ENTRIES = ("both", "plugin")

# A report is missed once we have waited in vain, and overtaken if files may have changed since.
_DUE, _BEGUN, _MISSED, _OVERTAKEN = "due", "begun", "missed", "overtaken"


class _Report(TypedDict):
    caller: str
    state: str
    grace: float  # seconds, from the end of its batch
    until: float  # when to stop waiting; 0 while the call may still be running
    repeatable: str  # the digest of a call that may be made again meanwhile, or ""


_Handler = Callable[[Event], tuple[Answer, list[Action]]]


def in_order(event: Event, home: list[Clone], handle: _Handler) -> Answer:
    if event.moment in host_named(event.adapter).background_moments:
        with hearing(event, home) as heard:
            answer, _ = handle(heard)
        return answer.adding(context=_what_about(event)) if answer.context else answer
    expecting = [clone for clone in home if _reports(clone, event)]
    if expecting and _may_go_ahead(event, home):
        answer, _ = handle(event._replace(is_ahead_of_report=True))
    else:
        answer = _after_reports(event, expecting, handle)
    if answer.verdict == "ask" and _is_reported(event):
        for clone in home:
            expect(clone, event)
    return answer


def _after_reports(event: Event, clones: list[Clone], handle: _Handler) -> Answer:
    missed_in = [clone for clone in clones if _has_missed_after_waiting(clone, event)]
    answer, actions = handle(event)
    if missed_in and _lets_files_change(event, answer, actions):
        for clone in missed_in:
            _move_on(clone, event, _MISSED, _OVERTAKEN)
    return answer


def _what_about(event: Event) -> str:
    """What is said in the background reaches the model only after its next call, or turn."""
    if event.declined:
        return "This is about the words that the person typed as they declined a call."
    return plain(f"This is about your earlier call: {event.subject[:_MOST_LETTERS]}")


def expect(
    clone: Clone, event: Event, grace: float = PATIENCE, is_repeatable: bool = False
) -> None:
    """The report of this call is to be handled before any event of its caller's that needs it."""
    if not (event.call and _reports_in_background(clone, event)):
        return
    with suppress(OSError), _editing(clone, event) as reports:
        due = _Report(caller=_caller(event), state=_DUE, grace=grace, until=0, repeatable="")
        report = reports.setdefault(event.call, due)
        report["repeatable"] = _digest_of(event) if is_repeatable else ""


def _reports_in_background(clone: Clone, event: Event) -> bool:
    if not host_named(event.adapter).background_moments:
        return False
    entries = delivery.recent_entries(clone, event.session)  # none where the session only visits
    return not entries or any(entry.endswith(_BACKGROUND_ENTRIES) for entry in entries)


def _digest_of(event: Event) -> str:
    return digest(ascii((event.directory, event.subject)).encode())


def wait(event: Event, clones: list[Clone]) -> None:
    """In repositories that the call reaches into, other than the session's own."""
    if not _may_go_ahead(event, clones):
        for clone in clones:
            _has_missed_after_waiting(clone, event)


def _may_go_ahead(event: Event, clones: list[Clone]) -> bool:
    """Whether reports are on their way, and the event depends on none of them."""
    known = (each for clone in clones for each in _reports(clone, event).items())
    coming = [report for call, report in known if _is_coming(call, report, event)]
    if not coming:
        return False
    if event.moment != "before-tool":
        return event.moment in ("prompt", "subagent")
    if all(report["repeatable"] == _digest_of(event) for report in coming):
        return True
    from gitlessons.gates.agent.report_needs import depends_on_reports

    return not depends_on_reports(event, clones)


def _is_coming(call: str, report: _Report, event: Event) -> bool:
    if report["until"] and report["until"] < time.time():
        return _is_late(call, report, event)
    is_of_this_turn = report["caller"] in (event.turn, event.subagent)
    return report["state"] == _BEGUN or (report["state"] == _DUE and is_of_this_turn)


def _is_late(call: str, report: _Report, event: Event) -> bool:
    """For one that is overdue: whether its call has run, and to miss it could get one refused."""
    is_needed = report["state"] == _DUE and report["grace"] > _BRIEFLY
    return (
        is_needed and _has_ended(report, event) and host_named(event.adapter).has_run(event, call)
    )


def _has_missed_after_waiting(clone: Clone, event: Event) -> bool:
    began = time.time()
    reports = _after_waiting(clone, event, began, late=[])
    if late := [call for call, report in reports.items() if _is_late(call, report, event)]:
        reports = _after_waiting(clone, event, began, late)
    states = {report["state"] for report in reports.values() if _has_ended(report, event)}
    if _DUE in states:
        _move_on(clone, event, _DUE, _MISSED)
    return _DUE in states or _MISSED in states


def _after_waiting(clone: Clone, event: Event, began: float, late: list[str]) -> dict[str, _Report]:
    """The reports that are left."""
    while reports := _reports(clone, event):
        deadline = max(
            _deadline(each, event, began, call in late) for call, each in reports.items()
        )
        if not began <= time.time() < min(deadline, began + _MOST_WORK):
            break
        time.sleep(_PAUSE)
    return reports


def _deadline(report: _Report, event: Event, began: float, is_late: bool) -> float:
    if report["state"] == _BEGUN:
        return report["until"]
    if report["state"] == _DUE and is_late:
        return began + _MOST_LATE
    if report["state"] == _DUE and _has_ended(report, event):
        return report["until"] or began + PATIENCE
    return 0


def _has_ended(report: _Report, event: Event) -> bool:
    """Another subagent's call may still be running, as may any while the person types."""
    return event.moment in ("before-tool", "turn-end") and report["caller"] == _caller(event)


def _caller(event: Event) -> str:
    return event.subagent or event.turn


def _lets_files_change(event: Event, answer: Answer, actions: list[Action]) -> bool:
    may_change = reach_of(actions).may_change_files or event.moment == "turn-end"
    return may_change and answer.verdict != "block"


def _is_reported(event: Event) -> bool:
    is_matched = re.search(host_named(event.adapter).changing_tools, event.tool)
    return bool(is_matched) or event.tool.startswith("mcp__")


@contextmanager
def hearing(event: Event, clones: list[Clone]) -> Iterator[Event]:
    """Around the handling of an event that the host does not wait for."""
    begun = {clone: _begin(clone, event) for clone in clones}
    is_overtaken = any(_OVERTAKEN in states.values() for states in begun.values())
    try:
        # Such a result says nothing of the files as they are.
        yield event._replace(result="") if is_overtaken else event
    finally:
        for clone, calls in begun.items():
            if calls:
                _forget(clone, event, list(calls))


def _begin(clone: Clone, event: Event) -> dict[str, str]:
    """The calls that others must now wait for, each with the state that its report was in."""
    if event.moment == "asking":
        from gitlessons.gates.agent import call_times

        for call in call_times.running_like(clone, event):
            expect(clone, event._replace(call=call), _BRIEFLY)
        return {}
    note_batch(clone, event)
    calls = [call for call, _ in event.declined]
    if event.call in _reports(clone, event):
        calls.append(event.call)
    if not calls:
        return {}
    with suppress(OSError), _editing(clone, event) as reports:
        states = {call: reports[call]["state"] if call in reports else _DUE for call in calls}
        until = time.time() + _MOST_WORK
        begun = _Report(caller=_caller(event), state=_BEGUN, grace=0, until=until, repeatable="")
        reports.update(dict.fromkeys(calls, begun))
        return states
    return {}


def note_batch(clone: Clone, event: Event) -> None:
    """Its calls are over, so the patience for them runs out while the model thinks."""
    if not _reports(clone, event).keys() & event.finished:
        return
    with suppress(OSError), _editing(clone, event) as reports:
        for call in reports.keys() & event.finished:
            report = reports[call]
            report["until"] = report["until"] or time.time() + report["grace"]


def _move_on(clone: Clone, event: Event, old: str, new: str) -> None:
    with suppress(OSError), _editing(clone, event) as reports:
        for report in reports.values():
            if report["state"] == old and _has_ended(report, event):
                report["state"] = new


def _forget(clone: Clone, event: Event, calls: list[str]) -> None:
    with suppress(OSError), _editing(clone, event) as reports:
        for call in calls:
            reports.pop(call, None)


def _reports(clone: Clone, event: Event) -> dict[str, _Report]:
    """By the id of their call."""
    with suppress(OSError):
        return dict(sessions.read(clone, event.session).get("reports", {}))
    return {}


@contextmanager
def _editing(clone: Clone, event: Event) -> Iterator[dict[str, _Report]]:
    with sessions.editing(clone, event.session) as record:
        reports = record.get("reports", {})
        yield reports
        record["reports"] = dict(list(reports.items())[-_MOST:])
