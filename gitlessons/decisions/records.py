"""A lesson as data, for --json and for MCP."""

from gitlessons.decisions.workspace import Item
from gitlessons.model.lesson import Document


def as_json_item(item: Item, source: str = "") -> Document:
    draft = item.waiting
    return {
        "checks": [],
        **item.content,
        "name": item.name,
        "status": item.status,
        "level": item.level,
        **({"level": "", "binds": []} if item.status == "deleted" else {}),
        "source": item.source or source,
        "unpublished": item.is_unpublished,
        "waiting": {"source": draft.source, **draft.content} if draft else None,
    }
