"""Everything that waits for a signature: private proposals, shared ones, and files edited by hand."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gitlessons.files.reader import MAX_BYTES, FileError, Place, YamlFile, read_yaml
from gitlessons.files.schema import valid_lesson
from gitlessons.files.writer import tidy_lesson, write_yaml
from gitlessons.model.content import Content
from gitlessons.model.lesson import ACTIVE, ARCHIVE, FORMAT, INBOX, PROPOSED, SKILLS, substance
from gitlessons.repo import index
from gitlessons.repo.git import Git
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.trust.ledger import Ledger
from gitlessons.trust.seal import digest_of
from gitlessons.trust.sealed_files import is_yaml
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.samples import examples_for
from gitlessons.wording.screening import objection

PRIVATE = "proposals"
_DIGESTS = "caches/digests.json"


class Draft(NamedTuple):
    content: Content
    source: str  # private, shared, edited, tightened, diverged or stranded
    path: str = ""  # of its file, if it has one
    rejected: bool = False
    outcome: str = "active"  # the status that approving it gives
    after_version: int | None = None

    @property
    def id(self) -> str:
        return str(self.content["id"])


def completed(content: Content) -> Content:
    """A draft with whatever it leaves out taken from its rule. `checks: []` keeps it a reminder."""
    if "checks" not in content:
        compiled = compile_rule(content["rule"])
        derived = {"checks": compiled.checks, "level": compiled.level, "instead": compiled.instead}
        content = derived | {"examples": examples_for(compiled.checks)} | content
    defaults = {
        "format": FORMAT,
        "level": "block" if content["checks"] else "remind",
        "binds": ["everyone"],
    }
    return {key: value for key, value in (defaults | content).items() if value not in ("", {})}


def content_of(file: YamlFile, lesson_id: str) -> Content:
    """A draft's valid content, under `lesson_id` unless it names its own."""
    filled = {
        key: value
        for key, value in substance(file.document).items()
        if value != "" or key in ("rule", "checks")
    }
    content = valid_lesson(file._replace(document=filled))
    return completed({"id": lesson_id} | content)


def screen(file: YamlFile) -> None:
    for place, text in _texts(substance(file.document), ()):
        if problem := objection(text):
            error = file.error(
                place,
                f"{next(step for step in reversed(place) if isinstance(step, str))} {problem}",
            )
            error.hint = "take it out and try again: lessons are committed, and read by every agent"
            raise error


def _texts(value: object, place: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(item, (*place, key))
    else:
        yield place, str(value)


def read_file(clone: Clone, path: Path) -> YamlFile:
    return read_yaml(_bytes_of(clone, path), _name_of(clone, path))


def _name_of(clone: Clone, path: Path) -> str:
    return str(path.relative_to(clone.root) if path.is_relative_to(clone.root) else path)


def _bytes_of(clone: Clone, path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise FileError(_name_of(clone, path), 0, "a lesson must be a regular file")
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MAX_BYTES) + 1)


def read_drafts(clone: Clone, ledger: Ledger) -> tuple[list[Draft], list[FileError]]:
    """One that cannot be read is reported, and affects no other."""
    drafts, errors = [], []
    folders = [("private", Path(clone.state(PRIVATE))), ("private", Path(clone.root, INBOX))]
    folders += [("shared", Path(clone.root, PROPOSED))]
    folders += [("edited", Path(clone.root, name)) for name in (ACTIVE, ARCHIVE, SKILLS)]
    known = store.read(clone, _DIGESTS).get(ledger.policy.id, {})
    digests = dict(known)
    for kind, folder in folders:
        for path in sorted(path for path in folder.rglob("*") if is_yaml(path.name)):
            try:
                if kind != "edited" or not _is_sealed(clone, path, ledger, digests):
                    drafts.append(_draft(read_file(clone, path), kind, path))
            except FileError as error:
                errors.append(error)
    if digests != known:
        with suppress(OSError):
            store.write(clone, _DIGESTS, {ledger.policy.id: digests})
    return drafts, errors


def _is_sealed(clone: Clone, path: Path, ledger: Ledger, digests: dict[str, list[str]]) -> bool:
    """`digests` has each sealed file that was met before, by the hash of its bytes, since YAML is slow to read."""
    if (key := hashlib.sha256(_bytes_of(clone, path)).hexdigest()) not in digests:
        document = read_file(clone, path).document
        digests[key] = [digest_of("lesson", ledger.policy.id, document), str(document.get("id"))]
    return ledger.knows(*digests[key])


def _draft(file: YamlFile, kind: str, path: Path) -> Draft:
    # A file written by hand may have no id. This one stays the same from one command to the next.
    content = content_of(
        file, "d" + hashlib.sha256(f"{path.name}{file.document}".encode()).hexdigest()[:7]
    )
    status = file.document.get("status")
    if kind == "private":
        return Draft(content, kind, str(path), rejected=status == "rejected")
    after = str(file.document.get("after_version"))
    outcome = "retired" if status == "retired" else "active"
    content = {"origin": {"via": "file"}} | content
    return Draft(
        content,
        kind,
        str(path),
        outcome=outcome,
        after_version=int(after) if after.isdecimal() else None,
    )


def as_yaml(content: Content, status: str = "proposed") -> bytes:
    return write_yaml(tidy_lesson(content | {"status": status}))


def save_private(clone: Clone, content: Content, status: str = "proposed") -> Draft:
    """A rejected one is kept under its own name, so that proposing the lesson again does not hide the rejection."""
    name = f"{PRIVATE}/{'rejected-' if status == 'rejected' else ''}{content['id']}.yaml"
    path = clone.state(name)
    if not os.access(clone.common, os.W_OK):  # as in Codex's sandbox
        path = os.path.join(clone.root, INBOX, os.path.basename(name))
        store.replace_file(os.path.join(clone.root, INBOX, ".gitignore"), b"*\n")
        store.replace_file(path, as_yaml(content, status))
    else:
        store.write_bytes(clone, name, as_yaml(content, status))
    return Draft(content, "private", path, status == "rejected")


def collect_inbox(clone: Clone) -> None:
    """`git clean` would take what lies there. A tracked file is not something that was proposed in this clone."""
    folder = Path(clone.root, INBOX)
    if folder.is_dir() and not folder.is_symlink() and not index.tracked(Git(clone.root), INBOX):
        with suppress(OSError):
            for path in folder.glob("*.yaml"):
                store.write_bytes(clone, f"{PRIVATE}/{path.name}", path.read_bytes())
                path.unlink()
            if os.access(clone.common, os.W_OK):
                (folder / ".gitignore").unlink()
                folder.rmdir()
