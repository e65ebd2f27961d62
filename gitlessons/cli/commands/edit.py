"""git lessons edit"""

from typing import Any

import click

from gitlessons.cli.check_options import lesson_options, stated_fields, stated_proof, typed_examples
from gitlessons.cli.editor import from_editor
from gitlessons.cli.proposal import hint_approve, show_proposal
from gitlessons.cli.terminal import open_workspace, say
from gitlessons.decisions import proposals
from gitlessons.decisions.edits import with_fields
from gitlessons.decisions.workspace import Workspace
from gitlessons.learning.decided_drafts import save_edit
from gitlessons.model.content import Content


@click.command("edit")
@click.argument("reference", metavar="ID")
@click.option("--rule", help="The new wording. Checks that came from the old wording follow it.")
@lesson_options
def command(reference: str, rule: str | None, **options: Any) -> None:
    """Change a proposal, or propose a change to an active lesson.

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
    has_options = bool(fields or examples or proof)
    new = with_fields(old, fields | proof) if has_options else from_editor(workspace, item, old)
    new = proposals.following_rule(old, new, workspace.viewpoint) | fields
    new = proposals.with_examples(workspace, new, examples)
    if new == old:
        say("Nothing was changed")
        return
    save_edit(workspace, item, old, new)
    item = Workspace(workspace.clone).find(item.id)
    show_proposal(workspace, "Proposed a change to" if item.is_active else "Revised", item)
    hint_approve(item)
