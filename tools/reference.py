"""Rewrites the marked blocks of docs/reference/ from the code. `make docs` runs it."""

from pathlib import Path

from ruamel.yaml import YAML

from gitlessons.cli.manual import EXIT_STATUSES
from gitlessons.server import catalogue
from tools import agents_table, field_tables, kinds_table
from tools.markdown import as_code, table, with_blocks

_PROJECT = Path(__file__).parents[1]
PAGES = sorted(_PROJECT.glob("docs/reference/*.md"))


def blocks() -> dict[str, str]:
    others = {"tools": _mcp_tools(), "inputs": _action_inputs(), "statuses": _exit_statuses()}
    return agents_table.blocks() | field_tables.blocks() | kinds_table.blocks() | others


def _mcp_tools() -> str:
    rows = []
    for name, tool in catalogue.texts()["tools"].items():
        first_sentence = " ".join(tool["description"].split()).partition(". ")[0].rstrip(".")
        rows.append([f"`{name}`", first_sentence, as_code(tool.get("arguments", ()))])
    return table(["Tool", "As it is described to the agent", "Arguments"], rows)


def _action_inputs() -> str:
    inputs = YAML(typ="safe").load(_PROJECT / "action.yml")["inputs"]
    rows = [[f"`{name}`", about["description"]] for name, about in inputs.items()]
    return table(["Input", "Meaning"], rows)


def _exit_statuses() -> str:
    rows = [status.split(": ") for status in EXIT_STATUSES.rstrip(".").split(". ")]
    return table(["Status", "Meaning"], rows)


if __name__ == "__main__":
    current = blocks()
    for page in PAGES:
        page.write_text(with_blocks(page.read_text(), current))
