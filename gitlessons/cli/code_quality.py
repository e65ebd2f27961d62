"""GitLab's Code Quality report."""

import os

from gitlessons.cli.report_places import file_of, fingerprints
from gitlessons.model.findings import Problem
from gitlessons.model.text import plain

_SEVERITIES = {"error": "critical", "warning": "minor", "note": "info"}


def report(problems: list[Problem]) -> list[dict[str, object]]:
    return list(map(_item, problems, fingerprints(problems)))


def _item(problem: Problem, fingerprint: str) -> dict[str, object]:
    path = os.fsencode(file_of(problem)).decode(errors="replace")
    return {
        "description": plain(problem.in_one_line),
        "check_name": problem.code,
        "fingerprint": fingerprint,
        "severity": _SEVERITIES[problem.severity],
        "location": {"path": path, "lines": {"begin": problem.line or 1}},
    }
