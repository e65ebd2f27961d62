"""Each check's share of a large change, so that the cost is files plus lessons."""

from gitlessons.judge.sieve import Sieve
from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.model.actions import Action, Rewrite, Track, Write
from gitlessons.model.facts import Work
from gitlessons.model.globs import relative
from gitlessons.model.paths import Paths


class Shares:
    """Actions go by their numbers, which keeps them in order."""

    def __init__(self, work: Work, checks: list[Check]) -> None:
        self._work = work
        self._for_all: list[int] = []
        self._by_path: dict[str, list[int]] = {}
        for number, action in enumerate(work.actions):
            if path := _changed_file(action, work.root):
                self._by_path.setdefault(path, []).append(number)
            else:
                self._for_all.append(number)
        self._paths = Paths(self._by_path)
        self._by_text = self._sifted([each for each in checks if _reads_only_lines(each)])

    def _sifted(self, checks: list[Check]) -> dict[Check, list[int]]:
        found: dict[Check, list[int]] = {check: [] for check in checks}
        sieve = Sieve(checks)
        for number, action in enumerate(self._work.actions):
            if isinstance(action, Write) and action.after:
                for check in sieve.suspects(action.after):
                    found[check].append(number)
        return found

    def of(self, check: Check) -> Work:
        """Without the changed files that it would pass over."""
        if check in self._by_text:
            own = self._by_text[check]
        elif (places := check.places()) is not None:
            own = [number for path in self._paths.near(places) for number in self._by_path[path]]
        else:
            return self._work
        actions = self._work.actions
        return self._work._replace(actions=[actions[at] for at in sorted({*own, *self._for_all})])


def _changed_file(action: Action, root: str) -> str | None:
    """A folder may hold what a check is about, whatever its name."""
    is_of_a_file = isinstance(action, Rewrite) or (
        isinstance(action, (Track, Write)) and not action.tree
    )
    return relative(action.path, root) if is_of_a_file else None


def _reads_only_lines(check: Check) -> bool:
    return check.needs() == {needs.ADDED_LINES}
