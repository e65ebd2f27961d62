"""What anyone may do without a key: propose, revise, restore and share."""

import os
from pathlib import Path

from gitlessons.decisions.drafts import (
    Draft,
    as_yaml,
    completed,
    content_of,
    require_useful,
    save_private,
    screen,
)
from gitlessons.decisions.steps import not_ours, waiting_draft
from gitlessons.decisions.subfolder import Viewpoint
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.files.reader import FileError, YamlFile
from gitlessons.files.schema import valid_lesson
from gitlessons.files.writer import as_strings
from gitlessons.hosts.presence import running_agent
from gitlessons.model.content import Content, without
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import LEVELS, PROPOSED, substance
from gitlessons.model.names import file_name, new_id
from gitlessons.model.sameness import rule_key
from gitlessons.repo import index
from gitlessons.state import kept, store
from gitlessons.trust import local
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.firmness import level_asked_for
from gitlessons.wording.occasions import when_it_is_met
from gitlessons.wording.samples import examples_for, with_own_examples


def propose(
    workspace: Workspace, fields: Content, examples: dict[str, list[str]], known: list[Item]
) -> tuple[str, Draft | None]:
    """The proposal's id and, if it is new, its draft.

    Saying the same as one of `known` makes no second lesson.
    """
    is_from_agent = fields.get("origin", {}).get("via") == "agent" or running_agent()
    binds = ["agents" if is_from_agent else "everyone"]
    defaults = Content(id=new_id(), binds=binds, origin={"via": "terminal"})
    content = with_examples(workspace, from_options(defaults | fields), examples)
    require_useful(content["checks"], "correct it and try again")
    if not content["checks"] and (when := when_it_is_met(content["rule"])):
        content = Content(when=when) | content
    stated_keys = {*fields, "checks"} - {"rule", "origin"}
    if examples:
        stated_keys.add("examples")
    stated = without(content, *(content.keys() - stated_keys))
    words = rule_key(content["rule"])
    for item in known:
        same = item.content | stated == item.content and rule_key(item.content["rule"]) == words
        if same and (item.is_active or item.waiting):
            return item.id, None
    return content["id"], save_private(workspace.clone, content)


def from_options(fields: Content) -> Content:
    """Valid, screened content from what was typed, which has no file or line to name."""
    file = YamlFile("", as_strings(fields))
    try:
        valid_lesson(file)
        screen(file)
    except FileError as error:
        hint = "correct it and try again" if error.hint.startswith("correct") else error.hint
        raise LessonsError(f"the {error.problem}", hint) from error
    content = content_of(file, fields["id"])
    return completed(Content(examples=examples_for(content["checks"])) | content)


def with_examples(workspace: Workspace, content: Content, typed: dict[str, list[str]]) -> Content:
    if not typed:
        return content
    return from_options(
        with_own_examples(content, typed, workspace.git.branch(), workspace.viewpoint.pattern)
    )


def editable(item: Item) -> Content:
    if item.waiting:
        return item.waiting.content
    if not item.is_active:
        raise LessonsError(
            f"{item.name} is {item.status}",
            f"propose it again with: git lessons restore {item.name}",
        )
    return item.content


def following_rule(old: Content, new: Content, viewpoint: Viewpoint) -> Content:
    """Checks, examples and advice from the old wording follow the new, unless edited too."""
    before, after = viewpoint.compiled(old["rule"]), viewpoint.compiled(new["rule"])
    if old["checks"] != before.checks:  # it may have been said at the root
        before, after = compile_rule(old["rule"]), compile_rule(new["rule"])
    if new["checks"] == old["checks"] == before.checks:
        new = new | {"checks": after.checks}
        if new.get("instead", "") == before.instead:
            new["instead"] = after.instead
        if new.get("when", {}) == when_it_is_met(old["rule"]) and not before.checks:
            new["when"] = {} if after.checks else when_it_is_met(new["rule"])
        if new["level"] == old["level"] == before.level:
            new["level"] = after.level
    if new["checks"] != old["checks"] and new.get("examples", {}) == examples_for(old["checks"]):
        new = new | {"examples": examples_for(new["checks"])}
    return completed(with_level_for_checks(old, new))


def with_level_for_checks(old: Content, new: Content) -> Content:
    """A reminder was at `remind` for want of a check, unless someone pinned or capped it there."""
    gains_check = new["checks"] and not old["checks"]
    if not gains_check or new["level"] != "remind" or new.get("pinned"):
        return new
    level = min(level_asked_for(new["rule"]), new.get("cap", "block"), key=LEVELS.index)
    return new | {"level": level}


def revise(workspace: Workspace, item: Item, content: Content) -> None:
    """A shared draft is changed where it lies. Anything else becomes a private proposal."""
    if item.source:
        raise not_ours(item)
    if item.waiting and item.waiting.source == "shared":
        if item.waiting.after_version is None:
            content = without(content, "after_version")
        else:
            content = content | {"after_version": item.waiting.after_version}
        store.replace_file(item.waiting.path, as_yaml(content))
    else:
        save_private(workspace.clone, content)


def restore(workspace: Workspace, item: Item) -> None:
    if item.status not in ("retired", "rejected", "replaced"):
        raise LessonsError(
            f"{item.name} is {item.status}",
            "only a retired, rejected or replaced lesson can be restored",
        )
    save_private(workspace.clone, without(substance(item.content), "replaces"))


def share(workspace: Workspace, item: Item) -> str:
    """Put a draft under .lessons/proposed, where it can be committed. Returns its path."""
    draft = waiting_draft(item)
    if draft.source == "shared":
        return os.path.relpath(draft.path, workspace.clone.root)
    screen(YamlFile(draft.path, dict(draft.content)))
    path = f"{PROPOSED}/{file_name(item.id, draft.content['rule'])}"
    heads = item.state.heads if item.state else []
    versions = max((len(head.decisions) for head in heads), default=0)
    text = as_yaml(draft.content | {"after_version": versions})
    store.replace_file(os.path.join(workspace.clone.root, path), text)
    # Or `git add` would pass it over, and `git clean -x` take the only copy.
    if workspace.git.ignores(path):
        index.stage_though_ignored(workspace.git, path)
    if draft.source == "private" and draft.path:
        os.remove(draft.path)
    return path


def reject_locally(workspace: Workspace, item: Item, draft: Draft) -> None:
    """What was never shared is turned down without a commit, which would publish it."""
    if draft.source == "tightened":
        local.set_tightening(workspace.clone, item.id, {})
        return
    if item.state is None:
        save_private(workspace.clone, draft.content, "rejected")
    kept.drop(workspace.clone, item.id)
    if draft.path:
        Path(draft.path).unlink()
