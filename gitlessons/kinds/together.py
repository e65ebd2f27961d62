"""The `together` check: when certain files change, another must change too."""

from collections.abc import Iterator, Sequence

from gitlessons.model.actions import Action, Finish
from gitlessons.model.facts import Facts
from gitlessons.model.findings import Match
from gitlessons.model.globs import names
from gitlessons.model.lesson import Document
from gitlessons.model.text import listing


def matches(check: Document, actions: Sequence[Action], root: str, facts: Facts) -> Iterator[Match]:
    """The other file may have changed anywhere on the branch: a follow-up needs no second changelog entry."""
    companions = {key: value for key, value in check.items() if key != "except"}
    if any(isinstance(action, Finish) for action in actions):
        changed = facts.handed_over
        causes = sorted(path for path in changed if names(check, "when", path))
        if causes and not any(names(companions, "change", path) for path in (*changed, *facts.on_branch)):
            wanted = listing(check["change"])
            yield Match(
                f"changes {causes[0]} but not {wanted}", f"together:{wanted}", f"Update {wanted} too.", causes[0]
            )
