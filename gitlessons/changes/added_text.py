"""The text of changed files for the checks of added lines.

Files are read one at a time, and only the lines that may offend are kept.
"""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from io import BytesIO
from itertools import islice, repeat

from gitlessons.changes.file_text import (
    content_to_judge,
    cut_down,
    lines_in,
    offending_part,
    unless_binary,
)
from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import MAX_TEXT_BYTES
from gitlessons.model.actions import may_have_marker
from gitlessons.model.record import Record
from gitlessons.repo.blobs import blob_stream, each_blob
from gitlessons.repo.diffs import Change
from gitlessons.repo.git import Git


class Changed(Record):
    """`Change.new` is a blob, or a file's full path."""

    found: list[Change]
    gone: list[Change]  # files that were there at the start and are not now
    own: Mapping[str, str]  # by path, uncommitted text that was there at the start
    # By path, the lines of the new text that may offend, where they are known already.
    sifted: Callable[[str], str | None] = lambda _: None


class Text(Record):
    """As in a `Write`."""

    after: str
    before: tuple[str, ...]


class AddedText:
    def __init__(self, git: Git, changed: Changed, readers: Readers) -> None:
        self._git, self._changed, self._readers = git, changed, readers

    @cached_property
    def _checked(self) -> dict[str, Change]:
        return self._read_by_line([*self._changed.gone, *self._changed.found])

    def _read_by_line(self, changes: list[Change]) -> dict[str, Change]:
        read = self._readers.read_by_line(change.path for change in changes)
        return {change.path: change for change in changes if change.path in read}

    def by_path(self) -> dict[str, Text]:
        """Of the files that may have gained an offending line."""
        sifted = self._changed.sifted
        there = [each for each in self._changed.found if each.new and sifted(each.path) != ""]
        checked = self._read_by_line(there)
        afters = self._afters(list(checked.values()))
        suspects = [checked[path] for path in afters]
        texts, unexplained = {}, []
        for change, pasts in self._with_pasts(suspects):
            after = afters[change.path]
            is_old = not may_have_marker(after) and any(_has_all(past, after) for past in pasts)
            if not is_old:
                unexplained.append(change)
            if not is_old or change.renamed_from:
                if sifted(change.path):  # those lines have lost their numbers
                    content = content_to_judge(change.new, change.path, self._readers)
                    after = self._cut(content, change.path)
                before = tuple(self._cut(past, change.path) for past in pasts)
                texts[change.path] = Text(after, before)
        for path, moved in self._moved_into(unexplained):
            texts[path] = Text(texts[path].after, (*texts[path].before, *moved))
        return texts

    def _afters(self, changes: list[Change]) -> dict[str, str]:
        afters = {change.path: self._changed.sifted(change.path) for change in changes}
        unread = [change for change in changes if afters[change.path] is None]
        for change, content in self._news(unread):
            afters[change.path] = self._cut(content, change.path)
        return {path: text for path, text in afters.items() if text}

    def _moved_into(self, changes: list[Change]) -> Iterator[tuple[str, list[str]]]:
        """Git pairs a moved file with its origin only if both are tracked and mostly alike."""
        if not changes:
            return
        lost, vanished = self._lost_lines(), self._vanished()
        for change, text in self._news(changes) if lost else zip(changes, repeat(b"")):
            moved = "\n".join(filter(lost.__contains__, dict.fromkeys(_lines(text))))
            yield change.path, [moved, "" if any(change.old) else vanished]

    def _lost_lines(self) -> set[str]:
        own = self._changed.own
        old = [each for each in self._checked.values() if any(each.old) or own.get(each.path)]
        lost: set[str] = set()
        for (_, pasts), (_, new) in zip(self._with_pasts(old), self._news(old), strict=True):
            lines = set(_lines(pasts[0])).difference(_lines(new))
            lost.update(self._cut("\n".join(lines).encode()).split("\n"))
        return lost - {""}

    def _vanished(self) -> str:
        gone = [
            self._checked[each.path] for each in self._changed.gone if each.path in self._checked
        ]
        texts = (self._cut(past) for _, pasts in self._with_pasts(gone) for past in pasts)
        return "\n".join(filter(None, texts))

    def _cut(self, content: bytes, path: str | None = None) -> str:
        """An exception in a comment goes by the code around it."""
        if may_have_marker(content):
            return content.decode(errors="replace")
        return cut_down(content, self._readers.sieve, path)

    def _news(self, changes: list[Change]) -> Iterator[tuple[Change, bytes]]:
        contents = self._contents([(change.new, change.path) for change in changes])
        return zip(changes, contents, strict=True)

    def _with_pasts(self, changes: list[Change]) -> Iterator[tuple[Change, list[bytes]]]:
        contents = self._contents(
            [(blob, change.path) for change in changes for blob in change.old]
        )
        for change in changes:
            own = self._changed.own.get(change.path, "").encode()
            yield change, [*islice(contents, len(change.old)), own]

    def _contents(self, files: list[tuple[str, str]]) -> Iterator[bytes]:
        """Each is a blob or a full path, and its path in the work tree. A binary file is empty."""
        blobs = [name for name, _ in files if name and not name.startswith("/")]
        contents = each_blob(self._git, blobs, MAX_TEXT_BYTES)
        for name, path in files:
            if not name:
                yield b""
            elif name.startswith("/"):
                yield content_to_judge(name, path, self._readers)
            elif (content := next(contents)) is not None:
                yield unless_binary(content)
            else:
                with blob_stream(self._git, name) as stream:
                    yield (offending_part(stream, self._readers.of_lines(path)) or "").encode()


def _has_all(past: bytes, after: str) -> bool:
    """Whether each line of `after` that is not empty is in `past` as often."""
    if not past:
        return False
    wanted = Counter(line + b"\n" for line in after.encode().split(b"\n") if line)
    there = Counter(filter(wanted.__contains__, BytesIO(past)))
    there[past[past.rfind(b"\n") + 1 :] + b"\n"] += 1  # the last line may have no end
    return wanted <= there


def _lines(content: bytes) -> Iterator[str]:
    return map(str.strip, lines_in(content.removeprefix(BOM_UTF8)))
