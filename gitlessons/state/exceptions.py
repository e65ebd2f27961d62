"""The one place where exceptions are applied to findings, for every gate."""

from gitlessons.model.findings import Finding
from gitlessons.model.record import Record
from gitlessons.state import allowances
from gitlessons.state.allowances import Attempt
from gitlessons.state.clone import Clone


class AfterExceptions(Record):
    held: list[Finding]
    excused: list[Finding]
    told: list[Finding]  # those that hold nothing up anyway


def apply(clone: Clone, findings: list[Finding], attempt: Attempt) -> AfterExceptions:
    """What a person allowed in this clone counts neither in CI nor in a replay."""
    holding = [finding for finding in findings if finding.holds]
    told = [finding for finding in findings if not finding.holds]
    if not holding or attempt.gate not in allowances.GATES:
        return AfterExceptions(holding, [], told)
    held = allowances.uncovered(clone, holding, attempt)
    still_held = set(map(id, held))
    return AfterExceptions(
        held, [finding for finding in holding if id(finding) not in still_held], told
    )
