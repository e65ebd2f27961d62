"""One line of what doctor says."""

from typing import NamedTuple

INSTALL = "git lessons install"


class Row(NamedTuple):
    state: str  # ok, note or broken
    name: str
    detail: str
    mend: str = ""
    last_ran: float | None = None
    is_hook: bool = False
