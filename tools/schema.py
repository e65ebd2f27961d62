"""Writes each kind of check, and the names of the agents, into schema/lesson.schema.json.

`make docs` runs it.
"""

import json
from pathlib import Path

from gitlessons.hosts.table import HOSTS
from gitlessons.kinds.table import KINDS, kind_named

FILE = Path(__file__).parents[1] / "schema/lesson.schema.json"
_WIDTH = 120


def regenerated(text: str) -> str:
    schema = json.loads(text)
    schema["$defs"]["check"]["properties"] = {name: kind_named(name).schema() for name in KINDS}
    schema["properties"]["binds"]["items"]["enum"] = ["everyone", "agents", *HOSTS]
    schema["properties"]["skill"]["properties"]["agents"]["items"]["enum"] = list(HOSTS)
    return _laid_out("", schema, "") + "\n"


def _laid_out(label: str, value: object, indent: str) -> str:
    """On one line if it fits."""
    line = f"{indent}{label}{json.dumps(value)}"
    if len(line) < _WIDTH:
        return line
    if isinstance(value, dict):
        marks, items = "{}", [(f"{json.dumps(key)}: ", item) for key, item in value.items()]
    elif isinstance(value, list):
        marks, items = "[]", [("", item) for item in value]
    else:
        return line
    body = ",\n".join(_laid_out(key, item, f"{indent}  ") for key, item in items)
    return f"{indent}{label}{marks[0]}\n{body}\n{indent}{marks[1]}"


if __name__ == "__main__":
    FILE.write_text(regenerated(FILE.read_text()))
