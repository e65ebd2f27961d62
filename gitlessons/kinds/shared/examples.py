"""An example as work to be judged."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache

from gitlessons.kinds.shared import outcomes
from gitlessons.kinds.shared.planned import planned_rewrites
from gitlessons.model.actions import Action, Finish, Message, Read, Reply, Tool, Write
from gitlessons.model.content import Example
from gitlessons.model.facts import Facts, Files, Ran, Work
from gitlessons.shell.actions import Shell
from gitlessons.shell.world import World, resolve

ROOT = "/repository"


def work_of(example: Example, world: World | None = None) -> Iterable[Work]:
    return _work(example, world) if world else _remembered_work(json.dumps(example))


def _work(example: Example, world: World | None) -> Iterator[Work]:
    """Every step of a turn succeeds, and then the turn ends."""
    changed: list[str] = []
    runs: list[Ran] = []
    for actions, files in _steps(example, world):
        yield Work(actions, ROOT, Facts(changed, changed, changed, runs, files=files))
        new = outcomes.written(actions, ROOT)
        changed = [*changed, *new]
        runs = [ran._replace(changed=[*ran.changed, *new]) for ran in runs]
        runs += outcomes.observed(actions, ROOT, "passed")
    if "turn" in example:
        yield Work([Finish(ROOT, "turn")], ROOT, Facts(changed, changed, changed, runs))


@lru_cache(maxsize=4096)
def _remembered_work(as_json: str) -> tuple[Work, ...]:
    """Comparing tries each lesson's examples on every lesson that is near it."""
    return tuple(_work(json.loads(as_json), None))


def actions_in(example: Example) -> list[Action]:
    return [action for actions, _ in _steps(example, None) for action in actions]


def _steps(example: Example, world: World | None) -> Iterator[tuple[list[Action], Files]]:
    """Each with the files that the earlier steps have written."""
    world = world or World(ROOT, example.get("branch", "feature/x"))
    shell = Shell(world)
    texts: dict[str, str] = {}
    for step in example.get("turn", [example]):
        if "before" in step and "write" in step:
            texts[_in_root(step["write"])] = step["before"]
        files = Files({path: text for path, text in texts.items() if text})
        actions = _actions(step, shell, world)
        rewrites = planned_rewrites(actions, ROOT, files, lambda _: True)
        yield [*actions, *rewrites], files
        texts |= {_in_root(rewrite.path): rewrite.after for rewrite in rewrites}


def _in_root(path: str) -> str:
    return os.path.relpath(resolve(ROOT, path), ROOT)


def _actions(step: Example, shell: Shell, world: World) -> list[Action]:
    if "shell" in step:
        return shell.follow(step["shell"], ROOT)
    if "write" in step:
        path = resolve(ROOT, step["write"])
        before = (step["before"],) if "before" in step else ()
        age = "settled" if before or world.exists(path) else "absent"
        return [Write(path, step.get("content", ""), before, age=age)]
    if "read" in step:
        return [Read(resolve(ROOT, step["read"]))]
    if "tool" in step:
        return [Tool(ROOT, step["tool"])]
    if "reply" in step:
        return [Reply(ROOT, step["reply"])]
    return [Message(ROOT, step["message"])]
