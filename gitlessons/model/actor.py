"""Who takes an action."""

from gitlessons.model.record import Record


class Actor(Record):
    agent: str | None = None  # None for a person
    session: str = ""  # "" for a person, and in a git hook whose agent does not say
