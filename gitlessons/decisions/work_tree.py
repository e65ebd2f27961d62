"""A work tree, for what needs none of its lessons. It loads far less than a workspace."""

from functools import cached_property

from gitlessons.decisions.removals import Removals
from gitlessons.model.errors import LessonsError
from gitlessons.model.paths import Paths
from gitlessons.repo import index
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone


class WorkTree:
    def __init__(self, clone: Clone) -> None:
        self.clone = clone
        self.git = Git(clone.root)

    @cached_property
    def paths(self) -> Paths:
        """What it holds, ignored files too.

        A folder with no tracked file stands for all that is in it.
        """
        return Paths(index.everything(self.git))

    @cached_property
    def removals(self) -> Removals:
        return Removals(self.clone)


def not_founded() -> LessonsError:
    return LessonsError("this repository has no lessons yet", "set them up with: git lessons init")
