"""The steps by which a new lesson takes the place of others, and undoing that."""

from gitlessons.comparing.direction import catches_all_of, excepts_no_more
from gitlessons.comparing.exact import binds_all_of
from gitlessons.decisions import proposals, steps
from gitlessons.decisions.exceptions import CHOICES
from gitlessons.decisions.related import RelatedPair
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.judge.excusing import can_be_excepted
from gitlessons.judge.strictness import tightened
from gitlessons.model.content import without
from gitlessons.model.lesson import LEVELS, substance
from gitlessons.wording.describe import audience


def with_choices(
    planned: list[Step], replaced: list[RelatedPair], overruled: list[RelatedPair]
) -> list[Step]:
    """A lesson that was only kept in chat has nothing to seal, so it makes no step."""
    signed = list({pair.other.id: pair for pair in replaced if pair.other.is_active}.values())
    result = []
    for step in planned:
        own = [pair for pair in signed if pair.new.id == step.item.id]
        named = tuple(pair.other.id for pair in overruled if pair.new.id == step.item.id)
        result += _replacing(step._replace(overruled=named), own)
    return result


def _replacing(step: Step, pairs: list[RelatedPair]) -> list[Step]:
    if continued := next(filter(continues, pairs), None):
        step = _as_next_version(step, continued.other)
    ended = [pair.other for pair in pairs if pair is not continued]
    if not ended:
        changes_nothing = step.action == "approve" and not step.draft
        return [step._replace(action="keep") if changes_nothing else step]
    ids = [*step.content.get("replaces", []), *(item.id for item in ended)]
    step = step._replace(content=step.content | {"replaces": list(dict.fromkeys(ids))})
    return [step, *(_replaced(item, step.item.id) for item in ended)]


def continues(pair: RelatedPair) -> bool:
    """A lesson with signed versions of its own cannot become a version of another."""
    return pair.relation.kind == "updates" and pair.other.is_active and not pair.new.state


def losses(pair: RelatedPair) -> list[str]:
    """What is enforced less once the new lesson has taken the other's place."""
    old, new = pair.content, pair.proposed
    found = []
    if not catches_all_of(new, old):
        found.append("the new lesson does not catch all that this one does")
    if not continues(pair) and not excepts_no_more(new, old):
        found.append("the new lesson honours exceptions that this one does not")
    if LEVELS.index(new["level"]) < LEVELS.index(old["level"]):
        found.append(f"the level falls from {old['level']} to {new['level']}")
    if not continues(pair) and not binds_all_of(new, old):
        found.append(f"the new lesson binds {audience(new)}")
    return found


def _as_next_version(step: Step, old: Item) -> Step:
    """Whom it binds, its exceptions and how far it may rise were decided apart from its words."""
    unsettled = old.content.keys() - {"cap", "pinned", "replaces", "except_authors"}
    content = without(old.content, *unsettled) | step.content
    content["id"] = old.id
    if can_be_excepted(old.content) and not _is_chosen(step):
        content = without(content, "exceptions")
        if "exceptions" in old.content:
            content["exceptions"] = old.content["exceptions"]
    content = tightened(content, {"binds": old.content["binds"]})
    return step._replace(action="update", item=old, content=content)


def _is_chosen(step: Step) -> bool:
    """As opposed to what every new lesson gets."""
    return step.content.get("exceptions", CHOICES["both"]) != CHOICES["both"]


def _replaced(item: Item, by: str) -> Step:
    content = substance(steps.in_force(item).current.content) | {"replaced_by": by}
    return Step("replace", item, content, "replaced")


def drop_kept(workspace: Workspace, replaced: list[RelatedPair]) -> list[Item]:
    dropped = list({pair.other.id: pair.other for pair in replaced if pair.other.kept}.values())
    for item in dropped:
        proposals.reject_locally(workspace, item, steps.waiting_draft(item))
    return dropped


def displaced_by(workspace: Workspace, step: Step) -> list[Item]:
    """The lessons whose replacement this rollback takes back."""
    stays = step.content.get("replaces", []) if step.status == "active" else []
    ids = set(step.item.content.get("replaces", [])) - set(stays)
    return [item for item in workspace.lessons if item.id in ids and item.status == "replaced"]
