"""Showing a proposal, and the way to put it in force."""

from gitlessons.cli import cards, model_checks, shown, tallies
from gitlessons.cli.terminal import say, show
from gitlessons.decisions import proposals, related
from gitlessons.decisions.exceptions import with_default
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


def hint_approve(item: Item) -> None:
    if failing_examples(proposals.editable(item)):
        say(f"hint: correct the check or the example with: git lessons edit {item.name}")
        return
    who = "it is not in force until a person runs" if running_agent() else "put it in force with"
    say(f"hint: {who}: git lessons approve {item.name}")
