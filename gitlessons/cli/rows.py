"""What is to be said after each rule in a list."""

import time

from gitlessons.cli.catalogue import Entry
from gitlessons.model.text import listing
from gitlessons.proving.health import Health
from gitlessons.state import personal


def source_mark(source: str) -> str:
    if source == personal.SOURCE:
        return f"  ({source})"
    return f"  (from {source})" if source else ""


def health_marks(health: Health) -> str:
    marks = []
    if health.suspended_until is not None:
        marks.append("suspended here")
    if health.verification == "validated":
        marks.append("validated")
    if health.verification == "failing":
        marks.append("FAILING")
    if health.runs.get("last", {}).get("outcome") == "not run":
        marks.append("its case could not run")
    if health.stale_paths:
        marks.append(staleness_in_words(health))
    return "".join(f"  ({mark})" for mark in marks)


def staleness_in_words(health: Health) -> str:
    return f"no file matches {listing(health.stale_paths)} any more"


def suspension_in_words(entry: Entry, health: Health) -> str:
    if health.suspended_until is None:
        return ""
    until = time.strftime("%Y-%m-%d %H:%M", time.localtime(health.suspended_until))
    return f"until {until}; to end that: git lessons allow {entry.name} --for 0"
