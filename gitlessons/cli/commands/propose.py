"""git lessons propose"""

from typing import Any

import click

from gitlessons.cli import cards
from gitlessons.cli.agent_proposal import agent_options, propose_as_agent, with_json
from gitlessons.cli.check_options import lesson_options, stated_fields, stated_proof, typed_examples
from gitlessons.cli.progress import reading_progress
from gitlessons.cli.proposal import hint_approve, show_proposal
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting import typed_rules
from gitlessons.drafting.verifier import replayed
from gitlessons.hosts.presence import running_agent
from gitlessons.learning import reporting
from gitlessons.llm import models
from gitlessons.model.content import Content, without


@click.command("propose")
@click.argument("words", metavar="RULE", nargs=-1, required=True)
@lesson_options
@agent_options
@json_option
def command(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Propose a lesson (alias: add).

    A rule such as "never push to main" becomes a check; the options state one outright. For
    anything else the model in git config lessons.model looks for one, or it is a reminder.
    The proposal stays private to this clone until it is approved or shared.
    """
    fields = Content(rule=" ".join(" ".join(words).split())) | stated_fields(options)
    workspace = open_workspace()
    fields = workspace.viewpoint.stated(fields)
    proof = stated_proof(options, workspace.clone, {})
    fields |= proof if proof.get("case") else without(proof, "case")
    if running_agent():
        propose_as_agent(workspace, fields, options, as_json)
        return
    fields = with_json(fields, options)
    asks = typed_rules.is_for_a_model(workspace, fields)
    if asks:
        fields = _read_by_model(workspace, fields)
    item, is_new = reporting.propose(workspace, fields, typed_examples(options))
    if as_json:
        show_json(as_json_item(item))
    elif is_new:
        (replay,) = replayed(workspace, [item.content]) if asks else [None]
        show_proposal(workspace, "Proposed", item, replay)
    else:
        show(f"{cards.title(item)} says that already, and is {item.status}")
    if item.waiting:
        hint_approve(workspace, item)
    if asks and not as_json and not workspace.git.setting(models.SETTING):
        say(f"hint: {models.what_it_would_add('look for a check')}")


def _read_by_model(workspace: Workspace, fields: Content) -> Content:
    with reading_progress() as progress:
        read, problem = typed_rules.with_checks(workspace, fields, progress)
    if problem:
        say(f"note: it was read without the model: {problem}")
    return read
