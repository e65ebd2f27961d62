"""A skill that a person or an agent brings as a Markdown file."""

from gitlessons.decisions import skills, steps
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError

MAX_SKILL_BYTES = 100_000


def read_skill(content: bytes, file: str) -> tuple[str, str]:
    """Its description, which may be empty, and its body."""
    try:
        matter, body = skills.parts_of(content.decode("utf-8-sig").replace("\r\n", "\n"), file)
    except UnicodeError as error:
        raise LessonsError(f"{file} is not UTF-8 text", "save it as UTF-8 and try again") from error
    if lost := sorted(matter.keys() - {"name", "description", "metadata"}):
        raise LessonsError(
            f"{file} sets {lost[0]}, which a sealed skill cannot carry", "take that line out"
        )
    return str(matter.get("description", "")), body


def earlier_description(workspace: Workspace, name: str) -> str:
    for item in workspace.skills:
        if item.name == name:
            return str(item.content["skill"]["description"])
    return ""


def installation(
    workspace: Workspace, item: Item, scope: str | None, agents: tuple[str, ...]
) -> Step:
    content = item.waiting.content if item.waiting else steps.in_force(item).content
    fields = content["skill"].copy()
    if scope:
        fields["scope"] = scope
    if agents:
        fields["agents"] = list(agents)
    step = steps.approval(workspace, item) if item.waiting else steps.change("approve", item, {})
    return step._replace(content=step.content | {"skill": fields})
