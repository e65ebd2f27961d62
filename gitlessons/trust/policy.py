"""Who may decide: a chain of entries, each signed by an owner as of the entry before."""

import re
from typing import NamedTuple, TypedDict

from gitlessons.model.lesson import FORMAT, Document
from gitlessons.trust.keys import fingerprint
from gitlessons.trust.seal import Sealed, Verifier

_ACTIONS = ("found", "add", "remove", "link", "unlink")
LINK_NAME = r"[a-z0-9][a-z0-9-]{0,39}"


class Approver(NamedTuple):
    email: str
    key: str
    role: str


class PolicyChange(TypedDict, total=False):
    """An entry of the policy, before it is signed."""

    action: str
    email: str  # this and the next three are about an approver
    key: str
    role: str
    keeps: list[str]
    name: str  # and the rest about a link
    url: str
    branch: str
    founding: str


class Link(NamedTuple):
    name: str
    url: str
    branch: str
    founding: str

    def as_change(self) -> PolicyChange:
        name, url, branch, founding = self
        return PolicyChange(action="link", name=name, url=url, branch=branch, founding=founding)


class Policy(NamedTuple):
    entries: tuple[Sealed, ...] = ()
    rosters: tuple[dict[str, Approver], ...] = ()  # the approvers after each entry, by fingerprint
    # The fingerprint and digest of each version that a removal lists.
    kept: frozenset[tuple[str, str]] = frozenset()

    @property
    def approvers(self) -> dict[str, Approver]:
        return self.rosters[-1] if self.rosters else {}

    @property
    def removed(self) -> set[str]:
        return {signer for roster in self.rosters for signer in roster} - set(self.approvers)

    @property
    def id(self) -> str:
        return self.entries[0].digest if self.entries else ""

    @property
    def founding(self) -> Document:
        return self.entries[0].document if self.entries else {}

    @property
    def links(self) -> dict[str, Link]:
        """The repositories whose lessons this one follows, by name."""
        latest = {
            str(entry.document.get("name")): entry.document
            for entry in self.entries
            if entry.document["action"] in ("link", "unlink")
        }
        links = {}
        for name, entry in latest.items():
            if entry["action"] == "link" and re.fullmatch(LINK_NAME, name):
                links[entry["name"]] = Link(*(str(entry.get(field)) for field in Link._fields))
        return links

    def is_understood(self) -> bool:
        return all(entry.document.get("action") in _ACTIONS for entry in self.entries)

    def has_owner(self) -> bool:
        return any(approver.role == "owner" for approver in self.approvers.values())

    def extends(self, other: "Policy") -> bool:
        """True for an equal chain too."""
        start = self.entries[: len(other.entries)]
        return [entry.digest for entry in start] == [entry.digest for entry in other.entries]

    def outranks(self, other: "Policy") -> bool:
        """The longer chain wins, unless it forks off before a removal.

        A removed owner could write such a fork.
        """
        keeps_removals = self.extends(other) or other.removed <= self.removed
        return self.id == other.id and len(self.entries) > len(other.entries) and keeps_removals

    def accepts(self, version: Sealed, arrived: int | None) -> bool:
        """Whether the version's signer had the right to decide.

        `arrived` is how long the default branch's chain was when the version reached that branch,
        if it has. That moment decides for good: a later removal takes nothing back, and a later
        addition revives nothing.
        """
        roster = self.rosters[:arrived][-1] if self.rosters else {}
        signer = roster.get(version.signer)
        by = version.document["decisions"][-1].get("by")
        if signer is not None and signer.email == by:
            return True
        return (version.signer, version.digest) in self.kept

    def with_entry(self, entry: Sealed) -> "Policy | None":
        """None if the entry may not come next."""
        try:
            after = self.applied(entry.document)
        except (KeyError, ValueError, TypeError, AttributeError):
            return None
        signer = (self if self.entries else after).approvers.get(entry.signer)
        previous = self.entries[-1].digest if self.entries else None
        follows = entry.document.get("prev") == previous
        by = entry.document.get("by")
        by_owner = signer is not None and signer.email == by and signer.role == "owner"
        if follows and by_owner and after.has_owner():
            return after._replace(entries=(*self.entries, entry))
        return None

    def applied(self, entry: Document) -> "Policy":
        """The approvers as they would be after `entry`, whoever signs it."""
        if entry["action"] == ("add" if self.entries else "found"):
            return self._added(Approver(str(entry["email"]), entry["key"], str(entry["role"])))
        if entry["action"] == "remove":
            return self._removed(
                entry["email"], entry.get("key"), frozenset(entry.get("keeps", []))
            )
        # From a later format: it still has to be signed by an owner.
        return self._then(self.approvers)

    def _added(self, new: Approver) -> "Policy":
        signer = fingerprint(new.key)
        if self.approvers.get(signer, new).email != new.email:
            raise ValueError("one key cannot stand for two people")
        approvers = dict(self.approvers)
        # A role belongs to the person, so it reaches their other keys too.
        for own_key in self.keys_of(new.email):
            approvers[own_key] = approvers[own_key]._replace(role=new.role)
        return self._then(approvers | {signer: new})

    def _removed(self, email: str, key: str | None, keeps: frozenset[str]) -> "Policy":
        gone = self.keys_of(email)
        if key:
            gone &= {fingerprint(key)}
        left = {
            signer: approver for signer, approver in self.approvers.items() if signer not in gone
        }
        listed = {(signer, digest) for signer in gone for digest in keeps}
        return self._then(left)._replace(kept=self.kept | listed)

    def _then(self, approvers: dict[str, Approver]) -> "Policy":
        return self._replace(rosters=(*self.rosters, approvers))

    def keys_of(self, email: str) -> set[str]:
        return {signer for signer, approver in self.approvers.items() if approver.email == email}

    def to_document(self) -> Document:
        return {"format": FORMAT, "entries": [entry.document for entry in self.entries]}


def entries_in(document: Document) -> list[Document]:
    entries = document.get("entries")
    if not isinstance(entries, list):
        return []
    return [_mapping_or_empty(entry) for entry in entries]


def _mapping_or_empty(entry: object) -> Document:
    return entry if isinstance(entry, dict) else {}


def valid_chain(document: Document, verifier: Verifier) -> Policy:
    """The entries of a policy file up to the first that is not valid."""
    policy = Policy()
    for entry in entries_in(document):
        sealed = verifier.verify("policy", policy.id, entry)
        longer = policy.with_entry(sealed) if sealed else None
        if longer is None:
            break
        policy = longer
    return policy
