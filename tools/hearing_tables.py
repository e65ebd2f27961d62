"""Writes learning/tables.json from the TOML files beside it. `make docs` runs it.

The prompt hook reads that copy, since to parse TOML takes longer than to hear a prompt.
"""

import json
import tomllib
from pathlib import Path

TABLES = Path(__file__).parents[1] / "gitlessons/learning/tables.json"


def regenerated() -> str:
    sources = sorted(TABLES.parent.glob("*.toml"))
    tables = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in sources}
    return json.dumps(tables, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    TABLES.write_text(regenerated(), encoding="utf-8")
