"""The repositories whose lessons are followed."""

from collections.abc import Iterator

from gitlessons.decisions import related
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.trust.ledger import linked_states
from gitlessons.trust.links import Source


def named_sources(workspace: Workspace, names: tuple[str, ...]) -> list[Source]:
    sources = {source.link.name: source for source in workspace.ledger.sources}
    if unknown := [name for name in names if name not in sources]:
        raise LessonsError(f"no link is named {unknown[0]}", "see them with: git lessons link")
    if not sources:
        raise LessonsError("no repository is followed", "follow one with: git lessons link URL")
    return [sources[name] for name in names or sources]


def require_new_source(workspace: Workspace, source: Source, is_named: bool) -> None:
    link = source.link
    for other in workspace.ledger.policy.links.values():
        is_under_another_name = other.founding == link.founding and other.name != link.name
        if other == link or is_under_another_name:
            raise LessonsError(
                f"that is linked already, as {other.name}",
                "take its changes with: git lessons update",
            )
        if other.name == link.name and other.url != link.url and not is_named:
            raise LessonsError(
                f"{other.name} is the name of another link", "choose one with --name"
            )


def conflicts_of(workspace: Workspace, source: Source, ids: set[str]) -> Iterator[tuple[str, str]]:
    """Each of these linked lessons that conflicts with one from elsewhere: its name, and how."""
    binding = related.Binding(workspace)
    for state in linked_states(source, {}):
        if state.id not in ids:
            continue
        for relation, other in binding.related_to(state.content):
            if relation.kind == "conflicts" and other.source != state.source:
                yield state.name, related.in_words(relation, other)
