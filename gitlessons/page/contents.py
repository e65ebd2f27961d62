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
from gitlessons.model.lesson import Document, Lesson, substance
from gitlessons.model.origin import may_be_planted
from gitlessons.page import facts, waiting
from gitlessons.page.chart import Chart, chart_of
from gitlessons.page.facts import Fact
from gitlessons.state import allowances, counts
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
    marks: dict[str, str] = field(
        default_factory=dict
    )  # each word with its tone: plain, good, warn or bad
    notes: list[str] = field(default_factory=list)
    is_failing: bool = False
    figures: Document = field(default_factory=dict)
    chart: Chart | None = None


class Contents:
    def __init__(
        self, workspace: Workspace, health: Callable[[Item], Document], shown: Shown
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
        return {
            "waiting": [
                self._waiting(item, draft) for item, draft in waiting.queue(self.workspace)
            ],
            "active": active,
            "failing": [card for card in active if card.is_failing],
            "history": [
                self._ended(item)
                for item in lessons
                if not item.binds_here and item.status != "proposed"
            ],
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

    def _card(self, item: Item, content: Content, runs: Document | None = None) -> Card:
        is_skill = skill.is_skill(content)
        found = [*facts.of_rule(content), *facts.of_origin(content, item.source)]
        return Card(
            id=item.id,
            name=item.name,
            title=content["rule"],
            badge="skill" if is_skill else content["level"],
            origin=facts.origin_of(content, item.source),
            facts=found if is_skill else found + facts.of_proof(content, runs),
            versions=self._versions.get(item.id, []),
            text=facts.skill_lines(content) if is_skill else [],
        )

    def _waiting(self, item: Item, draft: Draft) -> Card:
        kind, stays = waiting.kind_of(item, draft), draft.outcome == "active"
        card = self._card(item, draft.content if stays else item.content)
        earlier = (
            [substance(version.content) for version in item.state.in_force] if item.state else []
        )
        changes = (
            [line for old in earlier for line in differences(old, draft.content)] if stays else []
        )
        marks = {
            "ends it": not stays,
            "looser": stays and any(direction(old, draft.content) == "looser" for old in earlier),
            "unvouched": not item.is_active and may_be_planted(draft.content.get("origin", {})),
        }
        return replace(
            card,
            facts=[Fact("Diverged", waiting.sides(item)), Fact("Change", changes), *card.facts],
            marks={kind: "plain"} | {mark: "warn" for mark, holds in marks.items() if holds},
            notes=[waiting.KINDS[kind]],
            commands=waiting.commands(item, draft),
        )

    def _in_force(self, item: Item) -> Card:
        health: Document = self._health(item) | (
            {} if self.shown.runs else {"verification": None, "runs": {}}
        )
        lesson = Lesson.of(item.content, "")
        figures = (
            statistics.of_lesson(self.workspace.clone, lesson, self._counts)
            if self.shown.private
            else {}
        )
        troubles = facts.troubles(health, figures)
        good = {
            "validated": health["verification"] == "validated",
            "working": figures.get("verdict") == "working",
        }
        marks = dict.fromkeys(troubles, "bad") | {
            mark: "good" for mark, holds in good.items() if holds
        }
        return replace(
            self._card(item, item.content, health["runs"] if self.shown.runs else None),
            badge=item.level,
            marks=marks
            | self._marks(item)
            | ({"dormant": "plain"} if figures.get("dormant") else {}),
            notes=list(troubles.values()),
            is_failing=bool(troubles),
            figures=figures,
            chart=chart_of(self._days.get(item.id, {}), self.now.date())
            if self.shown.private
            else None,
            commands=_commands(item),
        )

    def _marks(self, item: Item) -> dict[str, str]:
        marks = {
            f"from {item.source}": item.source,
            "kept in chat": item.kept,
            "tighter here": item.state and item.state.tightening,
            "unpublished": item.is_unpublished,
            "a change waits": item.is_active and item.waiting,
        }
        plain = {mark: "plain" for mark, holds in marks.items() if holds}
        return plain | ({"suspended here": "warn"} if item.id in self._suspended else {})

    def _ended(self, item: Item) -> Card:
        if item.status == "deleted":
            versions = self._versions.get(item.id, [])
            return Card(
                item.id, item.name, "A deleted lesson", "deleted", "Not recorded", [], versions, []
            )
        return replace(
            self._card(item, item.content), badge=item.status, commands=[f"restore {item.name}"]
        )

    def _skill(self, item: Item) -> Card:
        if not item.is_active and not item.waiting:
            return self._ended(item)
        command = f"skills {'retire' if item.is_active else 'install'} {item.name}"
        marks = {skill.scope_of(item.content): "plain"} | self._marks(item)
        card = replace(
            self._card(item, item.content), marks=marks, commands=[] if item.source else [command]
        )
        return card if item.is_active else replace(card, badge="draft")


def _commands(item: Item) -> list[str]:
    if item.kept:
        verbs = ["approve", "reject"]
    elif item.source:
        verbs = ["show", "allow"]
    else:
        verbs = ["test", "edit", "retire"] if "case" in item.content else ["edit", "retire"]
    return [f"{verb} {item.name}" for verb in verbs]
