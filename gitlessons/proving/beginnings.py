"""Work that came before a rule could have been meant, and so is no evidence against it."""

from gitlessons.kinds.check import Check
from gitlessons.kinds.table import checks_of
from gitlessons.model.actions import Write
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Lesson
from gitlessons.model.paths import Paths
from gitlessons.proving.replay import Tally
from gitlessons.proving.replay_commits import Past
from gitlessons.repo.diffs import tree_files
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone


def tally_of(clone: Clone, past: Past, lesson: Lesson) -> Tally:
    """Few commits are held, and only for those is git asked what came before."""
    tally = Tally(lesson)
    tally.add(clone, past)
    if tally.stopped["commit"] and (rest := _without_beginnings(past, lesson)) != past:
        tally = Tally(lesson)
        tally.add(clone, rest)
    return tally


def _without_beginnings(past: Past, lesson: Lesson) -> Past:
    """Without all of a root commit, and without the first files of a protected place."""
    parent = Git(past.root).commit(f"{past.commit}^")
    if parent is None:
        return past._replace(actions=[])
    first = {write for check in checks_of(lesson) for write in _first_files(past, check, parent)}
    rest = [each for each in past.actions if not (isinstance(each, Write) and each in first)]
    return past._replace(actions=rest)


def _first_files(past: Past, check: Check, parent: str) -> list[Write]:
    """A rule against editing vendor/ expects that folder. One against creating it does not."""
    writes = [action for action in past.actions if isinstance(action, Write)]
    protected = [each for each in writes if check.protects(relative(each.path, past.root) or "")]
    are_all_new = {write.age for write in protected} == {"absent"}
    if not (are_all_new and check.expected_patterns()):
        return []
    earlier = Paths(tree_files(Git(past.root), parent)).near(check.places())
    return [] if any(map(check.protects, earlier)) else protected
