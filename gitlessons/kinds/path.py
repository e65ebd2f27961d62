"""The `path` check: certain files must not be written, read or committed."""

from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN, Action, Read, Track, Write
from gitlessons.model.findings import Match
from gitlessons.model.globs import names, relative
from gitlessons.model.lesson import Document

# To allow an edit is not to allow a deletion.
_SUBJECTS = {"changes": "write", "deletes": "delete", "reads": "read", "commits": "track"}
UNSTAGE = "git restore --staged <file>"
_CACHES = ("/__pycache__", ".pyc", "/.pytest_cache", "/.mypy_cache", "/.ruff_cache", "/.DS_Store")


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, (Read, Track, Write)) or (isinstance(action, Write) and not _counts(check, action, root)):
        return
    access = "read" if isinstance(action, Read) else "commit" if isinstance(action, Track) else "write"
    path = relative(action.path, root)
    if path is None or access not in check:
        return
    # Removing a parent folder takes the protected one with it, but searching or adding a parent is everyday work.
    named = f"{path}/{UNKNOWN}" if action.tree and access != "write" else path
    if names(check, access, named, tree=action.tree and access == "write"):
        path = path.replace(UNKNOWN, "*") or "."
        verb = _verb(action)
        yield Match(f"{verb} {path}", f"{_SUBJECTS[verb]}:{path}", _instead(check, action), path)


def _verb(action: Read | Track | Write) -> str:
    if isinstance(action, Write):
        return "deletes" if action.removes else "changes"
    return "reads" if isinstance(action, Read) else "commits"


def _counts(check: Document, write: Write, root: str) -> bool:
    # What a generator makes may be removed, and made again.
    if check.get("generated") and (write.found or write.captured or write.remade):
        return False
    if write.removes and write.path.endswith(_CACHES):
        return False
    origin = relative(write.renamed_from, root) if write.renamed_from else None
    is_new = write.age == "absent" and not (origin and names(check, "write", origin))
    kinds = {"creating": is_new, "deleting": write.removes, "existing": write.age == "settled"}
    return any(kinds[kind] for kind in check["only"]) if "only" in check else True


def _instead(check: Document, action: Read | Track | Write) -> str:
    if isinstance(action, Read):
        return "Work without its content, or ask the person."
    if isinstance(action, Track):
        return f"Leave it out ({UNSTAGE}), and list it in .gitignore."
    if check.get("generated"):
        return "Change its source, and run the tool that generates it."
    if action.found:  # the change may be the only copy of someone's work
        return f"Leave this change out of your commits. To unstage it and keep the file: {UNSTAGE}"
    return "Do not make this file." if action.age == "absent" else "Leave it as it is."
