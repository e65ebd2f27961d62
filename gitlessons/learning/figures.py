"""The figures that say of each lesson whether it works."""

from gitlessons.decisions.workspace import Workspace
from gitlessons.learning import statistics
from gitlessons.model.lesson import Lesson
from gitlessons.state import counts


class NamedFigures(statistics.Figures):
    id: str
    name: str


def figures_of_lessons(workspace: Workspace) -> list[NamedFigures]:
    counted_here = counts.read(workspace.clone)
    found: list[NamedFigures] = []
    for item in workspace.lessons:
        if item.binds_here:
            fields = statistics.of_lesson(
                workspace.clone, Lesson.of(item.content, ""), counted_here
            )
            found.append({"id": item.id, "name": item.name, **fields})
    return found
