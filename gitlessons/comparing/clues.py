"""What a lesson shows, and what it seeks in others.

Two lessons can be related by their checks only if one shows all of something that the other
seeks. Every way in which `exact.by_checks` relates lessons needs its clues here. A clue too many
only costs a comparison.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from gitlessons.comparing.advice import recommended
from gitlessons.comparing.clashes import expressly_allowed
from gitlessons.comparing.exact import chosen_examples, is_by_a_person, topic_of
from gitlessons.comparing.parts import parts_of
from gitlessons.judge import triggers
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared.examples import actions_in
from gitlessons.kinds.shared.words import without_wildcards
from gitlessons.model.actions import Run
from gitlessons.model.content import Content, Example
from gitlessons.model.globs import spelled
from gitlessons.model.sameness import rule_key
from gitlessons.shell.options import read_arguments
from gitlessons.wording.lexicon import things

_ANYTHING = "anything"  # the trigger of an example that any check may catch


class Clues(NamedTuple):
    """They are checksums, so that a cache of them holds no text."""

    shown: list[int]
    sought: list[list[int]]


def clues_of(lesson: Content) -> Clues:
    """For any relation."""
    parts = parts_of(lesson)
    shown = chain(
        _shown_for_conflicts(lesson, parts),
        _shown_by_fine_examples(lesson, parts),
        _shown_for_others(lesson),
    )
    return _clues(shown, chain(_sought_for_conflicts(parts), _sought_for_others(lesson)))


def conflict_clues_of(lesson: Content) -> Clues:
    """Only a person's fine example is advice, which another lesson can conflict with."""
    parts = parts_of(lesson)
    advised = _shown_by_fine_examples(lesson, parts) if is_by_a_person(lesson) else ()
    return _clues(chain(_shown_for_conflicts(lesson, parts), advised), _sought_for_conflicts(parts))


def _clues(shown: Iterable[set[int]], sought: Iterable[set[int]]) -> Clues:
    return Clues(list(set().union(*shown)), list(map(list, sought)))


def _shown_for_conflicts(lesson: Content, parts: list[Part]) -> Iterator[set[int]]:
    """What it recommends, requires or allows."""
    for _, example in recommended(lesson):
        yield from _shown_by_example(example, example.keys() - {"content"})
    for part in parts:
        yield _whole("kind", part.check.kind)
        yield from (_words("to change", pattern) for pattern in part.files_to_change)
        for line in (*part.lines_to_run, *part.ways_to_run):
            yield from _shown_by_example({"shell": line}, ["shell"])
        if expressly_allowed(part, lesson):
            yield from _shown_by_part(part, f"excepting {part.check.kind}")


def _shown_by_fine_examples(lesson: Content, parts: list[Part]) -> Iterator[set[int]]:
    for example in chosen_examples(lesson):
        yield from _shown_by_example(example, {f"fine {topic_of(part)}" for part in parts})


def _sought_for_conflicts(parts: list[Part]) -> Iterator[set[int]]:
    """What it forbids."""
    for part in parts:
        yield from (_words(f"excepting {part.check.kind}", clue) for clue in part.clues)
        yield from (_words("to change", without_wildcards(each)) for each in part.files_to_leave)
        if part.makes_demands:
            yield _whole("kind", part.check.kind)
        yield from _sought_in_examples(part)


def _shown_for_others(lesson: Content) -> Iterator[set[int]]:
    yield _whole("rule", rule_key(lesson["rule"]))
    if lesson.get("checks"):
        yield _words("wording", f"{lesson['rule']} {lesson.get('instead', '')}")
        yield from (_whole("choice", name) for name, _ in recommended(lesson))
    for part in parts_of(lesson):
        yield from _shown_by_part(part, part.check.kind)
        yield from (_words("to leave", pattern) for pattern in part.files_to_leave)
        yield _whole("cause", part.cause)


def _sought_for_others(lesson: Content) -> Iterator[set[int]]:
    yield _whole("rule", rule_key(lesson["rule"]))
    for name, _ in recommended(lesson) if lesson.get("checks") else []:
        yield from (_whole("choice", rival) for rival in things()["rivals"].get(name, []))
    for part in parts_of(lesson):
        yield from (_words(part.check.kind, clue) for clue in part.clues)
        yield from (_words("wording", name) for name in part.telling_words())
        for pattern in map(without_wildcards, part.files_to_change):
            yield from (_words("to change", pattern), _words("to leave", pattern))
        if part.line:
            yield _whole("cause", part.line)


def _shown_by_part(part: Part, topic: str) -> Iterator[set[int]]:
    yield _words(topic, " ".join(_texts_in([part.fields, part.clues, part.sample_text])))
    if part.line:
        yield from _shown_by_example({"shell": part.line}, ["shell"])


def _shown_by_example(example: Example, topics: Iterable[str]) -> Iterator[set[int]]:
    actions = actions_in(example)
    runs = (action for action in actions if isinstance(action, Run))
    # These have the usual spellings, such as install for `npm i`.
    operands = [read_arguments(run.program, run.args).operands for run in runs]
    text = " ".join(_texts_in([actions, operands]))
    found = triggers.of_actions(actions)
    for topic in topics:
        yield _words(topic, text)
        yield from (_whole(topic, each) for each in ([_ANYTHING] if found is None else found))


def _sought_in_examples(part: Part) -> Iterator[set[int]]:
    topics = [part.judges] if part.judges else []
    if part.is_ban:
        topics.append(f"fine {topic_of(part)}")
    clue, its_triggers = part.example_clue, list(part.check.triggers())
    for topic in topics:
        yield _whole(topic, _ANYTHING)
        words = _words(topic, clue)
        yield from (_whole(topic, trigger) | words for trigger in its_triggers)


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list, tuple)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def _whole(topic: str, text: str) -> set[int]:
    return {_checksum(f"{topic}={text}")}


def _words(topic: str, text: str) -> set[int]:
    """In any case, and singular or plural. Even a text with no words has its topic."""
    words = re.findall(r"[a-z0-9]+", spelled(text, any_case=False).lower())
    return {_checksum(f"{topic}:{word.rstrip('s')}") for word in ("", *words)}


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
