"""Which of many lessons could conflict with one at all, so that not every pair has to be compared.

In a conflict one lesson wants something that the other forbids, and so they share a trigger.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gitlessons.comparing.advice import recommended
from gitlessons.comparing.exact import chosen_examples
from gitlessons.comparing.parts import Part, line_of, parts_of
from gitlessons.judge import triggers
from gitlessons.judge.examples import actions_in
from gitlessons.model.lesson import Document, Lesson
from gitlessons.wording.candidates import file_in, run_with

_EVERY = "*"


def possible_conflicts(lessons: list[Document]) -> dict[str, set[str]]:
    """For each id, those of the lessons that may conflict with it."""
    banning: dict[str, set[str]] = defaultdict(set)
    for lesson in lessons:
        bans = [entry for entry in lesson["checks"] if "run" not in entry]
        for trigger in (_EVERY, *triggers.of_lesson(Lesson("", "", "", "block", [], bans))):
            banning[trigger].add(lesson["id"])
    found: dict[str, set[str]] = {lesson["id"]: set() for lesson in lessons}
    for lesson in lessons:
        for other in {other for trigger in _wanted(lesson) for other in banning[trigger]} - {lesson["id"]}:
            found[lesson["id"]].add(other)
            found[other].add(lesson["id"])
    return found


def _wanted(lesson: Document) -> Iterable[str]:
    examples = [example for _, example in recommended(lesson)] + chosen_examples(lesson)
    examples += [example for part in parts_of(lesson) for example in _required(part, lesson["rule"])]
    found = triggers.of_actions(action for example in examples for action in actions_in(example))
    return [_EVERY] if found is None else found


def _required(part: Part, rule: str) -> Iterator[Document]:
    """An example of each thing that `clashes` takes a part to require or allow."""
    exceptions = [place for place in part.check.get("except", []) if place in rule]
    yield from ({"write": file_in(pattern)} for pattern in (*exceptions, *part.check.get("change", [])))
    if part.kind == "run":
        yield from ({"shell": line} for line in part.check["command"])
    elif part.kind == "command":
        yield from ({"shell": run_with(line_of(part), word)} for word in part.check.get("without", []))
        if exceptions:
            yield {"shell": line_of(part)}
    elif part.field == "names":
        yield {"shell": "git switch -c example"}
    elif part.field in ("requires", "subject_requires", "subject_bans"):
        yield {"message": "Example"}
