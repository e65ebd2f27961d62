"""A lesson laid out for a person to judge."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator

from gitlessons.checks.examples import failing_examples
from gitlessons.decisions.doubts import doubts
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model import skill
from gitlessons.model.lesson import Document, substance
from gitlessons.model.origin import provenance
from gitlessons.model.strictness import direction
from gitlessons.model.text import plain, plain_line
from gitlessons.wording import describe
from gitlessons.wording.catches import catches

Rows = Iterable[tuple[str, Iterable[str]]]

_LABEL = 16
_OTHER_FIELDS = ("cap", "pinned", "when", "replaces")
_REMINDER = "nothing: this is a reminder. Agents are told it, but no check enforces it"
_DIRECTIONS = {"looser": "LOOSER than the version in force", "tighter": "tighter than the version in force"}


def title(item: Item) -> str:
    return item.name if item.name == item.id else f"{item.name} ({item.id})"


def width() -> int:
    return max(min(shutil.get_terminal_size().columns, 120), 40)


def wrapped(*lines: str) -> Iterator[str]:
    """Each keeps its indentation."""
    for line in lines:
        indent = line[: len(line) - len(line.lstrip(" "))]
        parts = textwrap.wrap(plain_line(line), width(), subsequent_indent=f"{indent}  ", break_on_hyphens=False)
        yield from parts or [""]


def table(rows: Rows) -> Iterator[str]:
    wrapper = textwrap.TextWrapper(width(), "", " " * (_LABEL + 2), break_long_words=False, break_on_hyphens=False)
    for label, values in rows:
        for at, value in enumerate(filter(None, values)):
            wrapper.initial_indent = f"  {'' if at else label}".ljust(_LABEL)
            yield from wrapper.wrap(plain(value))


def lesson_rows(content: Document, workspace: Workspace) -> Rows:
    checks, examples, origin = content.get("checks", []), content.get("examples", {}), content.get("origin", {})
    failing = failing_examples(content)
    meaning = describe.LEVEL_MEANINGS[content["level"]] if checks else "with no check, it can only tell"
    return [
        ("Rule", [content["rule"]]),
        ("Why", [content.get("why", "")]),
        ("Catches", [*map(catches, checks)] or [_REMINDER]),
        (
            "  such as",
            map(describe.example_line, (e for e in examples.get("violates", []) if ("violates", e) not in failing)),
        ),
        (
            "Lets through",
            map(describe.example_line, (e for e in examples.get("fine", []) if ("fine", e) not in failing)),
        ),
        ("Look out", doubts(workspace, content)),
        ("Instead", [content.get("instead", "")]),
        ("Level", [f"{content['level']}: {meaning}"]),
        ("Binds", [describe.audience(content)]),
        ("Gates", [describe.gates(checks)]),
        # Everything that a signature would cover is shown.
        *((key.capitalize(), [describe.value_in_words(content[key])]) for key in _OTHER_FIELDS if key in content),
        ("Case", describe.case_lines(content["case"]) if "case" in content else []),
        ("Evidence", map(describe.value_in_words, content.get("evidence", []))),
        (
            "Origin",
            provenance(origin) or [describe.value_in_words(origin) * (origin.get("via", "terminal") != "terminal")],
        ),
    ]


def change_rows(item: Item, content: Document) -> Rows:
    for version in item.standing.in_force if item.standing else []:
        old = substance(version.content)
        if changes := list(describe.differences(old, content)):
            yield "Change", [_DIRECTIONS.get(direction(old, content), ""), *changes]


def skill_lines(content: Document) -> list[str]:
    """Every line of the file, unshortened."""
    return skill.rendered(content).expandtabs(4).splitlines()


def step_card(step: Step, workspace: Workspace, more: Rows = ()) -> Iterator[str]:
    yield f"{step.verb} {title(step.item)}"
    if step.action == "reject" and step.draft:
        yield from table([("Draft", [step.draft.content["rule"]]), ("Effect", ["none on what is enforced"])])
    elif step.status == "active" and skill.is_skill(step.content):
        where = f"{skill.scope_of(step.content)}: {', '.join(skill.paths_of(step.content))}"
        yield from (*table([("Goes to", [where])]), "", *(f"  {line}" for line in skill_lines(step.content)))
    elif step.status == "active":
        yield from table([*change_rows(step.item, step.content), *lesson_rows(step.content, workspace), *more])
    else:
        effect = "it stops being enforced" if step.item.is_active else "it stays out of force"
        effect += "".join(f", but {twin.source}'s version holds" for twin in workspace.linked_twins(step.item))
        effect += ", and its case is no longer run" if step.item.is_active and "case" in step.item.content else ""
        yield from table([("Rule", [step.item.content["rule"]]), ("Effect", [f"{step.status}: {effect}"])])
    yield ""
