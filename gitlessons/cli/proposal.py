"""Showing a proposal, and the way to put it in force."""

from gitlessons.cli import cards, model_checks, shown, tallies
from gitlessons.cli.terminal import say, show
from gitlessons.decisions import proposals, related
from gitlessons.decisions.exceptions import with_default
from gitlessons.decisions.signer import is_approver
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.presence import running_agent
from gitlessons.judge.examples import failing_examples
from gitlessons.proving.replay import Tally


def show_proposal(
    workspace: Workspace,
    verb: str,
    item: Item,
    replay: Tally | None = None,
    binding: related.Binding | None = None,
) -> None:
    """Whoever shows several gives `binding`, so that it is made once."""
    binding = binding or related.Binding(workspace)
    content = with_default(proposals.editable(item), item.signed)
    model_checks.judge_examples(workspace, content)
    clashes = [related.in_words(relation, other) for relation, other in binding.related_to(content)]
    rows = [
        *cards.change_rows(item, content),
        *cards.lesson_rows(content, workspace),
        *(tallies.tally_rows(replay) if replay else []),
        ("Look out", clashes),
    ]
    show(f"{verb} {cards.title(item)}", *cards.table(rows))
    shown.note(workspace.clone, content)


def hint_approve(workspace: Workspace, item: Item) -> None:
    if failing_examples(proposals.editable(item)):
        say(f"hint: correct the check or the example with: git lessons edit {item.name}")
    elif running_agent():
        say(f"hint: it is not in force until a person runs: git lessons approve {item.name}")
    elif is_approver(workspace.git, workspace.ledger.policy):
        say(f"hint: put it in force with: git lessons approve {item.name}")
    else:
        say(f"hint: put it before an approver with: git lessons share {item.name}")
