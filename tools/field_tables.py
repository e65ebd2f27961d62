"""The reference's tables of fields: of a lesson, a policy entry and each kind of check."""

import json
from typing import Any

from gitlessons.syntax.languages import ALIASES
from tools import schema
from tools.markdown import as_code, table

Schema = dict[str, Any]
_POLICY = schema.FILE.with_name("policy.schema.json")
_OF_FILES = ("in", "except")
_OF_TEXT = ("contains", "matches", "characters", "ignore_case")
# For the fields of checks that have no description. A description would go into models' prompts.
_MEANINGS = {
    "program": "The program. Without it, any.",
    "write": "Must not be created, changed, moved or deleted.",
    "read": "Must not be read.",
    "ignore_case": "For `contains` and every pattern.",
    "subject_requires": "A pattern that the first line must match.",
    "subject_bans": "A pattern that the first line must not match.",
}


def blocks() -> dict[str, str]:
    lesson = json.loads(schema.FILE.read_text())
    entry = json.loads(_POLICY.read_text())["properties"]["entries"]["items"]
    definitions = lesson["$defs"]
    tables = {
        "lesson": _table(lesson["properties"], definitions),
        "policy": _table(entry["properties"], {}),
    }
    for name, kind in definitions["check"]["properties"].items():
        tables[f"fields of {name}"] = _fields_of_kind(name, kind["properties"], definitions)
    return tables


def _fields_of_kind(name: str, fields: Schema, definitions: Schema) -> str:
    """A field that the page has explained already is only named."""
    of_files = [key for key in _OF_FILES if key in fields and "description" not in fields[key]]
    of_text = [key for key in _OF_TEXT if key in fields and name != "text"]
    own = {key: field for key, field in fields.items() if key not in (*of_files, *of_text)}
    paragraphs = [_table(own, definitions)] if own else []
    takes = "It also takes" if own else "It takes"
    if of_text:
        paragraphs.append(f"{takes} these fields of [`text`](#text): {as_code(of_text)}.\n")
    if of_files:
        paragraphs.append(f"{takes} {' and '.join(f'`{key}`' for key in of_files)}.\n")
    return "\n".join(paragraphs)


def _table(fields: Schema, definitions: Schema) -> str:
    rows = []
    for name, field in fields.items():
        shared = definitions.get(field.get("$ref", "").rpartition("/")[2], {})
        meaning = field.get("description") or _MEANINGS.get(name) or shared.get("description", "")
        rows.append([f"`{name}`", f"{meaning} {_contents(shared | field)}".strip()])
    return table(["Field", "Meaning"], rows)


def _contents(field: Schema) -> str:
    each = field.get("items", field)
    if "enum" in each:
        return f"Takes {as_code(value for value in each['enum'] if value not in ALIASES)}."
    return f"Has {as_code(each['properties'])}." if "properties" in each else ""
