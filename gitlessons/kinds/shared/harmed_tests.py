"""What some edits do to tests, given their earlier texts and the rest of the project."""

import os
from collections.abc import Callable, Iterator

from gitlessons.kinds.shared.edits import Edit
from gitlessons.model.facts import Files
from gitlessons.syntax.limits import MAX_CHARACTERS
from gitlessons.syntax.suites import harms
from gitlessons.syntax.suites.change import Versions
from gitlessons.syntax.suites.files import (
    family_of,
    is_named_for_tests,
    is_source,
    may_hold_tests,
)
from gitlessons.syntax.suites.harms import Harm
from gitlessons.syntax.suites.outline import outline_of
from gitlessons.syntax.suites.words import words_of_name

_FEW_FILES = 3
_MOST_UNCOMMITTED = 200
_MOST_PLACES = 10
_NEIGHBOURS = 30  # each may take a call of git


def harms_by(edits: list[Edit], files: Files, is_wanted: Callable[[Harm], bool]) -> list[Harm]:
    """Other files are read only once there is something to refuse."""
    suspects = _suspects(edits)
    found = list(filter(is_wanted, _from_every_start(suspects, []))) if suspects else []
    if found and (others := list(_uncommitted(edits, files))):
        left = set(map(_identity, _from_every_start(edits, others)))
        found = [harm for harm in found if _identity(harm) in left]
    return _without_copies(found, files, {edit.path for edit in edits})


def _suspects(edits: list[Edit]) -> list[Edit]:
    """Of many files that are all new, as in a whole tree, most need no parsing."""
    if len(edits) <= _FEW_FILES or any(before for edit in edits for before in edit.befores):
        return edits
    from gitlessons.syntax.suites.signs import may_turn_tests_off  # it loads RE2

    return [edit for edit in edits if may_turn_tests_off(edit.path, edit.after)]


def _without_copies(found: list[Harm], files: Files, changed: set[str]) -> list[Harm]:
    doubtful = [harm for harm in found if harm.how in (harms.DELETED, harms.SKIPPED)]
    doubtful = [harm for harm in doubtful if harm.test.name and harm.test.words]
    places = list(dict.fromkeys(harm.path for harm in doubtful))[:_MOST_PLACES]
    near = {path: _neighbours(path, files, changed) for path in places}
    copied = {harm for harm in doubtful if _has_copy(harm, near.get(harm.path, {}))}
    return [harm for harm in found if harm not in copied]


def _from_every_start(edits: list[Edit], others: list[Versions]) -> list[Harm]:
    found = _from_start(edits, others, 0)
    for start in range(1, max(len(edit.befores) for edit in edits)):
        also = set(map(_identity, _from_start(edits, others, start))) if found else set()
        found = [harm for harm in found if _identity(harm) in also]
    return found


def _from_start(edits: list[Edit], others: list[Versions], start: int) -> list[Harm]:
    own = []
    for edit in edits:
        before = edit.befores[min(start, len(edit.befores) - 1)]
        own.append(Versions(edit.old_path, before, edit.path, edit.after))
    return list(harms.harms_in([*own, *others]))


def _identity(harm: Harm) -> tuple[str, str, str]:
    return harm.how, harm.path, harm.test.name


def _uncommitted(edits: list[Edit], files: Files) -> Iterator[Versions]:
    own = {path for edit in edits for path in (edit.path, edit.old_path)}
    paths = [path for path in files.uncommitted() if is_source(path) and path not in own]
    for path in paths[:_MOST_UNCOMMITTED]:
        after = files.text(path)
        if after is None or (after and not may_hold_tests(path, after)):
            continue
        before = files.committed_text(path)
        if before is not None and max(len(before), len(after)) <= MAX_CHARACTERS:
            yield Versions(path, before, path, after)


def _has_copy(harm: Harm, neighbours: dict[str, str]) -> bool:
    """A copy of a deleted test remains; or a skipped one is on its way from there."""
    test = harm.test
    for path, text in neighbours.items():
        for other in outline_of(path, text).tests if test.name in text else []:
            is_copy = (other.name, other.key) == (test.name, test.key)
            if is_copy and (harm.how == harms.DELETED or other.marks):
                return True
    return False


def _neighbours(path: str, files: Files, changed: set[str]) -> dict[str, str]:
    """The texts of the nearest files with tests that the change does not touch."""
    family, name = family_of(path), words_of_name(os.path.basename(path))

    def closeness(other: str) -> tuple[int, int]:
        shared_folders = len(os.path.commonpath([path, other]))
        return shared_folders, len(name & words_of_name(os.path.basename(other)))

    kin = [each for each in files.under("") if family_of(each) == family and each not in changed]
    likely = [each for each in kin if is_source(each) and is_named_for_tests(each)]
    found = {}
    for other in sorted(likely, key=closeness, reverse=True)[:_NEIGHBOURS]:
        text = files.text(other) or ""
        if len(text) <= MAX_CHARACTERS and may_hold_tests(other, text):
            found[other] = text
    return found
