"""What waits for a signature: private proposals, shared ones, and files edited by hand."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gitlessons import __version__
from gitlessons.files.reader import MAX_BYTES, FileError, Place, YamlFile, read_yaml
from gitlessons.files.schema import valid_lesson
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import CheckEntry, Content, as_content, without
from gitlessons.model.errors import LessonsError
from gitlessons.model.globs import relative
from gitlessons.model.lesson import ACTIVE, ARCHIVE, FORMAT, INBOX, PROPOSED, SKILLS, substance
from gitlessons.repo import index
from gitlessons.repo.branches import Branch, BranchFile
from gitlessons.repo.git import Git
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.state.last_used import LastUsed
from gitlessons.trust.ledger import Ledger
from gitlessons.trust.seal import digest_of
from gitlessons.trust.sealed_files import is_yaml

PRIVATE = "proposals"
DRAFTS = "caches/drafts.json"
_DIGESTS = "caches/digests.json"


class Draft(NamedTuple):
    content: Content
    source: str  # private, shared, edited, tightened, diverged or stranded
    path: str = ""  # of its file, if it has one
    rejected: bool = False
    outcome: str = "active"  # the status that approving it gives
    after_version: int | None = None
    elsewhere: BranchFile | None = None  # its file, if only another branch has it

    @property
    def branch(self) -> Branch | None:
        return self.elsewhere.branch if self.elsewhere else None

    @property
    def id(self) -> str:
        return str(self.content["id"])


def completed(content: Content) -> Content:
    """A draft with whatever it leaves out taken from its rule. `checks: []` keeps it a reminder."""
    if "checks" not in content:
        content = _derived_from(content["rule"]) | content
    level = "block" if content["checks"] else "remind"
    content = Content(format=FORMAT, level=level, binds=["everyone"]) | content
    empty = [key for key, value in content.items() if value in ("", {})]
    return without(content, *empty)


def _derived_from(rule: str) -> Content:
    # Most commands never need the grammar, which is slow to load.
    from gitlessons.wording.compile import compile_rule
    from gitlessons.wording.occasions import when_it_is_met
    from gitlessons.wording.samples import examples_for

    checks, level, instead = compile_rule(rule)
    derived = Content(checks=checks, level=level, instead=instead, examples=examples_for(checks))
    return derived if checks else derived | {"when": when_it_is_met(rule)}


def content_of(file: YamlFile, lesson_id: str) -> Content:
    """A draft's valid content, under `lesson_id` unless it names its own."""
    filled = {
        key: value
        for key, value in substance(as_content(file.document)).items()
        if value != "" or key in ("rule", "checks")
    }
    content = valid_lesson(file._replace(document=filled))
    return completed(Content(id=lesson_id) | content)


def screen(file: YamlFile) -> None:
    from gitlessons.wording.screening import objection  # slow to load

    for place, text in _texts(substance(as_content(file.document)), ()):
        if problem := objection(text):
            field = next(step for step in reversed(place) if isinstance(step, str))
            error = file.error(place, f"{field} {problem}")
            error.hint = "take it out and try again: lessons are committed, and read by every agent"
            raise error


def require_useful(checks: list[CheckEntry], hint: str) -> None:
    for check in checks_in(checks):
        if problem := check.why_useless():
            raise LessonsError(f"the {problem}", hint)


def screen_draft(clone: Clone, draft: Draft) -> None:
    """Its file may have been written by hand."""
    if draft.elsewhere:
        screen(YamlFile(draft.elsewhere.path, dict(draft.content)))
    elif draft.path:
        screen(read_file(clone, draft.path))


