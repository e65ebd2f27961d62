"""One lesson, with all that is known of it here."""

from dataclasses import dataclass
from functools import cached_property

from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.expected_paths import expected_paths
from gitlessons.hosts.skill import is_skill, scope_of
from gitlessons.model.content import Content
from gitlessons.model.names import slug
from gitlessons.repo.branches import Branch
from gitlessons.trust.ledger import LessonState


@dataclass(frozen=True)
class Item:
    """One lesson id: what has been decided on it, and what waits."""

    id: str
    name: str
    state: LessonState | None
    drafts: list[Draft]
    kept: Content | None = None  # as a person kept it in chat

    @property
    def waiting(self) -> Draft | None:
        for draft in self.drafts:
            if not draft.rejected:
                return draft
        return None

    @property
    def branch(self) -> Branch | None:
        """The other branch on which it waits, if any."""
        return self.waiting.branch if self.waiting else None

    @property
    def is_active(self) -> bool:
        return self.status == "active"

    @property
    def binds_here(self) -> bool:
        return self.status in ("active", "kept")

    @property
    def source(self) -> str:
        """The name of the link that it came by, if any."""
        return self.state.source if self.state else ""

    @property
    def signed(self) -> Content:
        """The version in force, without what this clone has tightened. Empty if there is none."""
        return self.state.current.content if self.state and self.is_active else {}

    @property
    def is_skill(self) -> bool:
        return is_skill(self.content)

    @property
    def is_unpublished(self) -> bool:
        """A private skill is never meant to be."""
        if not self.state or not self.state.unpublished:
            return False
        return scope_of(self.state.latest.content) != "private"

    @property
    def level(self) -> str:
        """As it is enforced here."""
        return self.state.level if self.state and self.is_active else str(self.content["level"])

    @cached_property
    def status(self) -> str:
        if self.kept:
            return "kept"
        is_proposed = self.waiting and self.waiting.source != "diverged"
        if self.state and (self.state.in_force or not is_proposed):
            return self.state.status
        return "proposed" if self.waiting else "rejected"

    @cached_property
    def content(self) -> Content:
        if self.kept:
            return self.kept
        if self.state and self.status != "proposed":
            return self.state.content
        return (self.waiting or self.drafts[0]).content

    @property
    def rule(self) -> str:
        """That of `content`, without the work of making it."""
        if self.state and self.status == "active":
            return self.state.current.rule
        return self.content["rule"]

    @property
    def has_case(self) -> bool:
        return "case" in self.content

    @property
    def expected_paths(self) -> list[list[str]]:
        return expected_paths(self.content)

    @cached_property
    def references(self) -> set[str]:
        slugs = {slug(self.rule), *(slug(draft.content["rule"]) for draft in self.drafts)}
        return {self.id, *slugs, *(f"{name}-{self.id}" for name in slugs)} - {""}
