"""Which of many lessons could conflict with one at all, so that not every pair has to be compared.

In a conflict one lesson wants something that the other forbids, and so they share a trigger.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gitlessons.comparing.advice import recommended
from gitlessons.comparing.exact import chosen_examples
from gitlessons.comparing.parts import parts_of
from gitlessons.judge import triggers
from gitlessons.kinds import needs
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared.examples import actions_in
from gitlessons.kinds.shared.words import file_in
from gitlessons.kinds.table import check_of
from gitlessons.model.content import Content, Example
from gitlessons.model.lesson import Lesson

_EVERY = "*"


def possible_conflicts(lessons: list[Content]) -> dict[str, set[str]]:
    """For each id, those of the lessons that may conflict with it."""
    banning: dict[str, set[str]] = defaultdict(set)
    for lesson in lessons:
        bans = [entry for entry in lesson["checks"] if needs.RUNS not in check_of(entry).needs()]
        for trigger in (_EVERY, *triggers.of_lesson(Lesson("", "", "", "block", [], bans))):
            banning[trigger].add(lesson["id"])
    found: dict[str, set[str]] = {lesson["id"]: set() for lesson in lessons}
    for lesson in lessons:
        others = {other for trigger in _wanted(lesson) for other in banning[trigger]}
        for other in others - {lesson["id"]}:
            found[lesson["id"]].add(other)
            found[other].add(lesson["id"])
    return found


def _wanted(lesson: Content) -> Iterable[str]:
    examples = [example for _, example in recommended(lesson)] + chosen_examples(lesson)
    examples += [
        example for part in parts_of(lesson) for example in _required(part, lesson["rule"])
    ]
    found = triggers.of_actions(action for example in examples for action in actions_in(example))
    return [_EVERY] if found is None else found


def _required(part: Part, rule: str) -> Iterator[Example]:
    """An example of each thing that `clashes` takes a part to require or allow."""
    exceptions = [place for place in part.check.exceptions if place in rule]
    for pattern in (*exceptions, *part.files_to_change):
        yield {"write": file_in(pattern)}
    for line in (*part.lines_to_run, *part.ways_to_run):
        yield {"shell": line}
    if exceptions and part.line:
        yield {"shell": part.line}
    yield from part.demanded_samples()
