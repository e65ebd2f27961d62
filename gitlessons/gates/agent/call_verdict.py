"""From what was found in a tool call to the answer, and the record of it."""

from contextlib import suppress

from gitlessons.gates.verdict import Verdict, explain, lesson_ids, way_out
from gitlessons.hosts.events import Answer, Event, verdict_at
from gitlessons.hosts.host import host_named
from gitlessons.model.actions import Action
from gitlessons.model.findings import Finding, Tampering
from gitlessons.model.gates import TOOL
from gitlessons.model.lesson import stricter
from gitlessons.model.text import plain
from gitlessons.state import allowances
from gitlessons.state.clone import Clone

_WAY_TO_AGREE = "This needs a person's yes, given here or with:"


def answer_for(
    event: Event,
    actions: list[Action],
    findings: dict[Clone, list[Finding]],
    attempts: set[Tampering],
    unhooked: dict[Clone, list[Action]],
) -> Answer:
    """`unhooked` are the commits and pushes for which git will run none of our hooks."""
    verdicts = [Verdict.of(clone, own, TOOL, actor=event.actor) for clone, own in findings.items()]
    held = [finding for verdict in verdicts for finding in verdict.held]
    level = stricter("remind", *(each.level for each in held), *(each.level for each in attempts))
    reasons = [f"git lessons: {plain(attempt.reason)}" for attempt in sorted(attempts)]
    cannot_ask = host_named(event.adapter).why_not_ask(event, actions) if level == "ask" else ""
    if cannot_ask:
        level, reasons = "block", [*reasons, cannot_ask]
    if level != "block" and (refusals := _by_git_gates(event, unhooked, held)):
        level, reasons = "block", [*reasons, *refusals]
    for verdict in verdicts:
        _record(verdict, level, event)
    way = _WAY_TO_AGREE if level == "ask" else way_out(event.host)
    reason = "\n\n".join(filter(None, [explain(held, way), *reasons]))
    all_told = [finding for verdict in verdicts for finding in verdict.told]
    told = [finding for finding in all_told if finding.lesson.binds_on(event.host)]
    broken = told if level == "remind" else []
    asked = [finding for finding in held if finding.lesson.level == level == "ask"]
    return Answer(
        verdict_at(level),
        reason,
        explain(told),
        notice=reason if cannot_ask and event.skips_prompts else "",
        broken=lesson_ids(broken),
        asked=lesson_ids(asked),
    )


def _by_git_gates(
    event: Event, unhooked: dict[Clone, list[Action]], held: list[Finding]
) -> list[str]:
    """Their refusals are worked out beforehand."""
    if not unhooked:
        return []
    from gitlessons.gates.agent.dry_run_client import refusal_of

    asked = [finding.lesson.id for finding in held]
    refusals = (refusal_of(clone, own, event.actor, asked) for clone, own in unhooked.items())
    return list(filter(None, refusals))


def _record(verdict: Verdict, level: str, event: Event) -> None:
    verdict.record(refused=level != "remind")
    if level == "ask":
        verdict.record(refused=False)
        with suppress(OSError):
            asked = [(finding.lesson.id, finding.match.subject) for finding in verdict.held]
            allowances.note_question(verdict.clone, asked, event.session, event.call)
