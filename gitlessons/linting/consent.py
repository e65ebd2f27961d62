"""Whether a lesson's linter may run. Everything that starts one asks here first."""

from collections.abc import Callable, Iterable

from gitlessons.linting.by_model import consent as for_model
from gitlessons.model.content import CheckEntry, Content
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import plain
from gitlessons.state import agreements, personal
from gitlessons.state.clone import Clone

# Given a lesson and one of its commands: why that may not run, or nothing if it may.
Objection = Callable[[Lesson, str], str]


def commands_in(entries: Iterable[CheckEntry]) -> list[str]:
    """Every prompt asks this, so it loads no kind of check."""
    return list(dict.fromkeys(entry["lint"]["command"] for entry in entries if "lint" in entry))


def never_runs(lesson: Lesson) -> str:
    """Why no agreement can make it run, if that is so."""
    if lesson.is_signed_here:
        return ""
    if lesson.source == personal.SOURCE:
        return "nothing runs a command that came by a link, or before it is signed"
    if lesson.source:
        return f"it comes from {lesson.source}, and nothing runs a linked lesson's command"
    return f"nothing runs it before the lesson is signed, with: git lessons approve {lesson.name}"


def at_clone(clone: Clone) -> Objection:
    """A personal lesson needs its yes in each clone too, since a linter runs the project's code."""

    def objection(lesson: Lesson, command: str) -> str:
        if reason := never_runs(lesson):
            return reason
        if command in agreements.commands_for(clone, lesson):
            return ""
        return f"nobody has agreed to it in this clone. A person can, with: {to_agree(lesson)}"

    return objection


def in_ci(is_asked: bool, merged: Iterable[Content]) -> Objection:
    """A pull request can bring a lesson, and even a founding, but never a command that runs."""
    signed = {
        (content["id"], command)
        for content in merged
        for command in commands_in(content.get("checks", []))
    }

    def objection(lesson: Lesson, command: str) -> str:
        if reason := never_runs(lesson):
            return reason
        if not is_asked:
            return "a range is linted only on request. A workflow asks with --run-linters"
        if (lesson.id, command) not in signed:
            return "it is not on the default branch, and runs only once it is merged"
        return ""

    return objection


def to_agree(lesson: Lesson) -> str:
    return f"git lessons trust linter {lesson.name}"


def reminder_notice(lesson: Lesson, command: str, reason: str) -> str:
    return plain(f"lesson {lesson.name} only reminds, and `{command}` is not run: {reason}")


def reminder_notices(clone: Clone, lessons: Iterable[Lesson]) -> list[str]:
    objection, notices = at_clone(clone), []
    for lesson in lessons:
        for command in commands_in(lesson.checks):
            if reason := objection(lesson, command):
                notices.append(reminder_notice(lesson, command, reason))
        if reason := _why_no_model(clone, lesson):
            notices.append(for_model.reminder_notice(lesson, reason))
    return notices


def _why_no_model(clone: Clone, lesson: Lesson) -> str:
    return for_model.objection_at(clone, lesson) if for_model.has_check(lesson.checks) else ""


def as_it_holds(clone: Clone, lesson: Lesson) -> Lesson:
    """Without the checks whose linter or model is off. With none left, it is a reminder."""
    if not any("lint" in entry or for_model.is_for_model(entry) for entry in lesson.checks):
        return lesson
    objection = at_clone(clone)
    held_back = {command for command in commands_in(lesson.checks) if objection(lesson, command)}
    checks = [entry for entry in lesson.checks if held_back.isdisjoint(commands_in([entry]))]
    if _why_no_model(clone, lesson):
        checks = [entry for entry in checks if not for_model.is_for_model(entry)]
    if len(checks) == len(lesson.checks):
        return lesson
    return lesson._replace(checks=checks, level=lesson.level if checks else "remind")
