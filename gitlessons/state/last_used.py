"""A cache that holds just what the last run used, and so needs no limit."""

from contextlib import suppress

from gitlessons.state import store
from gitlessons.state.clone import Clone


class LastUsed:
    def __init__(self, clone: Clone, name: str) -> None:
        self._clone, self._name = clone, name
        self.earlier = store.read(clone, name)
        self.used: dict[str, object] = {}

    def save(self) -> None:
        """A state folder is not made for this, since it would switch the hooks on."""
        if self.used.keys() != self.earlier.keys() and self._clone.has_lessons():
            with suppress(OSError):
                store.write(self._clone, self._name, self.used)
