"""What the page and the terminal's cards say about one lesson, as labelled lines of text."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from gitlessons.decisions import exceptions
from gitlessons.hosts import skill
from gitlessons.linting.by_model.consent import is_for_model
from gitlessons.model.content import Content, Origin
from gitlessons.model.origin import provenance
from gitlessons.model.text import listing
from gitlessons.proving.health import HealthSummary
from gitlessons.state.verification import CaseRun, CaseRuns
from gitlessons.wording import describe
from gitlessons.wording.describe import catches

_VIAS = {
    "terminal": "Typed in a terminal",
    "agent": "Proposed by an agent",
    "file": "Written as a file",
    "chat": "Heard in chat",
    "import": "Imported",
}
_RUNS = {
    "passed": "Last verified",
    "decided": "Last failed",
    "last": "Last tried",
    "at_evidence": "At evidence",
}
_LIMITS = ("cap", "pinned", "when", "replaces")
_REMINDER = "nothing: this is a reminder. Agents are told it, but no check enforces it"
SIGNATURES = {
    "good": "signed",
    "bad": "BAD SIGNATURE",
    "unknown": "signed with a key that is not known here",
    "none": "commit signature lost, as in a squash or rebase; the seal holds",
}


class Fact(NamedTuple):
    label: str
    lines: list[str]
    form: str = "text"  # or code, or links


def filled(facts: list[Fact]) -> list[Fact]:
    """Without empty lines, and without the facts that have no other."""
    return [
        fact if all(fact.lines) else fact._replace(lines=list(filter(None, fact.lines)))
        for fact in facts
        if any(fact.lines)
    ]


def is_link(text: str) -> bool:
    return text.isprintable() and re.fullmatch(r"(?i)https?://\S+", text) is not None


def origin_of(content: Content, source: str) -> str:
    if source:
        return "Linked"
    via = content.get("origin", {}).get("via", "")
    return _VIAS.get(via, "Not recorded")


def skill_lines(content: Content) -> list[str]:
    """Every line of the file, unshortened."""
    return skill.rendered(content).expandtabs(4).splitlines()


def destination(content: Content) -> Fact:
    return Fact("Goes to", [f"{skill.scope_of(content)}: {', '.join(skill.paths_of(content))}"])


def of_rule(content: Content) -> list[Fact]:
    if skill.is_skill(content):
        return [Fact("Description", [content["skill"]["description"]]), destination(content)]
    examples = content.get("examples", {})
    return [
        *of_purpose(content),
        Fact("Such as", [*map(describe.example_line, examples.get("violates", []))], "code"),
        Fact("Lets through", [*map(describe.example_line, examples.get("fine", []))], "code"),
        *of_enforcement(content),
        Fact("Exceptions", [exceptions.in_words(content)]),
    ]


def of_purpose(content: Content) -> list[Fact]:
    caught = [*map(catches, content.get("checks", []))]
    return [Fact("Why", [content.get("why", "")]), Fact("Catches", caught or [_REMINDER])]


def of_enforcement(content: Content) -> list[Fact]:
    checks = content.get("checks", [])
    meaning = "with no check, it can only tell"
    if checks:
        meaning = describe.LEVEL_MEANINGS[content["level"]]
    if checks and content["level"] != "remind" and all(map(is_for_model, checks)):
        meaning = "sends a turn back once, and never fails a commit or CI"
    limits = [key for key in _LIMITS if key in content]
    return [
        Fact("Instead", [content.get("instead", "")]),
        Fact("Level", [f"{content['level']}: {meaning}"]),
        Fact("Binds", [describe.audience(content)]),
        Fact("Gates", [describe.gates(checks)]),
        *(Fact(key.capitalize(), [describe.value_in_words(content.get(key))]) for key in limits),
    ]


def of_origin(content: Content, source: str) -> list[Fact]:
    origin = content.get("origin", {})
    where = " ".join([origin_of(content, ""), *_circumstances(origin)])
    quote = f'"{origin["quote"]}"' if "quote" in origin else ""
    lines = provenance(origin) or [where, quote]
    return [Fact("Came from", [f"The linked repository {source}" if source else "", *lines])]


def _circumstances(origin: Origin) -> list[str]:
    words = []
    if "file" in origin:
        words.append(f"from {origin['file']}")
    if "host" in origin:
        words.append(f"with {origin['host']}")
    if "at" in origin:
        words.append(f"at {origin['at']}")
    return words


def of_proof(content: Content, runs: CaseRuns | None) -> list[Fact]:
    """`runs` is None where they are left out."""
    evidence = []
    for each in content.get("evidence", []):
        for kind, text in each.items():
            evidence.append(str(text) if kind == "url" else f"{kind} {text}")
    facts = [Fact("Evidence", evidence, "links")]
    if "case" not in content:
        return facts
    facts.append(Fact("Case", describe.case_lines(content["case"]), "code"))
    if runs is None:
        return facts
    return facts + (of_runs(runs, is_local=False) or [Fact(_RUNS["last"], ["none on record"])])


def of_runs(runs: CaseRuns, is_local: bool) -> list[Fact]:
    """A run that has several roles is given once.

    Local time, file names and who ran it stay off the page.
    """
    labels: dict[str, str] = {}
    for role, label in _RUNS.items():
        if role in runs:
            labels.setdefault(_run_in_words(runs[role], is_local), label)
    return [Fact(label, [text]) for text, label in labels.items()]


def _run_in_words(run: CaseRun, is_local: bool) -> str:
    outcome = "could not run" if run["outcome"] == "not run" else run["outcome"]
    at = datetime.fromtimestamp(run["at"], None if is_local else UTC)
    parts = [outcome, at.strftime("on %Y-%m-%d at %H:%M %Z").rstrip()]
    if "report" in run:
        parts.append(f"as {run['report'] if is_local else 'a test report'} says")
    else:
        parts.append(f"at commit {str(run['commit'])[:10]}")
    if run.get("changed"):
        parts.append("with uncommitted changes")
    if is_local and run["by"]:
        parts.append(f"(run by {run['by']})")
    why = f": {run['why']}" if run["why"] else ""
    return " ".join(parts) + why


def troubles(health: HealthSummary) -> dict[str, str]:
    """Why a lesson counts as failing: each short mark with its sentence."""
    found = {}
    if health["verification"] == "failing":
        found["case failed"] = "Its case failed, so the problem may be back"
    if health["runs"].get("last", {}).get("outcome") == "not run":
        found["case could not run"] = "Its case could not run"
    if health["stale_paths"]:
        found["stale"] = f"No file matches {listing(health['stale_paths'])} any more"
    return found