def _texts(value: object, place: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _texts(item, (*place, key))
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield from _texts(item, (*place, number))
    else:
        yield place, str(value)


def read_file(clone: Clone, path: str | Path) -> YamlFile:
    return read_yaml(_bytes_of(clone, path), _name_of(clone, path))


def _name_of(clone: Clone, path: str | Path) -> str:
    return relative(str(path), clone.root) or str(path)


def _bytes_of(clone: Clone, path: str | Path) -> bytes:
    """With no file object, which would double the time for a thousand lessons."""
    with suppress(FileNotFoundError):
        status = os.lstat(path)
        if stat.S_ISREG(status.st_mode):
            descriptor = os.open(path, os.O_RDONLY)
            try:
                return os.read(descriptor, min(status.st_size, MAX_BYTES) + 1)
            finally:
                os.close(descriptor)
    raise FileError(_name_of(clone, path), 0, "a lesson must be a regular file")


def read_drafts(clone: Clone, ledger: Ledger) -> tuple[list[Draft], list[FileError]]:
    """One that cannot be read is reported, and affects no other."""
    drafts, errors = [], []
    folders = [("private", Path(clone.state(PRIVATE))), ("private", Path(clone.root, INBOX))]
    folders += [("shared", Path(clone.root, PROPOSED))]
    folders += [("edited", Path(clone.root, name)) for name in (ACTIVE, ARCHIVE, SKILLS)]
    known = store.read(clone, _DIGESTS).get(ledger.policy.id, {})
    digests = dict(known)
    cache = LastUsed(clone, DRAFTS)
    for kind, folder in folders:
        for path in _yaml_files(folder):
            try:
                if kind != "edited" or not _is_sealed(clone, path, ledger, digests):
                    drafts.append(_draft_at(clone, path, kind, cache))
            except FileError as error:
                errors.append(error)
            except PermissionError:
                errors.append(FileError(_name_of(clone, path), 0, "you may not read it"))
    cache.save()
    with suppress(OSError):
        if digests != known:
            store.write(clone, _DIGESTS, {ledger.policy.id: digests})
    return drafts, errors


def _yaml_files(top: Path) -> list[str]:
    """As text, since making thousands of Paths takes longer than reading the files."""
    found = []
    for folder, folders, files in os.walk(top):
        found += [f"{folder}/{name}" for name in (*folders, *files) if is_yaml(name)]
    return sorted(found, key=lambda path: path.split("/"))


def _draft_at(clone: Clone, path: str, kind: str, cache: LastUsed) -> Draft:
    """Cached, since compiling a rule takes milliseconds."""
    text = _bytes_of(clone, path)
    key = hashlib.sha256(os.fsencode(f"{__version__} {path}\0") + text).hexdigest()
    match cache.earlier.get(key):
        case [{"id": str(), "rule": str(), "checks": list()} as content, _, _, *flags]:
            draft = Draft(as_content(content), kind, path, *flags)
        case _:
            draft = draft_of(read_yaml(text, _name_of(clone, path)), kind, Path(path))
    cache.used[key] = draft
    return draft


def _is_sealed(clone: Clone, path: str, ledger: Ledger, digests: dict[str, list[str]]) -> bool:
    """YAML is slow to read, so `digests` has each file met before, by the hash of its bytes."""
    if (key := hashlib.sha256(_bytes_of(clone, path)).hexdigest()) not in digests:
        document = read_file(clone, path).document
        digests[key] = [digest_of("lesson", ledger.policy.id, document), str(document.get("id"))]
    return ledger.knows(*digests[key])


def draft_of(file: YamlFile, kind: str, path: Path) -> Draft:
    # A file written by hand may have no id. This one stays the same from one command to the next.
    steady_id = "d" + hashlib.sha256(f"{path.name}{file.document}".encode()).hexdigest()[:7]
    content = content_of(file, steady_id)
    status = file.document.get("status")
    if kind == "private":
        return Draft(content, kind, str(path), rejected=status == "rejected")
    after = str(file.document.get("after_version"))
    outcome = "retired" if status == "retired" else "active"
    content = Content(origin={"via": "file"}) | content
    after_version = int(after) if after.isdecimal() else None
    return Draft(content, kind, str(path), outcome=outcome, after_version=after_version)


def as_yaml(content: Content, status: str = "proposed") -> bytes:
    from gitlessons.files.writer import tidy_lesson, write_yaml  # slow to load

    return write_yaml(tidy_lesson(content | {"status": status}))


def save_private(clone: Clone, content: Content, status: str = "proposed") -> Draft:
    """A rejected one has its own name, so that proposing it again does not hide the rejection."""
    prefix = "rejected-" if status == "rejected" else ""
    name = f"{PRIVATE}/{prefix}{content['id']}.yaml"
    path = clone.state(name)
    if not os.access(clone.common, os.W_OK):  # as in Codex's sandbox
        path = os.path.join(clone.root, INBOX, os.path.basename(name))
        store.replace_file(os.path.join(clone.root, INBOX, ".gitignore"), b"*\n")
        store.replace_file(path, as_yaml(content, status))
    else:
        store.write_bytes(clone, name, as_yaml(content, status))
    return Draft(content, "private", path, status == "rejected")


def as_saved(clone: Clone, draft: Draft) -> Draft:
    """As the next command will read it."""
    return draft_of(read_file(clone, draft.path), draft.source, Path(draft.path))


def collect_inbox(clone: Clone) -> None:
    """`git clean` would take what lies there. A tracked file was not proposed in this clone."""
    folder = Path(clone.root, INBOX)
    if folder.is_dir() and not folder.is_symlink() and not index.tracked(Git(clone.root), INBOX):
        with suppress(OSError):
            for path in folder.glob("*.yaml"):
                store.write_bytes(clone, f"{PRIVATE}/{path.name}", path.read_bytes())
                path.unlink()
            if os.access(clone.common, os.W_OK):
                (folder / ".gitignore").unlink()
                folder.rmdir()
