"""Writing YAML that reads well in a diff."""

import io
import re
from typing import Any, cast

from gitlessons.files.schema import scalar_types
from gitlessons.model.content import Content
from gitlessons.model.lesson import Document

# Our own vocabulary. All other text is quoted, so that no YAML tool takes it for a number, a date
# or a boolean.
_BARE = {"action", "binds", "cap", "format", "level", "role", "status", "via"}
_BLOCKS = {
    "checks",
    "decisions",
    "entries",
    "evidence",
    "examples",
    "fine",
    "keeps",
    "skill",
    "violates",
}
_DEEPEST_ON_A_LINE = 3  # the rule of a `code` check can go far deeper
_TYPES = scalar_types()
_LESSON_ORDER = """
    format id rule why instead level cap pinned binds when checks exceptions except_authors
    examples skill case evidence
    replaces replaced_by origin after_version status decisions seal
""".split()


def as_strings(value: Any) -> Any:
    """The value as the reader will see it, which is what gets sealed."""
    if isinstance(value, dict):
        return {key: as_strings(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_strings(item) for item in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def tidy_lesson(content: Content) -> Document:
    fields: Document = dict(content)
    tidy = {key: fields[key] for key in _LESSON_ORDER if fields.get(key) not in (None, "", {})}
    if len(tidy.get("binds", [])) == 1:
        tidy["binds"] = tidy["binds"][0]
    return tidy


def write_yaml(document: Document) -> bytes:
    from ruamel.yaml import YAML  # slow to import, and most commands write nothing

    yaml = YAML()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 1_000_000
    output = io.BytesIO()
    strings = as_strings(document)
    yaml.dump({key: _styled(key, value, key in _BLOCKS) for key, value in strings.items()}, output)
    return output.getvalue()


def _styled(key: str, value: Any, block: bool) -> Any:
    from ruamel.yaml.comments import CommentedMap, CommentedSeq

    styled: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        styled = CommentedMap(
            (name, _styled(name, item, name in _BLOCKS)) for name, item in value.items()
        )
    elif isinstance(value, list):
        styled = CommentedSeq(_styled(key, item, key in ("checks", "entries")) for item in value)
    else:
        return _scalar(key, value)
    if not (block or _depth(value) > _DEEPEST_ON_A_LINE):
        styled.fa.set_flow_style()
    return styled


def _depth(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _scalar(key: str, text: str) -> str | int | bool:
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

    if key == "seal" or (key == "body" and _suits_a_block(text)):
        return cast(str, LiteralScalarString(text))
    if _TYPES.get(key) == "integer" and text.isdecimal() and text == str(int(text)):
        return int(text)
    if _TYPES.get(key) == "boolean" and text in ("true", "false"):
        return text == "true"
    return text if key in _BARE else DoubleQuotedScalarString(text)


def _suits_a_block(text: str) -> bool:
    """YAML tools strip the ends of a block's lines, which would break the seal."""
    return "\n" in text and not re.search(r"(?m)[^\S\n]$|[^\S\n ]|\A\s|\n{3}", text)
