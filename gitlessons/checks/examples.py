"""Running a lesson's examples against its checks."""

from gitlessons.checks.judge import judge
from gitlessons.model.actions import Action, Message, Read, Write
from gitlessons.model.lesson import Document, Lesson
from gitlessons.shell.actions import shell_actions
from gitlessons.shell.world import World, resolve

_ROOT = "/repository"


def is_caught(checks: list[Document], example: Document) -> bool:
    lesson = Lesson("", "", "", "block", ["everyone"], checks)
    return any(finding.match.certain for finding in judge([lesson], _actions(example), _ROOT, None))


def failing_examples(content: Document) -> list[tuple[str, Document]]:
    """The examples that the checks get wrong, each with its group: violates or fine."""
    return [
        (group, example)
        for group, examples in content.get("examples", {}).items()
        for example in examples
        if is_caught(content.get("checks", []), example) != (group == "violates")
    ]


def _actions(example: Document) -> list[Action]:
    if "shell" in example:
        return shell_actions(example["shell"], _ROOT, World(_ROOT, example.get("branch", "feature/x")))
    if "write" in example:
        return [Write(resolve(_ROOT, example["write"]), example.get("content", ""))]
    if "read" in example:
        return [Read(resolve(_ROOT, example["read"]))]
    return [Message(_ROOT, example["message"])]
