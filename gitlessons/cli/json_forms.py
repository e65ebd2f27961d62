"""What --json prints."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # each command loads only its own
    from gitlessons.decisions.imports import Found
    from gitlessons.gates.what_if import WhatIf
    from gitlessons.model.findings import Finding
    from gitlessons.proving.merged import Replayed
    from gitlessons.proving.replay import Tally


def explanation_as_json(kind: str, outcome: "WhatIf") -> dict[str, object]:
    return {
        "as": kind,
        "verdict": "pass" if outcome.level == "remind" else outcome.level,
        "effects": outcome.explanation.effects,
        "lessons": [_finding_as_json(finding, outcome) for finding in outcome.explanation.findings],
        "guards": [guard._asdict() for guard in outcome.explanation.guards],
    }


def _finding_as_json(finding: "Finding", outcome: "WhatIf") -> dict[str, object]:
    lesson = finding.lesson
    return {
        "id": lesson.id,
        "name": lesson.name,
        "rule": lesson.rule,
        "status": outcome.inactive.get(lesson.id, "active"),
        "level": finding.level,
        "why": finding.match.what,
        "instead": finding.instead,
    }


def found_as_json(
    number: int, found: "Found", replayed: "Replayed | None", lesson_id: str | None
) -> dict[str, object]:
    return {
        "number": number,
        "file": found.file,
        "line": found.line,
        **found.fields,
        "known_as": found.known_as or None,
        "id": lesson_id,
        "heading": found.heading or None,
        "is_rule": found.is_rule,
        "enforced": bool(found.fields["checks"]),
        "replay": replayed_as_json(replayed) if replayed else None,
    }


def replayed_as_json(replayed: "Replayed") -> dict[str, object]:
    return {
        "held": replayed["held"],
        "of": replayed["of"],
        "complete": replayed["is_complete"],
        "samples": replayed["samples"],
    }


def tally_as_json(tally: "Tally") -> dict[str, object]:
    counts = {
        unit: {"stopped": tally.stopped[unit], "of": seen} for unit, seen in tally.seen.items()
    }
    lesson = tally.lesson
    return {
        "id": lesson.id,
        "name": lesson.name,
        "counts": counts,
        "samples": tally.samples,
        "warning": tally.warning,
    }
