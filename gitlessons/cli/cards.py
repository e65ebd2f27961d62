"""A lesson laid out for a person to judge."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gitlessons.decisions import exceptions
from gitlessons.decisions.work_tree import WorkTree
from gitlessons.hosts import skill
from gitlessons.judge.examples import failing_examples
from gitlessons.linting import consent
from gitlessons.linting.by_model.consent import has_check
from gitlessons.model.content import Content, Origin
from gitlessons.model.lesson import Lesson, substance
from gitlessons.model.origin import provenance
from gitlessons.model.text import plain, plain_line
from gitlessons.page import facts
from gitlessons.proving.warnings import warnings_about
from gitlessons.state import personal
from gitlessons.wording import describe

if TYPE_CHECKING:  # `show` loads this file, and decides nothing
    from gitlessons.cli.catalogue import Entry
    from gitlessons.decisions.steps import Step
    from gitlessons.decisions.workspace import Item, Workspace
    from gitlessons.trust.policy import Policy

Rows = Iterable[tuple[str, Iterable[str]]]
_LABEL = 16
_DIRECTIONS = {
    "looser": "LOOSER than the version in force",
    "tighter": "tighter than the version in force",
}


def title(item: "Item | Entry") -> str:
    return item.name if item.name == item.id else f"{item.name} ({item.id})"


def width() -> int:
    return max(min(shutil.get_terminal_size().columns, 120), 40)


def wrapped(*lines: str) -> Iterator[str]:
    """Each keeps its indentation."""
    for line in lines:
        indent = line[: len(line) - len(line.lstrip(" "))]
        parts = textwrap.wrap(
            plain_line(line), width(), subsequent_indent=f"{indent}  ", break_on_hyphens=False
        )
        yield from parts or [""]


def table(rows: Rows) -> Iterator[str]:
    wrapper = textwrap.TextWrapper(
        width(), "", " " * (_LABEL + 2), break_long_words=False, break_on_hyphens=False
    )
    for label, values in rows:
        for at, value in enumerate(filter(None, values)):
            wrapper.initial_indent = f"  {'' if at else label}".ljust(_LABEL)
            yield from wrapper.wrap(plain(value))


def as_rows(found: Iterable[facts.Fact]) -> Rows:
    return [(fact.label, fact.lines) for fact in found]


def lesson_rows(content: Content, tree: WorkTree) -> Rows:
    """Everything that a signature would cover."""
    return [
        ("Rule", [content["rule"]]),
        *_purpose_rows(content),
        *_example_rows(content),
        ("Look out", warnings_about(tree, content)),
        *_enforcement_rows(content),
        ("Exceptions", [exceptions.in_words(content)]),
        ("Linter", _linter_lines(content, tree)),
        ("Model", _model_lines(content, tree)),
        ("Case", describe.case_lines(content["case"]) if "case" in content else []),
        ("Evidence", map(describe.value_in_words, content.get("evidence", []))),
        ("Origin", _origin_lines(content.get("origin", {}))),
    ]


def _purpose_rows(content: Content) -> Rows:
    """Several checks are numbered, for `edit --drop`."""
    for label, lines, _ in facts.of_purpose(content):
        if label == "Catches" and len(lines) > 1:
            lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
        yield label, lines


def _enforcement_rows(content: Content) -> Rows:
    """Without those that the others have said already."""
    idle = set()
    if not content.get("checks"):
        idle |= {"Gates", "Level"} if content["level"] == "remind" else {"Gates"}
    if "everyone" in content["binds"] and not describe.can_see_people(content):
        idle.add("Binds")
    return as_rows(fact for fact in facts.of_enforcement(content) if fact.label not in idle)


def _repeated_rows(content: Content, workspace: "Workspace") -> Rows:
    """All that is enforced, told to agents or run, without what only explains it."""
    effects = [f"{content['level']}: {describe.catches(each)}" for each in content["checks"]]
    explaining = {"Catches", "  such as", "Lets through", "Level", "Gates"}
    if "everyone" in content["binds"]:
        explaining.add("Binds")
    rule, *others = (row for row in lesson_rows(content, workspace) if row[0] not in explaining)
    return [rule, ("Effect", effects or [f"{content['level']}: this is a reminder"]), *others]


def _linter_lines(content: Content, tree: WorkTree) -> Iterator[str]:
    for command in consent.commands_in(content.get("checks", [])):
        workspace = _with_lessons(tree)
        in_force = [lesson for lesson in workspace.ledger.lessons() if lesson.id == content["id"]]
        signed = [each for each in in_force if command in consent.commands_in(each.checks)]
        lesson = signed[0] if signed else Lesson.of(content, content["id"])
        if signed and personal.is_it(workspace.clone):
            where = f"only in a clone where you have agreed to it, with: {consent.to_agree(lesson)}"
            yield f"`{command}` runs {where}"
        elif reason := consent.at_clone(workspace.clone)(lesson, command):
            yield f"`{command}` is not run, so it only reminds: {reason}"
        else:
            yield f"`{command}` runs here. To stop that: {consent.to_agree(lesson)} --withdraw"


def _model_lines(content: Content, tree: WorkTree) -> Iterator[str]:
    if has_check(content.get("checks", [])):
        from gitlessons.cli import model_checks  # slow to load

        yield from model_checks.card_lines(_with_lessons(tree), content)


def _with_lessons(tree: WorkTree) -> "Workspace":
    from gitlessons.decisions.workspace import Workspace  # few cards get this far

    return tree if isinstance(tree, Workspace) else Workspace(tree.clone)


def _example_rows(content: Content) -> Rows:
    failing = failing_examples(content)
    for label, group in (("  such as", "violates"), ("Lets through", "fine")):
        examples = content.get("examples", {}).get(group, [])
        true = [each for each in examples if (group, each) not in failing]
        yield label, list(dict.fromkeys(map(describe.example_line, true)))


def _origin_lines(origin: Origin) -> Iterable[str]:
    if lines := provenance(origin):
        return lines
    is_typed = origin.get("via", "terminal") == "terminal"
    return [] if is_typed else [describe.value_in_words(origin)]


def change_rows(item: "Item", content: Content) -> Rows:
    from gitlessons.comparing.direction import direction  # slow to load

    for version in item.state.in_force if item.state else []:
        old = substance(version.content)
        if changes := list(describe.differences(old, content)):
            yield "Change", [_DIRECTIONS.get(direction(old, content), ""), *changes]


def approver_lines(policy: "Policy") -> list[str]:
    return [
        f"  {person.role:<8} {person.email}  {signer}"
        for signer, person in policy.approvers.items()
    ]


def step_card(
    step: "Step", workspace: "Workspace", more: Rows = (), is_repeat: bool = False
) -> Iterator[str]:
    """`is_repeat`: the person has just read the whole card of this very text."""
    yield f"{step.verb} {title(step.item)}"
    if step.draft and step.draft.branch:
        yield from table([("Proposed on", [step.draft.branch.label])])
    if step.action == "reject" and step.draft:
        yield from table(
            [("Draft", [step.draft.content["rule"]]), ("Effect", ["none on what is enforced"])]
        )
    elif step.status == "active" and skill.is_skill(step.content):
        yield from table(as_rows([facts.destination(step.content)]))
        yield ""
        yield from (f"  {line}" for line in facts.skill_lines(step.content))
    elif step.status == "active":
        rows = (_repeated_rows if is_repeat else lesson_rows)(step.content, workspace)
        yield from table([*change_rows(step.item, step.content), *rows, *more])
    else:
        effect = f"{step.status}: {_effect_of_ending(step.item, workspace)}"
        yield from table([("Rule", [step.item.content["rule"]]), ("Effect", [effect])])
    yield ""


def _effect_of_ending(item: "Item", workspace: "Workspace") -> str:
    effect = "it stops being enforced" if item.is_active else "it stays out of force"
    for twin in workspace.linked_twins(item):
        effect += f", but {twin.source}'s version holds"
    if item.is_active and "case" in item.content:
        effect += ", and its case is no longer run"
    return effect
