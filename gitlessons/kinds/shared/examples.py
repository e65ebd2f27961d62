"""An example as work to be judged."""

from collections.abc import Iterator

from gitlessons.kinds.shared import outcomes
from gitlessons.model.actions import Action, Finish, Message, Read, Reply, Tool, Versions, Write
from gitlessons.model.content import Example
from gitlessons.model.facts import Facts, Ran, Work
from gitlessons.shell.actions import Shell
from gitlessons.shell.world import World, resolve

ROOT = "/repository"


def work_of(example: Example, world: World | None = None) -> Iterator[Work]:
    """Every step of a turn succeeds, and then the turn ends."""
    changed: list[str] = []
    runs: list[Ran] = []
    for actions in _steps(example, world):
        yield Work(actions, ROOT, Facts(changed, changed, changed, runs))
        new = outcomes.written(actions, ROOT)
        changed = [*changed, *new]
        runs = [ran._replace(changed=[*ran.changed, *new]) for ran in runs]
        runs += outcomes.observed(actions, ROOT, "passed")
    if "turn" in example:
        yield Work([Finish(ROOT, "turn")], ROOT, Facts(changed, changed, changed, runs))


def actions_in(example: Example) -> list[Action]:
    return [action for actions in _steps(example, None) for action in actions]


def _steps(example: Example, world: World | None) -> Iterator[list[Action]]:
    world = world or World(ROOT, example.get("branch", "feature/x"))
    shell = Shell(world)
    written: dict[str, str] = {}
    return (_actions(step, shell, world, written) for step in example.get("turn", [example]))


def _actions(step: Example, shell: Shell, world: World, written: dict[str, str]) -> list[Action]:
    """`written` has the text of each file after the earlier steps."""
    if "shell" in step:
        return shell.follow(step["shell"], ROOT)
    if "write" in step:
        path, text = resolve(ROOT, step["write"]), step.get("content", "")
        age = "settled" if world.exists(path) else "absent"
        versions = Versions(written.get(path, ""), text)
        written[path] = text
        return [Write(path, text, age=age, versions=versions)]
    if "read" in step:
        return [Read(resolve(ROOT, step["read"]))]
    if "tool" in step:
        return [Tool(ROOT, step["tool"])]
    if "reply" in step:
        return [Reply(ROOT, step["reply"])]
    return [Message(ROOT, step["message"])]
