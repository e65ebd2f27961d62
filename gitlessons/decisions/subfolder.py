"""Words that depend on where they were said: paths in a subfolder, and "the default branch".

A lesson's patterns are from the root; the person means what they see.
"""

import os
import re
from collections.abc import Callable
from itertools import takewhile
from typing import TYPE_CHECKING

from gitlessons.kinds.table import check_of, is_well_formed
from gitlessons.model.content import CheckEntry, Content
from gitlessons.model.globs import relative
from gitlessons.model.wildcards import has_wildcard
from gitlessons.state import personal
from gitlessons.state.clone import rooted_at
from gitlessons.trust.gather import gather

if TYPE_CHECKING:
    from gitlessons.wording.compile import Compiled

_UPWARDS = r"(?<![\w./])(?:\.\./)+[\w./*-]*[\w/*]"

_DEFAULT_BRANCH = r"(?i)\b(?:(?:the|our|a) )?(?:repo(?:sitory)?'s )?default branch\b"


class Viewpoint:
    def __init__(self, root: str, *directories: str) -> None:
        """`directories` are where the person may be, the likeliest first."""
        self._root = root
        folders = (
            relative(os.path.realpath(directory), root) for directory in directories if directory
        )
        self._folders = [folder for folder in folders if folder is not None]

    def pattern(self, pattern: str) -> str:
        if pattern.startswith(("/", "**")) or not any(self._folders):
            return pattern
        if "/" not in pattern.rstrip("/"):
            return self._name(pattern)
        is_from_here = pattern.startswith(("./", "../"))
        folder = self._folders[0] if is_from_here else self._folder_with(pattern)
        if not folder:
            return pattern
        joined = os.path.normpath(f"{folder}/{pattern}")
        start = "" if "/" in joined else "/"
        end = "/" if pattern.endswith("/") else ""
        return start + joined + end

    def _name(self, name: str) -> str:
        """By itself it matches in every folder, as is meant of a kind of file: .env or *.pem."""
        folder = self._folders[0]
        is_here = os.path.lexists(os.path.join(self._root, folder, name))
        return f"{folder}/{name}" if folder and is_here and not name.startswith(".") else name

    def _from_root(self, found: re.Match[str]) -> str:
        """The grammar reads no path that leads upwards."""
        path = self.pattern(found[0])
        return found[0] if path.startswith(("..", "/..")) else "/" + path.lstrip("/")

    def with_branch_named(self, words: str) -> str:
        return re.sub(_DEFAULT_BRANCH, self._default_branch, words)

    def _default_branch(self, found: re.Match[str]) -> str:
        """A personal lesson holds in many repositories, so there the words stay as they are."""
        clone = rooted_at(self._root)
        ref = gather(clone).default_ref if clone and not personal.is_it(clone) else ""
        name = re.sub(r"^refs/(?:heads|remotes/[^/]+)/", "", ref)
        return f"the `{name}` branch" if name else found[0]

    def _folder_with(self, pattern: str) -> str:
        """The one that has most of the path, which may still be spelled from the root."""
        names = list(takewhile(lambda name: not has_wildcard(name), pattern.strip("/").split("/")))

        def depth(folder: str) -> int:
            starts = (
                os.path.join(self._root, folder, *names[: at + 1]) for at in range(len(names))
            )
            return sum(map(os.path.lexists, starts))

        return max([*self._folders, ""], key=depth)

    def stated(self, fields: Content) -> Content:
        """For checks and a `when` that were given outright."""
        placed = fields.copy()
        if "checks" in fields:
            placed["checks"] = _with_patterns(fields["checks"], self.pattern)
        if "paths" in fields.get("when", {}):
            paths = [self.pattern(path) for path in fields["when"]["paths"]]
            placed["when"] = fields["when"] | {"paths": paths}
        return placed

    def compiled(self, rule: str) -> "Compiled":
        """Only a path that the rule spells out moves, not what a word like "workflows" means."""
        from gitlessons.wording.compile import compile_rule  # most commands need no grammar

        def placed(pattern: str) -> str:
            first = re.escape(pattern.partition("/")[0])
            end = r"[/\\]" if "/" in pattern else r"(?![\w/])"
            return self.pattern(pattern) if re.search(rf"(?<![\w/]){first}{end}", rule) else pattern

        spelled = self.with_branch_named(rule)
        compiled = compile_rule(re.sub(_UPWARDS, self._from_root, spelled))
        return compiled._replace(checks=_with_patterns(compiled.checks, placed))

    def worded(self, fields: Content) -> Content:
        """For a rule whose checks are to come from its words."""
        from gitlessons.wording.compile import compile_rule
        from gitlessons.wording.occasions import when_it_is_met

        if "checks" in fields:
            return fields
        compiled = self.compiled(fields["rule"])
        if not compiled.checks and any(self._folders):
            when = when_it_is_met(fields["rule"])
            return self.stated(Content(when=when)) | fields if when else fields
        if compiled.checks == compile_rule(fields["rule"]).checks:
            return fields
        derived = Content(checks=compiled.checks, level=compiled.level)
        if compiled.instead:
            derived["instead"] = compiled.instead
        return derived | fields


def _with_patterns(entries: list[CheckEntry], placed: Callable[[str], str]) -> list[CheckEntry]:
    """An entry that an agent has got wrong is left for the schema to explain."""
    result = []
    for entry in entries:
        if is_well_formed(entry):
            result.append(check_of(entry).with_patterns(placed).entry)
        else:
            result.append(entry)
    return result
