"""The cards of the page, section by section."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from gitlessons.comparing.direction import direction
from gitlessons.decisions import audit
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts import skill
from gitlessons.learning import statistics
from gitlessons.model.content import Content
from gitlessons.model.lesson import Lesson, substance
from gitlessons.model.origin import may_be_planted
from gitlessons.page import facts, waiting
from gitlessons.page.chart import Chart, chart_of
from gitlessons.page.facts import Fact
from gitlessons.proving.health import HealthSummary
from gitlessons.state import allowances, counts
from gitlessons.state.verification import CaseRuns
from gitlessons.wording.describe import differences


class Shown(NamedTuple):
    """What the page has of this clone's own."""

    private: bool
    runs: bool


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    title: str
    badge: str  # its level while it binds, or else its status
    origin: str
    facts: list[Fact]
    versions: list[audit.Entry]
    text: list[str]  # a skill's whole file
    commands: list[str] = field(default_factory=list)
    # Each word with its tone: plain, good, warn or bad.
    marks: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_failing: bool = False
    figures: statistics.Figures | None = None
    chart: Chart | None = None


class Contents:
    def __init__(
        self, workspace: Workspace, health: Callable[[Item], HealthSummary], shown: Shown
    ) -> None:
        self.workspace, self.shown, self.now = workspace, shown, datetime.now(UTC)
        self._health, self._counts = health, counts.read(workspace.clone)
        self._days = counts.days(workspace.clone)
        self._suspended = allowances.suspensions(workspace.clone) if shown.private else {}
        entries = audit.log(workspace, [item.state for item in workspace.items if item.state])
        self.decisions = sorted(entries, key=lambda entry: (entry.at, entry.number), reverse=True)
        self._versions: dict[str, list[audit.Entry]] = {}
        for entry in reversed(entries):
            self._versions.setdefault(entry.id, []).append(entry)

    def sections(self) -> dict[str, list[Card]]:
        lessons, skills = self.workspace.lessons, self.workspace.skills
        active = [self._in_force(item) for item in lessons if item.binds_here]
        waits = [self._waiting(item, draft) for item, draft in waiting.queue(self.workspace)]
        ended = [item for item in lessons if not item.binds_here and item.status != "proposed"]
        return {
            "waiting": waits,
            "active": active,
            "failing": [card for card in active if card.is_failing],
            "history": [self._ended(item) for item in ended],
            "skills": [self._skill(item) for item in skills],
        }

    def rules(self) -> dict[str, str]:
        """By digest, the words that each version had."""
        states = (item.state for item in self.workspace.items if item.state)
        return {
            version.digest: version.content["rule"]
            for state in states
            for version in state.versions
        }

    def chores(self) -> list[waiting.Chore]:
        return [
            chore
            for chore in waiting.chores(self.workspace)
            if self.shown.private or chore.kind == "Request"
        ]

    def _card(self, item: Item, content: Content, runs: CaseRuns | None = None) -> Card:
        found = [*facts.of_rule(content), *facts.of_origin(content, item.source)]
        if skill.is_skill(content):
            badge, text = "skill", facts.skill_lines(content)
        else:
            badge, text = content["level"], []
            found += facts.of_proof(content, runs)
        return Card(
            id=item.id,
            name=item.name,
            title=content["rule"],
            badge=badge,
            origin=facts.origin_of(content, item.source),
            facts=found,
            versions=self._versions.get(item.id, []),
            text=text,
        )

    def _waiting(self, item: Item, draft: Draft) -> Card:
        kind, stays = waiting.kind_of(item, draft), draft.outcome == "active"
        card = self._card(item, draft.content if stays else item.content)
        in_force = item.state.in_force if item.state and stays else []
        earlier = [substance(version.content) for version in in_force]
        changes = [line for old in earlier for line in differences(old, draft.content)]
        marks = {kind: "plain"}
        if not stays:
            marks["ends it"] = "warn"
        if any(direction(old, draft.content) == "looser" for old in earlier):
            marks["looser"] = "warn"
        if not item.is_active and may_be_planted(draft.content.get("origin", {})):
            marks["unvouched"] = "warn"
        return replace(
            card,
            facts=[Fact("Diverged", waiting.sides(item)), Fact("Change", changes), *card.facts],
            marks=marks,
            notes=[waiting.REASONS[kind]],
            commands=waiting.commands(item, draft),
        )

    def _in_force(self, item: Item) -> Card:
        health = self._health(item)
        if not self.shown.runs:
            health = HealthSummary(verification=None, runs={}, stale_paths=health["stale_paths"])
        figures, chart = self._usage(item) if self.shown.private else (None, None)
        verdict = figures["verdict"] if figures else ""
        troubles = facts.troubles(health, verdict)
        marks = dict.fromkeys(troubles, "bad")
        if health["verification"] == "validated":
            marks["validated"] = "good"
        if verdict == "working":
            marks["working"] = "good"
        marks |= self._marks(item)
        if figures and figures["dormant"]:
            marks["dormant"] = "plain"
        return replace(
            self._card(item, item.content, health["runs"] if self.shown.runs else None),
            badge=item.level,
            marks=marks,
            notes=list(troubles.values()),
            is_failing=bool(troubles),
            figures=figures,
            chart=chart,
            commands=_commands(item),
        )

    def _usage(self, item: Item) -> tuple[statistics.Figures, Chart | None]:
        lesson = Lesson.of(item.content, "")
        figures = statistics.of_lesson(self.workspace.clone, lesson, self._counts)
        return figures, chart_of(self._days.get(item.id, {}), self.now.date())

    def _marks(self, item: Item) -> dict[str, str]:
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
        if item.id in self._suspended:
            marks["suspended here"] = "warn"
        return marks

    def _ended(self, item: Item) -> Card:
        if item.status == "deleted":
            versions = self._versions.get(item.id, [])
            return Card(
                item.id, item.name, "A deleted lesson", "deleted", "Not recorded", [], versions, []
            )
        card = self._card(item, item.content)
        return replace(card, badge=item.status, commands=[f"restore {item.name}"])

    def _skill(self, item: Item) -> Card:
        if not item.is_active and not item.waiting:
            return self._ended(item)
        command = f"skills {'retire' if item.is_active else 'install'} {item.name}"
        marks = {skill.scope_of(item.content): "plain"} | self._marks(item)
        commands = [] if item.source else [command]
        card = replace(self._card(item, item.content), marks=marks, commands=commands)
        return card if item.is_active else replace(card, badge="draft")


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
