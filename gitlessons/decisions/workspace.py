"""The lessons and drafts of one work tree, and finding one by name."""

import os
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gitlessons.decisions import journal
from gitlessons.decisions.branch_drafts import drafts_on_branches
from gitlessons.decisions.drafts import Draft, collect_inbox, read_drafts, read_file
from gitlessons.decisions.item import Item
from gitlessons.decisions.work_tree import WorkTree, not_founded
from gitlessons.files.reader import FileError
from gitlessons.hosts.skill import scope_of
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import ACTIVE, ARCHIVE, SKILLS, says_the_same, substance
from gitlessons.model.names import id_in, names_for, slug
from gitlessons.model.text import listing
from gitlessons.repo.git import GitError
from gitlessons.state import kept, personal
from gitlessons.state.clone import Clone
from gitlessons.trust.gather import gather
from gitlessons.trust.ledger import Ledger, LessonState
from gitlessons.trust.seal import digest_of
from gitlessons.trust.versions import Version

if TYPE_CHECKING:  # it loads the grammar, which a listing does not need
    from gitlessons.decisions.subfolder import Viewpoint

__all__ = ["Item", "Workspace"]


class Workspace(WorkTree):
    def __init__(self, clone: Clone, with_branches: bool = False) -> None:
        """`with_branches`: the proposals on other branches wait here too."""
        super().__init__(clone)
        journal.recover(clone)
        self.with_branches = with_branches
        collect_inbox(clone)
        self.ledger: Ledger = gather(clone)
        self._indexed: list[Item] | None = None
        self._index: dict[str, list[Item]] = {}

    def read_again(self) -> "Workspace":
        return Workspace(self.clone, self.with_branches)

    def with_draft(self, draft: Draft) -> "Workspace":
        """As it is once this new draft was saved, without reading everything again."""
        later = copy(self)
        later._files = ([*self._files[0], draft], self._files[1])
        vars(later).pop("items", None)
        return later

    def require_founded(self) -> "Workspace":
        if not self.ledger.policy.entries:
            raise not_founded()
        return self

    @cached_property
    def _files(self) -> tuple[list[Draft], list[FileError]]:
        return read_drafts(self.clone, self.ledger)

    def _drafts(self) -> list[Draft]:
        own = self._files[0]
        here = {draft.id for draft in own if draft.source == "shared"}
        return own + [draft for draft in self._on_branches or [] if draft.id not in here]

    @cached_property
    def _on_branches(self) -> list[Draft] | None:
        """Whatever is wrong with another branch must not get in the way of work on this one."""
        try:
            return drafts_on_branches(self.git, self.ledger) if self.with_branches else []
        except GitError:
            return None

    @property
    def has_unread_branches(self) -> bool:
        """As in a partial clone that cannot reach its remote."""
        return self._on_branches is None

    @property
    def viewpoint(self) -> "Viewpoint":
        """That of whoever started this process."""
        from gitlessons.decisions.subfolder import Viewpoint

        return Viewpoint(self.clone.root, os.getcwd())

    @property
    def broken(self) -> list[FileError]:
        return self._files[1]

    @cached_property
    def items(self) -> list[Item]:
        states = self.shown_states()
        drafts: dict[str, list[Draft]] = {id_: [] for id_ in states}
        for draft in self._drafts():
            if not _is_spent(draft, states.get(draft.id)):
                drafts.setdefault(draft.id, []).append(draft)
        for state in states.values():
            drafts[state.id] += self._implied_drafts(state)
            drafts[state.id].sort(key=lambda draft: bool(draft.elsewhere))
        every_kept = kept.every(self.clone)
        unsigned = {id_: content for id_, content in every_kept.items() if id_ not in states}
        for id_, content in unsigned.items():
            # Its proposal's file may be gone, and it binds all the same.
            if all(draft.rejected for draft in drafts.setdefault(id_, [])):
                drafts[id_].append(Draft(content, "private"))
        items = [Item(id_, id_, states.get(id_), drafts[id_], unsigned.get(id_)) for id_ in drafts]
        return _named(items)

    def shown_states(self) -> dict[str, LessonState]:
        """A tighter copy that was signed here holds beside its linked lesson, and is shown."""
        own = self.ledger.states
        ours = {id_ for id_, state in own.items() if state.in_force}
        return own | {state.id: state for state in self.ledger.linked if state.id not in ours}

    @property
    def lessons(self) -> list[Item]:
        return [item for item in self.items if not item.is_skill]

    @property
    def skills(self) -> list[Item]:
        return [item for item in self.items if item.is_skill]

    def _implied_drafts(self, state: LessonState) -> list[Draft]:
        is_settled = not (state.unpublished or state.tightening or len(state.heads) > 1)
        if is_settled or scope_of(state.current.content) == "private":
            return []
        if any(
            version in state.in_force and self.ledger.is_stranded(version)
            for version in state.unpublished
        ):
            return [Draft(substance(state.current.content), "stranded")]
        has_ended = all(head.status in ("retired", "rejected") for head in state.heads)
        if state.is_diverged and not state.source and not has_ended:
            side = self._chosen_side(state)
            return [Draft(substance(side.content), "diverged", outcome=side.status)]
        if not state.tightening:
            return []
        from gitlessons.wording.samples import with_true_examples  # it loads the judge

        return [Draft(with_true_examples(state.content), "tightened")]

    def _chosen_side(self, state: LessonState) -> Version:
        """Whoever resolved the merge left one version in the tree. Of both, that in force wins."""
        folders = (Path(self.clone.root, name) for name in (ACTIVE, ARCHIVE, SKILLS))
        present = set()
        for path in (path for folder in folders for path in folder.glob(f"*{state.id}.yaml")):
            with suppress(FileError):
                document = read_file(self.clone, path).document
                present.add(digest_of("lesson", self.ledger.policy.id, document))
        return max(
            reversed(state.heads), key=lambda head: (head.digest in present, head in state.in_force)
        )

    def find(
        self,
        reference: str,
        prefer: Callable[[Item], object] = lambda item: item.is_active or item.waiting,
    ) -> Item:
        """By id, slug or the start of either. Of several, the one that the command can act on."""
        found = self.named(reference)
        preferred = [item for item in found if prefer(item)]
        candidates = preferred or found
        if len(candidates) > 1:
            choices = ", ".join(
                f"{item.id} ({slug(item.content['rule'])})" for item in candidates[:8]
            )
            raise LessonsError(f"{reference} could be {choices}", "use the id, or more of the name")
        if not preferred and (error := self.broken_file(reference, *(item.id for item in found))):
            raise error
        if not found:
            raise self._not_found(reference)
        return candidates[0]

    def _not_found(self, reference: str) -> LessonsError:
        own = personal.repository()
        if own and own != self.clone and Workspace(own).named(reference):
            hint = "add --global to the command"
            return LessonsError(f"{reference} is one of your personal lessons", hint)
        elsewhere = [] if self.with_branches else Workspace(self.clone, True).named(reference)
        if branch := next(filter(None, (item.branch for item in elsewhere)), None):
            hint = "approve or reject it from here; for anything else, check that branch out"
            return LessonsError(f"{reference} is proposed on the branch {branch.label}", hint)
        hint = "see them all with: git lessons list"
        if meant := self._meant_by(reference):
            hint = f"did you mean {listing(meant)}?"
        return LessonsError(f"no lesson is named {reference}", hint)

    def _meant_by(self, reference: str) -> list[str]:
        from gitlessons.model.similar import similar

        live = [item for item in self.items if item.is_active or item.waiting]
        typed = slug(reference) or reference
        for items in (live, self.items):
            if meant := similar(typed, [name for item in items for name in (item.name, item.id)]):
                return meant
        return []

    def linked_twins(self, item: Item) -> list[LessonState]:
        """The linked lessons that hold beside this one under its id."""
        return [each for each in self._linked.get(item.id, []) if each is not item.state]

    @cached_property
    def _linked(self) -> dict[str, list[LessonState]]:
        by_id: dict[str, list[LessonState]] = {}
        for state in self.ledger.linked:
            by_id.setdefault(state.id, []).append(state)
        return by_id

    def named(self, reference: str) -> list[Item]:
        if not reference:
            return []
        wanted = reference.lower()
        exact = list(self._by_reference().get(wanted, []))
        return exact or [item for item in self.items if _has_name_starting(item, wanted)]

    def _by_reference(self) -> dict[str, list[Item]]:
        """Made anew for a copy that was given other items."""
        if self._indexed is not self.items:
            self._indexed, self._index = self.items, {}
            for item in self.items:
                for reference in item.references:
                    self._index.setdefault(reference, []).append(item)
        return self._index

    def broken_file(self, *references: str) -> FileError | None:
        wanted = tuple(filter(None, references))
        for error in self.broken:
            if Path(error.name).stem.startswith(wanted) or id_in(error.name).startswith(wanted):
                return error
        return None


def _has_name_starting(item: Item, start: str) -> bool:
    return any(name.startswith(start) for name in item.references)


def _is_spent(draft: Draft, state: LessonState | None) -> bool:
    """A draft's file can outlive it: it was approved on another branch, or the lesson deleted."""
    if state is None or draft.source == "edited":
        return False
    if state.status == "deleted":
        return True
    if draft.source == "private":
        return False
    if draft.outcome == "retired":
        return not state.in_force
    if draft.after_version is None:
        return any(says_the_same(draft.content, version.content) for version in state.in_force)
    since = (version for version in state.versions if len(version.decisions) > draft.after_version)
    return any(says_the_same(draft.content, version.content) for version in since)


def _named(items: list[Item]) -> list[Item]:
    live = {item.id for item in items if item.is_active or item.waiting}
    names = names_for({item.id: item.rule for item in items}, live)
    named = (Item(item.id, names[item.id], item.state, item.drafts, item.kept) for item in items)
    return sorted(named, key=lambda item: item.name)
