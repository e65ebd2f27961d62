"""Making an active lesson tighter or looser without rewording it."""

from collections.abc import Sequence
from typing import TypedDict

from gitlessons.comparing.direction import direction
from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.proposals import from_options, revise
from gitlessons.decisions.steps import Step, change, in_force
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.judge.strictness import tightened
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content, Tightening
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import LEVELS
from gitlessons.model.names import new_id
from gitlessons.state import kept
from gitlessons.trust import local
from gitlessons.wording.samples import with_true_examples


def tighten(workspace: Workspace, item: Item, more: Tightening) -> bool:
    """Binds this clone at once. False if the lesson is that strict already."""
    if item.kept:
        return change_kept(workspace, item, tightened(item.kept, more))
    state = in_force(item)
    result = tightened(state.content, more)
    if direction(state.content, result) != "tighter":
        return False
    from_options(result)
    earlier = state.tightening
    lists = {
        key: list(dict.fromkeys(earlier.get(key, []) + more[key]))
        for key in ("binds", "paths")
        if key in more
    }
    level = {"level": result["level"]} if "level" in more else {}
    local.set_tightening(workspace.clone, item.id, earlier | lists | level)
    return True


def change_kept(workspace: Workspace, item: Item, content: Content) -> bool:
    """Its proposal follows, so that approving it signs what has been in force. False if nothing changes."""
    content = from_options(with_true_examples(content))
    if item.waiting and item.waiting.content == item.kept:
        revise(workspace, item, content)
    kept.keep(workspace.clone, content)
    return content != item.kept


def copy_into(workspace: Workspace, item: Item, binds_at_once: bool) -> str:
    """Returns its name there. A case, its evidence and a quote belong to the place where they arose, and stay."""
    content = {
        key: value
        for key, value in item.content.items()
        if key not in ("case", "evidence", "replaces")
    }
    if "origin" in content:
        content["origin"] = {
            key: value
            for key, value in content["origin"].items()
            if key not in ("quote", "typed", "file")
        }
    same = (
        each
        for each in workspace.lessons
        if each.binds_here and direction(content, each.content) != "looser"
    )
    if known := next(same, None):
        return known.name
    # Under an id that has a past there, it could not bind before it is signed.
    if any(each.id == item.id and each.state for each in workspace.items):
        content["id"] = new_id()
    save_private(workspace.clone, content)
    if binds_at_once:
        kept.keep(workspace.clone, content)
    return Workspace(workspace.clone).find(content["id"]).name


def lower_here(workspace: Workspace, item: Item, level: str) -> None:
    local.set_tightening(workspace.clone, item.id, in_force(item).tightening | {"level": level})


class RelaxOptions(TypedDict, total=False):
    """Those of `git lessons relax`."""

    cap: str
    pin: bool
    binds: Sequence[str]
    topics: Sequence[str]
    paths: Sequence[str]
    exceptions: Sequence[str]


def relaxation(item: Item, options: RelaxOptions) -> Step:
    old = in_force(item).content
    paths, exceptions = list(options.get("paths", [])), list(options.get("exceptions", []))
    fields = {
        "cap": options.get("cap"),
        "pinned": options.get("pin"),
        "binds": list(options.get("binds", [])),
        "when": {"topics": list(options["topics"])} if "topics" in options else None,
        "level": min(old["level"], options.get("cap", "block"), key=LEVELS.index),
        "checks": [
            check.narrowed(paths, exceptions).entry for check in checks_in(old.get("checks", []))
        ],
    }
    new = from_options(
        old | {key: value for key, value in fields.items() if value not in (None, [])}
    )
    if new == old:
        raise LessonsError(
            f"that changes nothing about {item.name}",
            "--path and --except apply only to checks on files and commands",
        )
    return change("relax", item, new)
