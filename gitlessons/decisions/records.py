"""A lesson as data, for --json and for MCP."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gitlessons.model.content import Content

if TYPE_CHECKING:
    from gitlessons.decisions.workspace import Item


def as_json_item(item: "Item", source: str = "") -> dict[str, object]:
    return record_of(item.content, standing_of(item, source))


def record_of(content: Content, standing: Mapping[str, object]) -> dict[str, object]:
    return {"checks": [], **content, **standing}


def standing_of(item: "Item", source: str = "") -> dict[str, object]:
    record: dict[str, object] = {"name": item.name, "status": item.status, "level": item.level}
    if item.status == "deleted":
        record |= {"level": "", "binds": []}
    draft = item.waiting
    record["source"] = item.source or source
    record["unpublished"] = item.is_unpublished
    record["waiting"] = {"source": draft.source, **draft.content} if draft else None
    record["branch"] = item.branch.label if item.branch else None
    return record
