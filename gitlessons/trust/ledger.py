"""Every lesson that is known here, and where each stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gitlessons.hosts.skill import is_skill
from gitlessons.judge.strictness import tightened
from gitlessons.model.content import Content, Tightening, without
from gitlessons.model.lesson import Lesson, stricter, substance
from gitlessons.model.names import names_for
from gitlessons.trust.links import Source
from gitlessons.trust.policy import Policy
from gitlessons.trust.seal import digest_of
from gitlessons.trust.versions import Version, applies, by_id, unsuperseded


@dataclass(frozen=True)
class LessonState:
    id: str
    name: str
    versions: list[Version]  # oldest first
    heads: list[Version]  # those that nothing supersedes
    in_force: list[Version]
    # Decided here, but on neither the default branch nor any work tree's HEAD.
    unpublished: list[Version]
    tightening: Tightening  # what this clone adds to the sealed version, if that changes anything
    source: str = ""  # the name of the link that it came by

    @property
    def latest(self) -> Version:
        return self.heads[-1]

    @property
    def current(self) -> Version:
        """The version to show: while an unpublished retirement waits, still the one in force."""
        return (self.in_force or self.heads)[-1]

    @property
    def status(self) -> str:
        return "active" if self.in_force else self.latest.status

    @property
    def sealed_level(self) -> str:
        return stricter(*(version.content["level"] for version in self.in_force or [self.latest]))

    @property
    def level(self) -> str:
        return stricter(self.sealed_level, self.tightening.get("level", "remind"))

    @cached_property
    def content(self) -> Content:
        """The current version as it is enforced here."""
        return self._as_enforced(self.current)

    def _as_enforced(self, version: Version) -> Content:
        """Another repository's case is a command about its own code, and nobody here signed it."""
        content = tightened(substance(version.content), self.tightening)
        return without(content, "case") if self.source else content

    @property
    def is_understood(self) -> bool:
        return all(version.is_understood for version in self.in_force)

    @property
    def is_diverged(self) -> bool:
        return len(unsuperseded(self.heads, self.heads)) > 1

    def lessons(self) -> list[Lesson]:
        contents = (
            self._as_enforced(version) for version in self.in_force if not is_skill(version.content)
        )
        lessons = (Lesson.of(content, self.name) for content in contents)
        return [
            each._replace(source=self.source, is_signed_here=not self.source) for each in lessons
        ]


@dataclass(frozen=True)
class Ledger:
    policy: Policy
    policy_is_published: bool
    states: dict[str, LessonState]
    published: dict[str, Version]  # by digest: the valid versions seen on the default branch
    default_ref: str
    candidate_refs: list[str]  # those whose appearing or moving would change the default branch
    notices: list[str]
    # Signed with a key that was removed before they reached the default branch.
    lapsed: list[Version]
    sources: Sequence[Source] = ()
    linked: Sequence[LessonState] = ()  # the lessons of `sources` that are in force
    commits: tuple[str, str] = ("", "")  # of HEAD and of the default branch, as they were read

    def lessons(self) -> list[Lesson]:
        return [
            lesson for state in (*self.states.values(), *self.linked) for lesson in state.lessons()
        ]

    def is_stranded(self, version: Version) -> bool:
        """Decided here under another founding or with a key that was since removed.

        No other clone accepts such a version.
        """
        is_ours = digest_of("lesson", self.policy.id, version.sealed.document) == version.digest
        return not (is_ours and self.policy.accepts(version.sealed, None))

    def knows(self, digest: str, lesson_id: str) -> bool:
        """Whether this is a version of the lesson, present or past."""
        versions = self.states[lesson_id].versions if lesson_id in self.states else []
        return any(digest == version.digest or digest in version.supersedes for version in versions)


def states_of(
    settled: list[Version], unpublished: list[Version], tightenings: dict[str, Tightening]
) -> dict[str, LessonState]:
    """Unpublished versions apply but supersede nothing that is settled.

    So an abandoned branch weakens nothing.
    """
    heads = unsuperseded(settled, settled) + unsuperseded(unpublished, settled + unpublished)
    every = by_id(settled + unpublished)
    newest = by_id(heads)
    waiting = by_id(unpublished)
    settled_ids = {version.id for version in settled}
    applying = {id_: _applying(group, settled_ids) for id_, group in newest.items()}
    rules = {id_: (applying[id_] or group)[-1].rule for id_, group in newest.items()}
    names = names_for(rules, {id_ for id_, group in applying.items() if group})
    overruling = {digest for version in settled for digest in (version.digest, *version.supersedes)}
    states = {}
    for id_, versions in newest.items():
        in_force = applying[id_]
        states[id_] = LessonState(
            id=id_,
            name=names[id_],
            versions=every[id_],
            heads=versions,
            in_force=in_force,
            unpublished=[version for version in waiting.get(id_, []) if version in versions],
            tightening=_effective(tightenings.get(id_, {}), in_force, overruling),
        )
    return dict(sorted(states.items(), key=lambda item: (item[1].name, item[0])))


def _applying(versions: list[Version], settled_ids: set[str]) -> list[Version]:
    return [version for version in versions if applies(version, settled_ids)]


def _effective(stored: Tightening, in_force: list[Version], overruling: set[str]) -> Tightening:
    """Empty once a settled decision has ended it, or if it changes nothing."""
    tightening = stored.copy()
    if not tightening or tightening.pop("until", None) in overruling:
        return {}
    contents = (version.content for version in in_force)
    if any(tightened(content, tightening) != content for content in contents):
        return tightening
    return {}


def linked_states(source: Source, tightenings: dict[str, Tightening]) -> list[LessonState]:
    states = states_of(source.versions, [], tightenings).values()
    return [replace(state, source=source.link.name) for state in states if state.in_force]
