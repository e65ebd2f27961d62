"""Which of many lessons could conflict with one at all, so that not every pair has to be compared."""

from gitlessons.comparing.index import LessonIndex
from gitlessons.model.content import Content


def possible_conflicts(lessons: list[Content]) -> dict[str, set[str]]:
    """For each id, those of the lessons that may conflict with it."""
    index = LessonIndex(lessons)
    return {
        lesson["id"]: {other["id"] for other in index.near(lesson)} - {lesson["id"]}
        for lesson in lessons
    }
