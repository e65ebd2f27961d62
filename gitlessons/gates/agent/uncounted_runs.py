"""Telling an agent, right after a call, that a run which a lesson requires does not count."""

from collections.abc import Iterator

from gitlessons.hosts.events import Event
from gitlessons.kinds import needs
from gitlessons.kinds.run import RunCheck
from gitlessons.kinds.shared.required import Required
from gitlessons.kinds.shared.suites.commands import is_idle
from gitlessons.kinds.table import needing
from gitlessons.model.facts import Ran
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import plain

_UNCLEAR = "and the output does not show for sure that it passed"
_TO_SHORTEN = "or as `set -o pipefail; COMMAND 2>&1 | tail -30`"
_WHY_AND_HOW = {
    "piped": f"A pipe hid its exit status, {_UNCLEAR}. Run it with no pipe, {_TO_SHORTEN}.",
    "lost": f"What followed it hid its exit status, {_UNCLEAR}. Run it alone, {_TO_SHORTEN}.",
    "background": "It runs in the background, where its result is not seen. "
    "Run it in the foreground, with a longer time limit if it needs one.",
    "ignored": f"Its script succeeds even if a test fails, {_UNCLEAR}. "
    "Start the test runner itself.",
    "empty": "It ran no test. Run it so that at least one test runs.",
}


def remarks_on(runs: list[Ran], lessons: list[Lesson], event: Event) -> Iterator[str]:
    binding = [lesson for lesson in lessons if lesson.binds_on(event.host)]
    for check in needing(binding, needs.RUNS):
        if isinstance(check, RunCheck) and (advice := _advice(check.required, runs, event)):
            yield plain(
                f"git lessons: a lesson requires a pass of {check.required.as_subject}, "
                f"and this run does not count as one. {advice}"
            )


def _advice(required: Required, runs: list[Ran], event: Event) -> str:
    """An agent needs no telling that a run failed, or that one which it told to skip did so."""
    meant = [ran for ran in runs if required.is_met_by(ran.run) and not is_idle(ran.run)]
    outcomes = [required.outcome_of(ran) for ran in meant]
    if not meant or "passed" in outcomes or "failed" in outcomes:
        return ""
    may_not_have_started = event.result == "failed" and meant[0].run.given
    return "" if may_not_have_started else _WHY_AND_HOW.get(outcomes[0], "")
