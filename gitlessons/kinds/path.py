"""The `path` check: certain files must not be written, read or committed."""

from collections.abc import Callable, Iterator, Sequence

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part, has_every_choice, has_no_other_place, is_left_out
from gitlessons.kinds.shared import places, schema, triggers
from gitlessons.kinds.shared.words import (
    bare_name,
    exceptions_in_words,
    file_in,
    places_in_words,
    quoted,
)
from gitlessons.model import gates, globs, wildcards
from gitlessons.model.actions import UNKNOWN, Read, Search, Track, Write
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing

_CACHES = ("/__pycache__", ".pyc", "/.pytest_cache", "/.mypy_cache", "/.ruff_cache", "/.DS_Store")


_UNSTAGE = "git restore --staged <file>"
_WRITES_IN_WORDS = {
    "creating": "creating",
    "deleting": "deleting",
    "existing": "changing or deleting existing",
}

Fields = TypedDict(
    "Fields",
    {
        "write": list[str],
        "read": list[str],
        "commit": list[str],
        "generated": bool,
        "only": list[str],
        "except": list[str],
    },
    total=False,
)


class PathPart(Part):
    fields: Fields
    split_by = ("write", "read", "commit")
    limits = {"generated": is_left_out, "only": has_every_choice}

    @classmethod
    def split(cls, check: Check) -> list[Part]:
        parts = []
        for part in super().split(check):
            parts.append(part if part.field == "write" else part.without("only", "generated"))
        return parts

    def covers_value(self, narrow: Part) -> bool:
        return globs.includes([self.value], [narrow.value])

    def lets_no_more_through(self, key: str, narrow: Part) -> bool:
        if key != "except":
            return super().lets_no_more_through(key, narrow)
        mine = [each for each in self.check.exceptions if not _is_sibling(each, narrow.value)]
        theirs = narrow.check.exceptions
        return mine == theirs or has_no_other_place(mine, theirs)

    def holds_value(self, narrow: Part) -> bool:
        return self.is_like(narrow) and places.includes([self.value], [narrow.value])

    def telling_words(self) -> list[str]:
        return bare_name(self.value)

    @property
    def files_to_leave(self) -> list[str]:
        return [] if self.field == "read" else [self.value]

    @property
    def place_field(self) -> str:
        return self.field


