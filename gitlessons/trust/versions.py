"""Versions of a lesson, and which of them are in force."""

import re
from collections.abc import Iterable
from functools import cached_property

from gitlessons.files.schema import understood
from gitlessons.model.content import Content, Decision
from gitlessons.model.lesson import Document
from gitlessons.trust.seal import Sealed, Verifier

_ENDED = ("retired", "rejected", "deleted")


class Version:
    def __init__(self, sealed: Sealed) -> None:
        self.sealed = sealed
        self.digest = sealed.digest
        self.id: str = sealed.document["id"]
        self.status: str = sealed.document["status"]
        self.decisions: list[Decision] = sealed.document["decisions"]
        self.supersedes: set[str] = {decision["digest"] for decision in self.decisions[:-1]}
        self.is_known_valid = False

    @cached_property
    def _understood(self) -> tuple[Content, bool]:
        return understood(self.sealed.document, self.is_known_valid)

    @property
    def content(self) -> Content:
        return self._understood[0]

    @property
    def is_understood(self) -> bool:
        return self.is_known_valid or self._understood[1]

    @property
    def rule(self) -> str:
        """That of `content`. Every lesson is named by it, and most commands need no more."""
        fields = self.sealed.document if self.is_known_valid else self.content
        return str(fields.get("rule", ""))

    def may_have(self, field: str) -> bool:
        """False if `content` surely lacks it, or has it empty. Making that takes far longer."""
        return bool(self.sealed.document.get(field))

    @property
    def overruled(self) -> set[str]:
        """The lessons that a person chose to keep beside this one, against the comparison."""
        return {
            id_
            for decision in self.content.get("decisions", [])
            for id_ in decision.get("overruled", [])
        }

    @property
    def order(self) -> tuple[int, str, str]:
        """A successor always has more decisions. Times only break ties, since clocks differ."""
        return len(self.decisions), str(self.decisions[-1].get("at")), self.digest


def has_envelope(document: Document) -> bool:
    """The part of a lesson that every format keeps."""
    decisions = document.get("decisions")
    return (
        all(isinstance(document.get(key), str) for key in ("format", "id", "status", "seal"))
        and re.fullmatch(r"[a-z][a-z0-9]{3,31}", document["id"]) is not None
        and isinstance(decisions, list)
        and bool(decisions)
        and all(isinstance(decision, dict) for decision in decisions)
        and all(isinstance(decision.get("digest"), str) for decision in decisions[:-1])
    )


def sealed_version(document: Document, repository: str, verifier: Verifier) -> Sealed | None:
    return verifier.verify("lesson", repository, document) if has_envelope(document) else None


def superseded(by: Iterable[Version]) -> set[tuple[str, str]]:
    """The id and digest of each version that one of these supersedes."""
    return {(version.id, digest) for version in by for digest in version.supersedes}


def unsuperseded(versions: Iterable[Version], by: Iterable[Version]) -> list[Version]:
    old = superseded(by)
    return [version for version in versions if (version.id, version.digest) not in old]


def by_id(versions: list[Version]) -> dict[str, list[Version]]:
    """Each lesson's, oldest first."""
    grouped: dict[str, list[Version]] = {}
    for version in sorted(versions, key=lambda version: version.order):
        grouped.setdefault(version.id, []).append(version)
    return grouped


def parents_of(version: Version, known: Iterable[Version]) -> list[Version]:
    """Its nearest ancestors among `known`. One that settles a divergence has several."""
    ancestors = [each for each in known if each.digest in version.supersedes]
    return unsuperseded(ancestors, ancestors)


def applies(version: Version, known_ids: set[str]) -> bool:
    """A status from a later format applies: not knowing it must not switch the lesson off."""
    if version.status == "replaced":
        successor = str(version.sealed.document.get("replaced_by"))
        return successor == version.id or successor not in known_ids
    return version.status not in _ENDED
