"""The lessons of the repositories that this one follows.

Their sealed files are copied into our history, so reading them needs no network. They count by
their own seals, under the founding that one of our owners pinned, and as with our own, no edit,
deletion or revert takes one back.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gitlessons.hosts.skill import is_skill
from gitlessons.model.lesson import LINKED, Document
from gitlessons.repo.history import files_written, shallow_boundary
from gitlessons.state import snapshot, store
from gitlessons.state.clone import Clone
from gitlessons.trust.policy import Link, Policy
from gitlessons.trust.seal import Sealed, from_stored
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.seen_versions import replayed
from gitlessons.trust.versions import Version, unsuperseded

FILE = "linked.json"


class Source(NamedTuple):
    link: Link
    policy: Policy = Policy()
    signed: tuple[Sealed, ...] = ()  # under the pinned founding, by whatever key

    @property
    def folder(self) -> str:
        return f"{LINKED}/{self.link.name}"

    @property
    def policy_path(self) -> str:
        return f"{self.folder}/policy.yaml"

    @property
    def versions(self) -> list[Version]:
        """The valid ones.

        Nothing here dates a version, so one by a removed key counts only if the removal lists it.
        """
        valid = (
            each
            for each in self.signed
            if self.policy.accepts(each, None) and not is_skill(each.document)
        )
        return list({sealed.digest: Version(sealed) for sealed in valid}.values())

    @property
    def heads(self) -> list[Version]:
        versions = self.versions
        return unsuperseded(versions, versions)

    def joined(self, policies: Iterable[Policy], signed: Iterable[Sealed]) -> "Source":
        best = self.policy
        for policy in policies:
            if policy.id == self.link.founding and (not best.entries or policy.outranks(best)):
                best = policy
        every = {(sealed.digest, sealed.signer): sealed for sealed in (*self.signed, *signed)}
        return Source(self.link, best, tuple(every.values()))

    def with_files(self, sealed_files: SealedFiles, files: Iterable[tuple[str, str]]) -> "Source":
        """`files` are paths with their blobs, oldest first."""
        own = [(path, blob) for path, blob in files if blob and path.startswith(f"{self.folder}/")]
        sealed = sealed_files.sealed((blob for _, blob in own), self.link.founding)
        signed = (sealed[blob] for _, blob in own)
        policies = (sealed_files.policy(blob) for path, blob in own if path == self.policy_path)
        return self.joined(policies, filter(None, signed))


def with_history(
    sources: Iterable[Source], sealed_files: SealedFiles, revisions: Sequence[str]
) -> list[Source]:
    sources = list(sources)
    if not sources:
        return []
    written = files_written(sealed_files.git, revisions, LINKED)
    files = [(entry.path, entry.new) for entry in written]
    return [source.with_files(sealed_files, files) for source in sources]


def followed(
    clone: Clone, sealed_files: SealedFiles, policy: Policy, tip: str, heads: list[str]
) -> list[Source]:
    """From the default branch, which ends at `tip` and is remembered, and from `heads`."""
    stored = store.read(clone, FILE) if policy.links else {}
    sources = [
        _caught_up(clone, sealed_files, link, stored.get(_key(link), {}), tip)
        for link in policy.links.values()
    ]
    if not heads:
        return sources
    revisions = [*heads, f"^{tip}"] if tip else heads
    return with_history(sources, sealed_files, revisions)


def _caught_up(
    clone: Clone, sealed_files: SealedFiles, link: Link, record: Document, tip: str
) -> Source:
    known = _recalled(link, record, sealed_files)
    last = record.get("tip", "")
    if tip in ("", last):
        return known
    unread = [tip, f"^{last}"] if last and sealed_files.git.commit(last) else [tip]
    (source,) = with_history([known], sealed_files, unread)
    with suppress(OSError):
        if source != known:
            snapshot.drop_all(clone)
        _remember(clone, source, "" if shallow_boundary(clone) else tip)
    return source


def _key(link: Link) -> str:
    return f"{link.name} {link.founding}"


def _recalled(link: Link, record: Document, sealed_files: SealedFiles) -> Source:
    entries = from_stored(record.get("policy", []))
    signed = from_stored(record.get("signed", []))
    sealed_files.verifier.learn([*entries, *signed])
    return Source(link, replayed(entries), tuple(signed))


def _remember(clone: Clone, source: Source, tip: str) -> None:
    record = {
        "policy": [entry._asdict() for entry in source.policy.entries],
        "signed": [sealed._asdict() for sealed in source.signed],
        "tip": tip,
    }
    with store.editing(clone, FILE) as data:
        data[_key(source.link)] = record
