"""Which repository's lessons an action answers to."""

import os
from collections.abc import Iterator
from functools import cache

from gitlessons.model.actions import (
    UNKNOWN,
    Action,
    Commit,
    Message,
    NewBranch,
    Push,
    Read,
    Tool,
    Track,
    Write,
)
from gitlessons.model.globs import relative
from gitlessons.state import personal
from gitlessons.state.clone import Clone, enclosing
from gitlessons.system.paths import RealPaths

# A submodule's files are the outer repository's too, but its branches and commits are its own.
_OF_ONE_REPOSITORY = (Commit, Message, NewBranch, Push, Track)


def by_clone(actions: list[Action], home: list[Clone]) -> dict[Clone, list[Action]]:
    """An action answers to the repository that it happens in or, outside any, to the session's."""

    @cache
    def owners(path: str, only_innermost: bool) -> list[Clone]:
        clones = list(enclosing(path))
        if not clones:
            return home
        return enforced(clones[:1] if only_innermost else clones)

    grouped: dict[Clone, list[Action]] = {clone: [] for clone in home}
    for action in through_links(actions):
        found = owners(action.path, isinstance(action, _OF_ONE_REPOSITORY))
        if isinstance(action, (Read, Write)) and found is home:
            found = [*home, *_stray(action.path, home)]
        if isinstance(action, Tool) and not found:
            found = home
        for clone in found:
            grouped.setdefault(clone, []).append(action)
    return grouped


def enforced(clones: list[Clone]) -> list[Clone]:
    """Of two work trees of one clone, one inside the other, the inner one."""
    innermost = {clone.common: clone for clone in reversed(clones)}
    found = [clone for clone in reversed(innermost.values()) if clone.is_enforced()]
    if found or not clones:
        return found
    return _as_list(personal.with_lessons(clones[0]))


def home_of(*places: str) -> list[Clone]:
    """The repository of the first place that has lessons, or else where the personal ones hold."""
    paths = [os.path.realpath(place) for place in dict.fromkeys(places) if place]
    found = []
    for path in paths:
        if clones := enforced(list(enclosing(path))):
            found.append(clones)
    if not found:
        return _as_list(personal.outside(paths[-1]))
    with_own_lessons = (clones for clones in found if not clones[0].external_state)
    return next(with_own_lessons, found[0])


def _as_list(clone: Clone | None) -> list[Clone]:
    return [clone] if clone else []


def _stray(path: str, home: list[Clone]) -> list[Clone]:
    """Personal lessons know a file outside all repositories and the session's folder by name."""
    if not home or relative(path, home[0].root) is not None or not personal.repository():
        return []
    return [Clone(os.path.dirname(path), "", "", home[0].state())]


def through_links(actions: list[Action]) -> Iterator[Action]:
    real_paths = RealPaths()
    for action in actions:
        path = action.path.replace(UNKNOWN, "*")
        folder, name = os.path.split(path)
        # Removing or staging a link leaves what it points to alone.
        is_about_link = isinstance(action, Track) or (isinstance(action, Write) and action.removes)
        real = os.path.join(real_paths[folder], name) if is_about_link else real_paths[path]
        yield action._replace(path=real)
        if real != path and isinstance(action, (Read, Write)):
            yield action._replace(path=path)
