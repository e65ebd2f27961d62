"""The reference's tables of fields: of a lesson, a policy entry and each kind of check."""

import json
from typing import Any

from tools import schema
from tools.markdown import as_code, table

Schema = dict[str, Any]
_POLICY = schema.FILE.with_name("policy.schema.json")
# For the fields of checks that have no description. A description would go into models' prompts.
_MEANINGS = {
    "program": "The program. Without it, any.",
    "write": "Must not be created, changed, moved or deleted.",
    "read": "Must not be read.",
    "in": "The files to check.",
    "except": "The files to leave out.",
    "ignore_case": "For `contains` and every pattern.",
    "subject_requires": "A pattern that the first line must match.",
    "subject_bans": "A pattern that the first line must not match.",
}


def blocks() -> dict[str, str]:
    lesson = json.loads(schema.FILE.read_text())
    entry = json.loads(_POLICY.read_text())["properties"]["entries"]["items"]
    definitions = lesson["$defs"]
    tables = {"lesson": _table(lesson, definitions), "policy": _table(entry, {})}
    for name, kind in definitions["check"]["properties"].items():
        tables[f"fields of {name}"] = _table(kind, definitions)
    return tables


def _table(owner: Schema, definitions: Schema) -> str:
    rows = []
    for name, field in owner["properties"].items():
        shared = definitions.get(field.get("$ref", "").rpartition("/")[2], {})
        meaning = field.get("description") or _MEANINGS.get(name) or shared.get("description", "")
        rows.append([f"`{name}`", f"{meaning} {_contents(shared | field)}".strip()])
    return table(["Field", "Meaning"], rows)


def _contents(field: Schema) -> str:
    each = field.get("items", field)
    if "enum" in each:
        return f"Takes {as_code(each['enum'])}."
    return f"Has {as_code(each['properties'])}." if "properties" in each else ""
