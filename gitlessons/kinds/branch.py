"""The `branch` check: some branches must not be committed on, and new ones need certain names."""

from collections.abc import Callable, Iterator

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared import schema
from gitlessons.kinds.shared.words import quoted
from gitlessons.model import gates, wildcards
from gitlessons.model.actions import UNKNOWN, Commit, NewBranch
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing
from gitlessons.startup.on_use import fnmatch, re

_OF_DECISIONS = "lessons/*"


class Fields(TypedDict, total=False):
    commit: list[str]
    names: list[str]


class BranchPart(Part):
    fields: Fields
    split_by = ("commit", "names")
    unsplit_lists = ("names",)

    def covers_value(self, narrow: Part) -> bool:
        if self.field == "commit":
            return wildcards.includes(self.value, narrow.value)
        # The fewer names are allowed, the more is caught.
        return _is_each_within(self.value, narrow.value, wildcards.includes)

    def holds_value(self, narrow: Part) -> bool:
        if not self.is_like(narrow):
            return False
        if self.field == "commit":
            return fnmatch.fnmatchcase(narrow.value.lower(), self.value.lower())
        return _is_each_within(
            self.value, narrow.value, lambda pattern, name: fnmatch.fnmatchcase(name, pattern)
        )

    def overlaps(self, other: Part) -> bool:
        return self.field == "names" and self.is_like(other)

    def demand_ruled_out_by(self, bans: list[Part]) -> str:
        if any(not _may_start_alike(self.value, ban.value) for ban in bans if self.overlaps(ban)):
            return f"a branch named like {listing(self.value)}"
        return ""

    @property
    def makes_demands(self) -> bool:
        return self.field == "names"

    @property
    def command_name(self) -> str:
        return "git commit"

    @property
    def cause(self) -> str:
        return self.command_name if self.field == "commit" else ""


class BranchCheck(Check):
    fields: Fields
    summary = "A commit on a branch; a new branch's name"
    replayed_on = ("command",)
    part_class = BranchPart

    @staticmethod
    def schema() -> schema.Schema:
        properties = {
            "commit": schema.field("texts", "Branches that must not be committed on."),
            "names": schema.field("texts", "A new branch must match one; * matches anything."),
        }
        return schema.fields(properties, one_of=properties)

    @staticmethod
    def forms() -> list[Fields]:
        return [{"commit": ["stable"]}, {"names": ["topic/*"]}]

    def gates(self) -> Iterator[str]:
        yield gates.TOOL
        if "commit" in self.fields:
            yield gates.COMMIT
        if "names" in self.fields:
            yield gates.PUSH

    def needs(self) -> set[str]:
        return {needs.COMMITS} if "commit" in self.fields else set()

    def holds_in_scripts(self, lesson: Lesson) -> bool:
        return True

    def triggers(self) -> list[str]:
        return ["Commit", "NewBranch"]

    def why_useless(self) -> str:
        for name in (*self.fields.get("commit", []), *self.fields.get("names", [])):
            if re.search(r"^\^|/\.[*+]|\\[dw]|\(.*\|.*\)|\][+]", name):
                return f"branch `{name}` is a regular expression: use * alone, as in feature/*"
        return ""

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if isinstance(action, Commit) and self._is_closed(action.branch):
                instead = "Make a branch first (git switch -c <branch>), and commit there."
                yield Match(
                    f"commits on {action.branch}", Subject("commit", action.branch), instead
                )
            elif isinstance(action, NewBranch) and self._is_misnamed(action.branch):
                name = action.branch.replace(UNKNOWN, "...")
                instead = f"Name it like {listing(self.fields['names'])}."
                yield Match(
                    f"makes a branch named {name}", Subject("branch", name, is_change=True), instead
                )

    def _is_closed(self, branch: str) -> bool:
        # Where the branch is known only once the command runs, git's own hooks will see it.
        return UNKNOWN not in branch and _is_among(branch, self.fields.get("commit", []))

    def _is_misnamed(self, branch: str) -> bool:
        patterns = self.fields.get("names")
        if not patterns or _is_among(branch, [*patterns, _OF_DECISIONS]):
            return False
        known, unknown, _ = branch.partition(UNKNOWN)
        return not (unknown and any(pattern.startswith(known) for pattern in patterns))

    def describe(self) -> str:
        phrases = []
        if "commit" in self.fields:
            phrases.append(f"any commit on {listing(self.fields['commit'])}")
        if "names" in self.fields:
            phrases.append(f"a new branch that is not named like {listing(self.fields['names'])}")
        return "; ".join(phrases)

    def samples(self) -> Iterator[Example]:
        for pattern in self.fields.get("commit", [])[:1]:
            name = pattern.replace("*", "x")
            yield {"shell": "git commit -m Fix", "branch": name}
            yield {"shell": f"git switch {quoted(name)} && git commit -m Fix"}
            yield {"shell": "git switch -c fix/total && git commit -m Fix", "branch": name}
        for pattern in self.fields.get("names", [])[:1]:
            yield {"shell": "git switch -c total"}
            yield {"shell": f"git switch -c {quoted(pattern.replace('*', 'total'))}"}
        yield {"shell": "git switch main"}

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"shell": text, "branch": branch} if branch else {"shell": text}


def _is_among(branch: str, patterns: list[str]) -> bool:
    return bool(branch) and any(
        wildcards.matches(branch, pattern.removeprefix("refs/heads/")) for pattern in patterns
    )


def _is_each_within(
    names: list[str], patterns: list[str], includes: Callable[[str, str], bool]
) -> bool:
    def is_within(name: str) -> bool:
        return any(includes(pattern, name) for pattern in patterns)

    return all(map(is_within, names))


def _may_start_alike(mine: list[str], theirs: list[str]) -> bool:
    """No name can start in two ways."""
    return any(
        one.startswith(other) or other.startswith(one)
        for one in map(_start, mine)
        for other in map(_start, theirs)
    )


def _start(pattern: str) -> str:
    return re.split(r"[*?[]", pattern)[0]


KIND = BranchCheck
