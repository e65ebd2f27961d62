"""git lessons edit"""

from typing import Any

import click

from gitlessons.cli.check_options import lesson_options, stated_fields, stated_proof, typed_examples
from gitlessons.cli.editor import from_editor
from gitlessons.cli.proposal import hint_approve, show_proposal
from gitlessons.cli.terminal import open_workspace, say
from gitlessons.decisions import proposals
from gitlessons.decisions.check_edits import ALL, with_checks, without_checks
from gitlessons.decisions.edits import with_fields
from gitlessons.decisions.workspace import Workspace
from gitlessons.judge.examples import failing_examples
from gitlessons.learning.decided_drafts import save_edit
from gitlessons.model.content import CheckEntry, Content, without
from gitlessons.wording.describe import example_line
from gitlessons.wording.samples import examples_for, following_checks


@click.command("edit")
@click.argument("reference", metavar="ID")
@click.option("--rule", help="The new wording. Checks that came from the old wording follow it.")
@click.option(
    "--drop",
    multiple=True,
    metavar="CHECK",
    help="Remove a check: its number on the card, words from its line there, or all.",
)
@lesson_options
def command(reference: str, rule: str | None, drop: tuple[str, ...], **options: Any) -> None:
    """Change a proposal, or propose a change to an active lesson.

    A check that you state is added to those that are there; with --drop it replaces one.
    Without options this opens your git editor.
    """
    fields = stated_fields(options)
    if rule is not None:
        fields["rule"] = " ".join(rule.split())
    workspace = open_workspace()
    fields = workspace.viewpoint.stated(fields)
    item = workspace.find(reference)
    old: Content = {"checks": []} | proposals.editable(item)
    examples = typed_examples(options)
    proof = stated_proof(options, workspace.clone, old)
    has_options = bool(fields or examples or proof or drop)
    if has_options:
        new = _by_options(workspace, old, fields | proof, (ALL,) if options["reminder"] else drop)
    else:
        new = proposals.following_rule(old, from_editor(workspace, item, old), workspace.viewpoint)
    new = proposals.with_examples(workspace, new, examples)
    if new == old:
        say("Nothing was changed")
        return
    save_edit(workspace, item, old, new)
    item = Workspace(workspace.clone).find(item.id)
    show_proposal(workspace, "Proposed a change to" if item.is_active else "Revised", item)
    hint_approve(workspace, item)


def _by_options(
    workspace: Workspace, old: Content, fields: Content, drop: tuple[str, ...]
) -> Content:
    stated = without(fields, "checks")
    new = with_fields(old, stated)
    if drop:
        checks = without_checks(old["checks"], drop)
    else:
        new = proposals.following_rule(old, new, workspace.viewpoint)
        checks = new["checks"]
    if "checks" in fields:
        # As a draft's file would give them, so that the same check compares as equal.
        added = with_fields(old, Content(checks=fields["checks"]))["checks"]
        checks = with_checks(checks, added)
    if checks != old["checks"]:
        new = new | {"checks": checks, "examples": following_checks(old, checks)}
        _mention_lost_examples(old, checks)
    return with_fields(proposals.with_level_for_checks(old, new), stated)


def _mention_lost_examples(old: Content, checks: list[CheckEntry]) -> None:
    made = examples_for(old["checks"])
    for group, example in failing_examples(old | {"checks": checks}):
        if example not in made.get(group, []):
            say(f"note: this example no longer holds, and is dropped: {example_line(example)}")
