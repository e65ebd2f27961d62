"""Running a lesson's examples against its checks."""

from collections.abc import Iterator

from gitlessons.judge.judge import judge
from gitlessons.kinds.shared import outcomes
from gitlessons.model.actions import Action, Finish, Message, Read, Reply, Tool, Write
from gitlessons.model.facts import Facts, Ran
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document, Lesson
from gitlessons.shell.actions import Shell
from gitlessons.shell.world import World, resolve

ROOT = "/repository"


def is_caught(checks: list[Document], example: Document, world: World | None = None) -> bool:
    return any(finding.match.certain for finding in findings(checks, example, world))


def failing_examples(content: Document) -> list[tuple[str, Document]]:
    """The examples that the checks get wrong, each with its group: violates or fine."""
    return [
        (group, example)
        for group, examples in content.get("examples", {}).items()
        for example in examples
        if is_caught(content.get("checks", []), example) != (group == "violates")
    ]


def findings(checks: list[Document], example: Document, world: World | None = None) -> Iterator[Finding]:
    """Every step of a turn succeeds, and then the turn ends."""
    lessons = [Lesson("", "", "", "block", ["everyone"], checks)]
    changed: list[str] = []
    runs: list[Ran] = []
    for actions in _steps(example, world):
        yield from judge(lessons, actions, ROOT, None, Facts(changed, changed, changed, runs))
        new = outcomes.written(actions, ROOT)
        changed += new
        runs = [
            *(ran._replace(changed=[*ran.changed, *new]) for ran in runs),
            *outcomes.observed(actions, ROOT, "passed"),
        ]
    if "turn" in example:
        yield from judge(lessons, [Finish(ROOT, "turn")], ROOT, None, Facts(changed, changed, changed, runs))


def actions_in(example: Document) -> list[Action]:
    return [action for actions in _steps(example, None) for action in actions]


def _steps(example: Document, world: World | None) -> Iterator[list[Action]]:
    world = world or World(ROOT, example.get("branch", "feature/x"))
    shell = Shell(world)
    return (_actions(step, shell, world) for step in example.get("turn", [example]))


def _actions(step: Document, shell: Shell, world: World) -> list[Action]:
    if "shell" in step:
        return shell.follow(step["shell"], ROOT)
    if "write" in step:
        path = resolve(ROOT, step["write"])
        return [Write(path, step.get("content", ""), age="settled" if world.exists(path) else "absent")]
    if "read" in step:
        return [Read(resolve(ROOT, step["read"]))]
    if "tool" in step:
        return [Tool(ROOT, step["tool"])]
    return [Reply(ROOT, step["reply"]) if "reply" in step else Message(ROOT, step["message"])]
