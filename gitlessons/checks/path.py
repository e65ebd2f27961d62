"""The `path` check: certain files must not be written, or not read."""

from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN, Action, Read, Write
from gitlessons.model.findings import Match
from gitlessons.model.globs import covers, relative
from gitlessons.model.lesson import Document


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, (Read, Write)):
        return
    if isinstance(action, Write) and action.found and check.get("generated"):
        return
    access, verb = ("read", "reads") if isinstance(action, Read) else ("write", "changes")
    path = relative(action.path, root)
    if path is None or covers(check.get("except", []), path):
        return
    # Removing a parent folder takes the protected one with it, but searching a parent is everyday work.
    named = f"{path}/{UNKNOWN}" if action.tree and access == "read" else path
    if covers(check.get(access, []), named, tree=action.tree and access == "write"):
        path = path.replace(UNKNOWN, "*") or "."
        yield Match(f"{verb} {path}", f"{access}:{path}", _instead(check, action), path)


def _instead(check: Document, action: Read | Write) -> str:
    if isinstance(action, Read):
        return "Work without its content, or ask the person."
    if check.get("generated"):
        return "Change its source, and run the tool that generates it."
    return "Put it back as it was, with git restore if it is tracked." if action.found else "Leave it as it is."
