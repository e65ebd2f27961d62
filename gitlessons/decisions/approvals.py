"""Planning the approval or rejection of what waits."""

from gitlessons.decisions import steps
from gitlessons.decisions.choices import Choices
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.wording.describe import can_see_people

_WAYS_TO_SETTLE = {"edited": "sync", "diverged": "approve {}", "stranded": "discard {}"}


def find_waiting(workspace: Workspace, references: tuple[str, ...]) -> list[Item]:
    items = [workspace.find(reference, lambda item: item.waiting) for reference in references]
    return list({item.id: item for item in items}.values())


def approval_of(workspace: Workspace, item: Item, everyone: bool, choices: Choices) -> Step:
    settles_a_clash = item.is_active and not item.waiting and (choices.keep or choices.replace)
    if settles_a_clash:
        return steps.change("approve", item, {})
    return steps.approval(workspace, item, everyone)


def could_bind_people(step: Step) -> bool:
    is_new_lesson = step.status == "active" and bool(step.draft) and not step.item.is_skill
    if not is_new_lesson or "everyone" in step.content["binds"]:
        return False
    return can_see_people(step.content)


def rejectable_draft(item: Item) -> Draft:
    draft = steps.waiting_draft(item)
    if way := _WAYS_TO_SETTLE.get(draft.source):
        hint = f"settle it with: git lessons {way.format(item.name)}"
        raise LessonsError(f"{item.name} is {draft.source}, which is not a proposal", hint)
    return draft


def was_shared(item: Item) -> bool:
    return bool(item.state) or any(draft.source != "private" for draft in item.drafts)
