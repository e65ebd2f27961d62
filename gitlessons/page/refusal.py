"""The words that a lesson refuses with, so that someone who met them can find the lesson."""

from typing import NamedTuple

from gitlessons import __version__
from gitlessons.comparing.cache import key
from gitlessons.gates.verdict import explain
from gitlessons.judge.examples import findings
from gitlessons.model.content import Content
from gitlessons.model.lesson import Lesson
from gitlessons.state import pages
from gitlessons.state.clone import Clone
from gitlessons.state.last_used import LastUsed
from gitlessons.wording.samples import examples_for

_EXAMPLES = 8
_CACHE = f"{pages.FOLDER}/refusals.json"  # deleting a lesson erases that folder


class Wording(NamedTuple):
    sample: list[str]  # the lines of one refusal
    others: list[str]  # the lines in which its other examples differ


class Wordings:
    """Judging the examples is a third of the page's work, so the last page's answers are kept."""

    def __init__(self, clone: Clone) -> None:
        self._cache = LastUsed(clone, _CACHE)

    def of(self, content: Content, name: str) -> Wording:
        if not content.get("checks"):
            return Wording([], [])
        digest = key(__version__, name, repr(content))
        match self._cache.earlier.get(digest):
            case [list(sample), list(others)]:
                wording = Wording(sample, others)
            case _:
                wording = _wording_of(content, name)
        self._cache.used[digest] = wording
        return wording

    def save(self) -> None:
        self._cache.save()


def _wording_of(content: Content, name: str) -> Wording:
    checks, lesson = content.get("checks", []), Lesson.of(content, name)
    examples = content.get("examples") or examples_for(checks)
    refusals = []
    for example in examples.get("violates", [])[:_EXAMPLES]:
        if finding := next(findings(checks, example), None):
            refusals.append(explain([finding._replace(lesson=lesson)]).splitlines())
    sample = refusals[0] if refusals else []
    others = {line for lines in refusals for line in lines if line not in sample}
    return Wording(sample, sorted(others))
