"""The reference's table of the kinds of check, and the gates at which each holds."""

from gitlessons.kinds.table import KINDS, kind_named
from gitlessons.model.gates import CI, COMMIT, PUSH, TOOL, TURN
from tools.markdown import table

_COLUMNS = {TOOL: "Before a tool", TURN: "Turn end", COMMIT: "Commit", PUSH: "Push", CI: "CI"}


def blocks() -> dict[str, str]:
    return {"kinds": table(["Check", "Catches", *_COLUMNS.values()], map(_row, KINDS))}


def _row(name: str) -> list[str]:
    kind = kind_named(name)
    checks = [kind(fields) for fields in kind.forms()]
    cells = []
    for gate in _COLUMNS:
        claims = [gate in check.gates() for check in checks]
        cells.append(_in_words(claims))
    return [f"[`{name}`](#{name})", kind.summary, *cells]


def _in_words(claims: list[bool]) -> str:
    if all(claims):
        return "yes"
    return "some forms" if any(claims) else ""
