"""One lesson as the page shows it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gitlessons.comparing.direction import direction
from gitlessons.decisions import audit
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.exceptions import with_default
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts import skill
from gitlessons.model.content import Content
from gitlessons.model.lesson import substance
from gitlessons.model.origin import may_be_planted
from gitlessons.page import facts, waiting
from gitlessons.page.facts import Fact
from gitlessons.page.refusal import Wording, Wordings
from gitlessons.page.usage import Usage
from gitlessons.proving.health import HealthRecords, HealthSummary
from gitlessons.proving.standing import NOT_WORKING
from gitlessons.state import personal
from gitlessons.state.verification import CaseRuns
from gitlessons.wording.describe import differences


class Card(NamedTuple):
    id: str
    name: str
    title: str
    badge: str  # its level while it binds, or else its status
    origin: str
    versions: list[audit.Entry]
    facts: Sequence[Fact] = ()
    text: Sequence[str] = ()  # a skill's whole file
    commands: Sequence[str] = ()
    # Each word with its tone: plain, good, warn or bad.
    marks: Mapping[str, str] = MappingProxyType({})
    notes: Sequence[str] = ()
    is_failing: bool = False
    is_personal: bool = False  # and shown among a repository's lessons
    wording: Wording | None = None
    usage: Usage | None = None


def program_of(workspace: Workspace) -> str:
    return personal.program(personal.is_it(workspace.clone))


class Cards:
    """Those of one workspace."""

    def __init__(self, workspace: Workspace, log: list[audit.Entry], with_runs: bool) -> None:
        self._program, self._with_runs = program_of(workspace), with_runs
        self._is_personal = personal.is_it(workspace.clone)
        self._health = HealthRecords(workspace, [])  # stale paths come with the usage
        self.wordings = Wordings(workspace.clone)
        self._versions: dict[str, list[audit.Entry]] = {}
        for entry in reversed(log):
            self._versions.setdefault(entry.id, []).append(entry)

    def waiting(self, item: Item, draft: Draft) -> Card:
        kind, stays = waiting.kind_of(item, draft), draft.outcome == "active"
        content = with_default(draft.content, item.signed)
        card = self._card(item, content if stays else item.content)
        in_force = item.state.in_force if item.state and stays else []
        earlier = [substance(version.content) for version in in_force]
        changes = [line for old in earlier for line in differences(old, content)]
        marks = {kind: "plain"}
        if not stays:
            marks["ends it"] = "warn"
        if any(direction(old, content) == "looser" for old in earlier):
            marks["looser"] = "warn"
        if not item.is_active and may_be_planted(draft.content.get("origin", {})):
            marks["unvouched"] = "warn"
        note = waiting.REASONS[kind]
        if draft.branch:
            note = f"It is proposed on the branch {draft.branch.label}, and not in force"
        leading = [Fact("Diverged", waiting.sides(item)), Fact("If approved", changes)]
        return card._replace(
            facts=[*facts.filled(leading), *card.facts],
            marks=marks,
            notes=[note],
            commands=self._whole(waiting.commands(item, draft)),
        )

    def described(self, item: Item) -> Card:
        """Of a lesson in force, all that does not depend on its usage."""
        runs = self._health.of(item).runs if self._with_runs else None
        card = self._card(item, item.content, runs)
        commands = self._whole(_commands(item))
        return card._replace(badge=item.level, marks=_marks(item), commands=commands)

    def in_force(self, item: Item, described: Card, usage: Usage) -> Card:
        # A personal lesson's paths are those of other repositories, so none of them is stale.
        stale = [] if self._is_personal else usage.stale_paths
        health = HealthSummary(verification=None, runs={}, stale_paths=stale)
        if self._with_runs:
            health = self._health.of(item)._replace(stale_paths=stale).as_json()
        troubles = facts.troubles(health)
        marks = dict.fromkeys(troubles, "bad")
        if health["verification"] == "validated":
            marks["validated"] = "good"
        if usage.own and usage.own.is_suspended:
            marks["suspended here"] = "warn"
        is_not_working = usage.own is not None and usage.own.standing == NOT_WORKING
        return described._replace(
            marks={**marks, **described.marks},
            notes=list(troubles.values()),
            is_failing=bool(troubles) or is_not_working,
            usage=usage,
        )

    def ended(self, item: Item) -> Card:
        if item.status == "deleted":
            versions = self._versions.get(item.id, [])
            return Card(item.id, item.name, "A deleted lesson", "deleted", "Not recorded", versions)
        commands = self._whole([f"restore {item.name}"])
        return self._card(item, item.content)._replace(badge=item.status, commands=commands)

    def skill(self, item: Item) -> Card:
        if not item.is_active and not item.waiting:
            return self.ended(item)
        command = f"skills {'retire' if item.is_active else 'install'} {item.name}"
        marks = {skill.scope_of(item.content): "plain"} | _marks(item)
        commands = [] if item.source else self._whole([command])
        card = self._card(item, item.content)._replace(marks=marks, commands=commands)
        return card if item.is_active else card._replace(badge="draft")

    def _card(self, item: Item, content: Content, runs: CaseRuns | None = None) -> Card:
        is_skill = skill.is_skill(content)
        found = [*facts.of_rule(content), *facts.of_origin(content, item.source)]
        return Card(
            id=item.id,
            name=item.name,
            title=content["rule"],
            badge="skill" if is_skill else content["level"],
            origin=facts.origin_of(content, item.source),
            versions=self._versions.get(item.id, []),
            facts=facts.filled(found if is_skill else found + facts.of_proof(content, runs)),
            text=facts.skill_lines(content) if is_skill else [],
            wording=None if is_skill else self.wordings.of(content, item.name),
        )

    def _whole(self, commands: list[str]) -> list[str]:
        return [f"{self._program} {words}" for words in commands]


def _marks(item: Item) -> dict[str, str]:
    marks = {}
    if item.source:
        marks[f"from {item.source}"] = "plain"
    if item.kept:
        marks["kept in chat"] = "plain"
    if item.state and item.state.tightening:
        marks["tighter here"] = "plain"
    if item.is_unpublished:
        marks["unpublished"] = "plain"
    if item.is_active and item.waiting:
        marks["a change waits"] = "plain"
    return marks


def _commands(item: Item) -> list[str]:
    if item.kept:
        verbs = ["approve", "reject"]
    elif item.source:
        verbs = ["show", "allow"]
    elif "case" in item.content:
        verbs = ["test", "edit", "retire"]
    else:
        verbs = ["edit", "retire"]
    return [f"{verb} {item.name}" for verb in verbs]
