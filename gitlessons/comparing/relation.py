"""What a comparison finds."""

from typing import NamedTuple

CLEAR = ("conflicts", "updates", "repeats")
RELATIONS = (*CLEAR, "unclear", "compatible")


class Relation(NamedTuple):
    id: str  # of the other lesson
    kind: str
    by: str  # checks, wording or model
    why: str  # one plain phrase for the person

    @property
    def verb(self) -> str:
        return "conflicts with" if self.kind == "conflicts" else self.kind


class Comparison(NamedTuple):
    relations: list[Relation]  # the clear ones, then the unclear; compatible ones are left out
    problem: str  # why the pairs that checks could not settle were not compared, with the next step
    nearest: list[str]  # with a problem: the ids of those lessons that are nearest in wording


class ModelAnswer(NamedTuple):
    """A model's answer about one pair."""

    kind: str
    weight: float = 0.0  # ranks verdicts of one kind
