"""Whether a lesson's `when` matches what a person asks for, or what an agent is about to do."""

from collections.abc import Sequence

from gitlessons.kinds.shared.invocation import is_invocation
from gitlessons.model.actions import Action, Read, Run, Write
from gitlessons.model.globs import covers, relative
from gitlessons.model.lesson import Lesson
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.startup.on_use import re

_MAX_PROMPT = 20_000
_PATH = r"[\w.-]{1,99}(?:/[\w.-]{0,99})+|[\w-]{0,99}\.\w+"


def for_prompt(lessons: Sequence[Lesson], prompt: str) -> list[Lesson]:
    from gitlessons.model.paths import Paths  # a pasted log may name hundreds

    text = prompt[:_MAX_PROMPT].casefold()
    has_paths = any("paths" in lesson.when for lesson in lessons)
    named = re.findall(_PATH, prompt[:_MAX_PROMPT]) if has_paths else []
    paths = Paths(map(_as_file, dict.fromkeys(named)))

    def matches(lesson: Lesson) -> bool:
        words = (*lesson.when.get("topics", []), *lesson.when.get("commands", []))
        patterns = lesson.when.get("paths", [])
        by_path = any(covers(patterns, path) for path in paths.near(patterns))
        return by_path or any(_mentions(text, word.casefold()) for word in words)

    return [lesson for lesson in lessons if lesson.when and matches(lesson)]


def _as_file(path: str) -> str:
    """A folder stands for some file in it."""
    return (f"{path}x" if path.endswith("/") else path).removeprefix("./")


def _mentions(text: str, topic: str) -> bool:
    """As a whole word, in any of its English forms. Scripts without spaces have no such edges."""
    stem = re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", topic)
    if stem not in text:
        return False
    if not topic.isascii():
        return True
    forms = rf"(?<![a-z]){re.escape(stem)}(?:\w?(?:ing|ed)|es|s|e)?(?![a-z])"
    return bool(re.search(forms, text))


def for_actions(lessons: Sequence[Lesson], actions: Sequence[Action], root: str) -> list[Lesson]:
    touched = [relative(each.path, root) for each in actions if isinstance(each, (Read, Write))]
    paths = [path for path in touched if path]
    runs = [action for action in actions if isinstance(action, Run)]

    def matches(lesson: Lesson) -> bool:
        by_path = any(covers(lesson.when.get("paths", []), path) for path in paths)
        return by_path or any(
            _is_run_of(line, run) for line in lesson.when.get("commands", []) for run in runs
        )

    return [lesson for lesson in lessons if lesson.when and matches(lesson)]


def _is_run_of(line: str, run: Run) -> bool:
    program, *args = line.split() or [""]
    if program_name(program) != run.program:
        return False
    arguments = read_arguments(run.program, args)
    return is_invocation(run, program, arguments.operands, arguments.flags())