class PathCheck(Check):
    fields: Fields
    summary = "Changing, reading or committing a file"
    replayed_on = ("commit", "command", "tool call")
    scope_fields = ("write", "read", "commit")
    part_class = PathPart

    @staticmethod
    def schema() -> schema.Schema:
        which = "Which writes count. `existing` spares files that the default branch lacks."
        properties = {
            "write": schema.field("paths"),
            "generated": schema.switch("Only direct edits count; a generator's output passes."),
            "read": schema.field("paths"),
            "except": schema.field("paths"),
            "only": schema.choices(list(_WRITES_IN_WORDS), which),
            "commit": schema.field("paths", "Must not be staged or committed."),
        }
        return schema.fields(properties, one_of=["write", "read", "commit"])

    @staticmethod
    def forms() -> list[Fields]:
        return [{"write": ["frozen/"]}, {"read": ["private/"]}, {"commit": ["*.dump"]}]

    def gates(self) -> Sequence[str]:
        if "write" in self.fields and not self.fields.get("generated"):
            return gates.GATES
        # A read, and a direct edit of a generated file, leave no trace in a diff.
        if "commit" in self.fields:
            return [gates.TOOL, gates.COMMIT, gates.PUSH, gates.CI]
        return [gates.TOOL]

    def needs(self) -> set[str]:
        found = set()
        if "write" in self.fields:
            found.add(needs.WRITES)
        if "commit" in self.fields:
            found.add(needs.TRACKED)
        if "existing" in self.fields.get("only", []):
            found.add(needs.AGES)
        return found

    def places(self) -> list[str]:
        return [*self.fields.get("write", []), *self.fields.get("commit", [])]

    def protects(self, path: str) -> bool:
        return self.scope(self.fields.get("write", [])).contains(path)

    def of_a_tree(self) -> "PathCheck | None":
        return self.changed({"write": [], "read": []}) if "commit" in self.fields else None

    def holds_in_scripts(self, lesson: Lesson) -> bool:
        return True

    def singles_out_deleting(self) -> bool:
        return "deleting" in self.fields.get("only", [])

    def triggers(self) -> list[str]:
        fields = self.fields
        patterns = [*fields.get("write", []), *fields.get("read", []), *fields.get("commit", [])]
        reads = map(triggers.for_reading, map(triggers.of_pattern, fields.get("read", [])))
        searches = ["Search"] if "read" in fields else []
        return [*map(triggers.of_pattern, patterns), *reads, *searches]

    def matches(self, work: Work) -> Iterator[Match]:
        if "read" in self.fields and any(isinstance(action, Search) for action in work.actions):
            from gitlessons.kinds.shared.searches import printing  # only a shell command has one

            yield from printing(work, self.scope(self.fields["read"]))
        for action in work.actions:
            if not isinstance(action, (Read, Track, Write)):
                continue
            path = relative(action.path, work.root)
            if path is not None and self._forbids(action, path, work.root):
                yield self._match(action, path.replace(UNKNOWN, "*") or ".")

    def _forbids(self, action: Read | Track | Write, path: str, root: str) -> bool:
        if isinstance(action, Write):  # removing a parent folder takes the protected one with it
            scope = self.scope(self.fields.get("write", []))
            return self._counts(action, root) and scope.contains(path, action.tree)
        # Searching or adding a parent is everyday work.
        if isinstance(action, Read):
            patterns = self.fields.get("read", [])
        else:
            patterns = self.fields.get("commit", [])
        return self.scope(patterns).contains(f"{path}/{UNKNOWN}" if action.tree else path)

    def _counts(self, write: Write, root: str) -> bool:
        # What a generator makes may be removed, and made again.
        if self.fields.get("generated") and (write.found or write.captured or write.remade):
            return False
        if write.removes and write.path.endswith(_CACHES):
            return False
        if "only" not in self.fields:
            return True
        origin = relative(write.renamed_from, root) if write.renamed_from else None
        is_new = write.age == "absent" and not (origin and self.protects(origin))
        is_so = {"creating": is_new, "deleting": write.removes, "existing": write.age == "settled"}
        return any(is_so[which] for which in self.fields["only"])

    def _match(self, action: Read | Track | Write, path: str) -> Match:
        if isinstance(action, Read):
            instead = "Work without its content, or ask the person."
            return Match(f"reads {path}", Subject("read", path), instead, path)
        if isinstance(action, Track):
            subject = Subject("track", path, is_change=True)
            instead = f"Leave it out ({_UNSTAGE}), and list it in .gitignore."
            later = (
                "Keep a copy of it, take it out of the commits that add it (git rebase -i), "
                "and list it in .gitignore."
            )
            return Match(f"commits {path}", subject, instead, path, once_committed=later)
        # To allow an edit is not to allow a deletion.
        verb, does = ("delete", "deletes") if action.removes else ("write", "changes")
        subject = Subject(verb, path, is_change=True)
        instead = self._instead_of(action)
        later = "Take this change back in a new commit."
        return Match(f"{does} {path}", subject, instead, path, once_committed=later)

    def _instead_of(self, write: Write) -> str:
        if self.fields.get("generated"):
            return "Change its source, and run the tool that generates it."
        if write.found:  # the change may be the only copy of someone's work
            return (
                "Leave this change out of your commits. "
                f"To unstage it and keep the file: {_UNSTAGE}"
            )
        return "Do not make this file." if write.age == "absent" else "Leave it as it is."

    def describe(self) -> str:
        fields, phrases = self.fields, []
        if "write" in fields:
            phrases.append(f"{self._writing_in_words()} {places_in_words(fields['write'])}")
        if "read" in fields:
            phrases.append(f"reading {places_in_words(fields['read'])}")
        if "commit" in fields:
            phrases.append(f"staging or committing {places_in_words(fields['commit'])}")
        return "; ".join(phrases) + exceptions_in_words(self.exceptions)

    def _writing_in_words(self) -> str:
        if self.fields.get("generated"):
            return "direct edits, but not a generator's, to"
        if "only" in self.fields:
            return listing(_WRITES_IN_WORDS[which] for which in self.fields["only"])
        return "creating, changing or deleting"

    def samples(self) -> Iterator[Example]:
        program, pattern = self._first_access()
        path = file_in(pattern)
        yield {"write": path}
        yield {"read": path}
        yield {"shell": f"{program} {quoted(path)}"}
        for spared in map(file_in, self.exceptions):
            yield {"read": spared} if program == "cat" else {"write": spared}
        if "only" in self.fields:
            yield {"shell": f"sed -i s/a/b/ {quoted(path)}"}
        yield {"shell": f"ls {quoted(path)}"}

    def _first_access(self) -> tuple[str, str]:
        """A program that makes it, and its first pattern."""
        if "write" in self.fields:
            return "rm", self.fields["write"][0]
        if "read" in self.fields:
            return "cat", self.fields["read"][0]
        return "git add", self.fields["commit"][0]

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        if " " in text:
            return {"shell": text}
        path = from_root(text)
        if "write" in self.fields:
            return {"write": path}
        return {"read": path} if "read" in self.fields else {"shell": f"git add {path}"}

    def expected_patterns(self) -> list[list[str]]:
        """What must not be created or committed need not be there."""
        if self.fields.get("only") == ["creating"]:
            return []
        return [self.fields.get("write", []), self.fields.get("read", [])]

    def in_folder(self, folder: str, scope: list[str]) -> "PathCheck":
        return self


def _is_sibling(exception: str, pattern: str) -> bool:
    """Sparing .env.example takes nothing from a check on .env."""
    is_one_name = "/" not in exception and not wildcards.has_wildcard(exception)
    return is_one_name and exception.startswith(f"{pattern}.")


KIND = PathCheck
