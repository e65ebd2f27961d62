"""What a rule says to do instead, which its check must never refuse."""

from gitlessons.checks.banned import occurrences
from gitlessons.checks.examples import is_caught
from gitlessons.model.lesson import Document
from gitlessons.shell.programs import WRAPPERS
from gitlessons.wording.describe import command_line
from gitlessons.wording.tokens import Token

_VERBS = ("use", "open", "create", "add", "prefer", "ask", "run")


def advice_in(tokens: list[Token]) -> str:
    """A remark such as "open a PR", as a sentence."""
    if not tokens or tokens[0].word not in _VERBS:
        return ""
    text = " ".join(f"`{token.text}`" if token.quote else token.text for token in tokens).replace(" ,", ",")
    return f"{text[0].upper()}{text[1:]}."


def refuses(checks: list[Document], advice: str) -> bool:
    """As with "use python3, not python": no check can tell the two apart."""
    wanted = advice.replace("`", "").removesuffix(".").removesuffix(" instead").partition(" ")[2]
    return any(_refuses(kind, check, wanted) for entry in checks for kind, check in entry.items())


def _refuses(kind: str, check: Document, wanted: str) -> bool:
    if kind in ("text", "message"):
        return bool(occurrences(check, wanted))
    if kind == "path":
        return "write" in check and "new" in wanted.split()  # a new migration goes in the same folder
    if kind == "push":
        return check.get("force", False) and "--force-with-lease" in wanted
    runs_it = " " in wanted and wanted in WRAPPERS  # "use uv run, not python"
    return is_caught([{kind: check}], {"shell": f"{wanted} {command_line(check)}" if runs_it else wanted})
