"""What the page says about one lesson, as labelled lines of text."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from gitlessons.model import skill
from gitlessons.model.lesson import Document
from gitlessons.model.origin import provenance
from gitlessons.model.text import listing
from gitlessons.wording import describe
from gitlessons.wording.catches import catches

_VIAS = {
    "terminal": "Typed in a terminal",
    "agent": "Proposed by an agent",
    "file": "Written as a file",
    "chat": "Heard in chat",
    "import": "Imported",
}
_RUNS = {"last": "Last run", "decided": "Last result", "passed": "Last passed", "at_evidence": "At evidence"}
_LIMITS = ("cap", "pinned", "when", "replaces")


class Fact(NamedTuple):
    label: str
    lines: list[str]
    form: str = "text"  # or code, or links


def is_link(text: str) -> bool:
    return text.isprintable() and re.fullmatch(r"(?i)https?://\S+", text) is not None


def origin_of(content: Document, source: str) -> str:
    return "Linked" if source else _VIAS.get(content.get("origin", {}).get("via"), "Not recorded")


def of_rule(content: Document) -> list[Fact]:
    if skill.is_skill(content):
        place = f"{skill.scope_of(content)}: {', '.join(skill.paths_of(content))}"
        return [Fact("Description", [content["skill"]["description"]]), Fact("Goes to", [place])]
    checks, examples = content.get("checks", []), content.get("examples", {})
    meaning = describe.LEVEL_MEANINGS[content["level"]] if checks else "with no check, it can only tell"
    return [
        Fact("Why", [content.get("why", "")]),
        Fact("Catches", [*map(catches, checks)] or ["nothing: agents are told it, but no check enforces it"]),
        Fact("Such as", [*map(describe.example_line, examples.get("violates", []))], "code"),
        Fact("Lets through", [*map(describe.example_line, examples.get("fine", []))], "code"),
        Fact("Instead", [content.get("instead", "")]),
        Fact("Level", [f"{content['level']}: {meaning}"]),
        Fact("Binds", [describe.audience(content)]),
        Fact("Gates", [describe.gates(checks)]),
        *(Fact(key.capitalize(), [describe.value_in_words(content[key])]) for key in _LIMITS if key in content),
    ]


def of_origin(content: Document, source: str) -> list[Fact]:
    origin = content.get("origin", {})
    forms = {"file": "from {}", "host": "with {}", "at": "at {}"}
    where = " ".join([origin_of(content, ""), *(form.format(origin[k]) for k, form in forms.items() if k in origin)])
    lines = provenance(origin) or [where, f'"{origin["quote"]}"' if "quote" in origin else ""]
    return [Fact("Came from", [f"The linked repository {source}" if source else "", *lines])]


def of_proof(content: Document, runs: Document | None) -> list[Fact]:
    """`runs` is None where they are left out."""
    evidence = [
        text if kind == "url" else f"{kind} {text}"
        for each in content.get("evidence", [])
        for kind, text in each.items()
    ]
    facts = [Fact("Evidence", evidence or ["none"], "links")]
    if "case" not in content:
        return [*facts, Fact("Case", ["none"])]
    facts.append(Fact("Case", describe.case_lines(content["case"]), "code"))
    return facts if runs is None else facts + _of_runs(runs)


def _of_runs(runs: Document) -> list[Fact]:
    labels = {_run_in_words(runs[role]): _RUNS[role] for role in reversed(_RUNS) if role in runs}
    return [Fact(label, [text]) for text, label in reversed(labels.items())] or [Fact("Last run", ["none on record"])]


def _run_in_words(run: Document) -> str:
    outcome = "could not run" if run["outcome"] == "not run" else run["outcome"]
    when = datetime.fromtimestamp(run["at"], UTC).strftime("%Y-%m-%d at %H:%M UTC")
    where = "as a test report says" if "report" in run else f"at commit {str(run['commit'])[:10]}"
    changed = " with uncommitted changes" if run.get("changed") else ""
    return f"{outcome} on {when}, {where}{changed}" + (f": {run['why']}" if run["why"] else "")


def troubles(health: Document, figures: Document) -> dict[str, str]:
    """Why a lesson counts as failing: each short mark with its sentence."""
    found = {}
    if health["verification"] == "failing":
        found["case failed"] = "Its case failed, so the problem may be back"
    if health["runs"].get("last", {}).get("outcome") == "not run":
        found["case could not run"] = "Its case could not run"
    if health["stale_paths"]:
        found["stale"] = f"No file matches {listing(health['stale_paths'])} any more"
    if figures.get("verdict") == "not working":
        found["not working"] = "It is still broken more than half as often as it was corrected before"
    return found
