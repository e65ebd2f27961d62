"""The sealed files that a commit or pull request would leave, beside what its base established."""

from dataclasses import dataclass
from functools import cached_property

from gitlessons.model.lesson import LINKED, POLICY, Document
from gitlessons.repo import walks
from gitlessons.trust.links import Source, with_history
from gitlessons.trust.policy import Policy, entries_in
from gitlessons.trust.seal import Sealed
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.seen_versions import SeenVersions
from gitlessons.trust.versions import Version, unsuperseded


@dataclass
class ProposedTree:
    sealed_files: SealedFiles
    base: SeenVersions  # what the base's history holds
    # Every sealed path at the tip, with its blob; "" if it is not a regular file.
    files: dict[str, str]
    changed: dict[str, str]  # those that differ from the base, with the blob they had, if any
    published: dict[str, Version]  # valid on the default branch, which need not be the base
    revisions: list[str]  # the commits that lead up to the tip, for rev-list

    @cached_property
    def own_policy(self) -> Policy:
        return self.sealed_files.policy(self.files[POLICY]) if self.files.get(POLICY) else Policy()

    @cached_property
    def policy(self) -> Policy:
        """The tip's, if that validly extends the base's or the base has none."""
        return self.own_policy if self.own_policy.extends(self.base.policy) else self.base.policy

    def is_policy_whole(self) -> bool:
        valid = self.own_policy.entries
        if not valid:
            return False
        return len(valid) == len(entries_in(self.document(self.files.get(POLICY, ""))))

    def document(self, blob: str) -> Document:
        return self.sealed_files.documents([blob])[blob] if blob else {}

    def sealed(self, blob: str) -> Sealed | None:
        return self.sealed_files.sealed([blob], self.policy.id)[blob] if blob else None

    def valid(self, sealed: Sealed | None) -> Version | None:
        if sealed is None:
            return None
        published = self.published.get(sealed.digest)
        is_published = published is not None and published.sealed.signer == sealed.signer
        if is_published or self.policy.accepts(sealed, self.base.arrival(sealed)):
            return self._version(sealed)
        return None

    @cached_property
    def versions(self) -> dict[str, Version]:
        """The valid ones at the tip, by path."""
        blobs = {path: blob for path, blob in self.files.items() if blob and path != POLICY}
        sealed = self.sealed_files.sealed(blobs.values(), self.policy.id)
        found = ((path, self.valid(sealed[blob])) for path, blob in blobs.items())
        return {path: version for path, version in found if version}

    @cached_property
    def base_versions(self) -> list[Version]:
        return [self._version(version.sealed) for version in self.base.accepted()]

    def _version(self, sealed: Sealed) -> Version:
        """One for each file that was read, so that none is validated twice."""
        if sealed.digest not in self._met or self._met[sealed.digest].sealed is not sealed:
            self._met[sealed.digest] = Version(sealed)
        return self._met[sealed.digest]

    @cached_property
    def _met(self) -> dict[str, Version]:
        """It starts with those that the ledger has validated itself, and not by its cache."""
        return {digest: each for digest, each in self.published.items() if not each.is_known_valid}

    @cached_property
    def _signed_on_the_way(self) -> list[Sealed]:
        if self.revisions == [self.base.tip]:  # the default branch as a whole, read already
            return self.base.signed
        return [sealed for _, sealed in self.sealed_files.versions(self.revisions, self.policy.id)]

    @cached_property
    def policies_written(self) -> list[Policy]:
        return [policy for _, policy in self.sealed_files.policies(self.revisions)]

    @cached_property
    def written(self) -> list[Version]:
        """The valid versions in those commits, whether or not the tip still has them."""
        return [version for version in map(self.valid, self._signed_on_the_way) if version]

    @cached_property
    def touches_links(self) -> bool:
        walked = walks.touches(self.sealed_files.git, self.revisions, LINKED)
        return walked or self.policy.links != self.base.policy.links

    @cached_property
    def sources(self) -> tuple[list[Source], list[Source]]:
        """The linked repositories as the base has them, and as it would with these commits."""
        bases = [name[1:] for name in self.revisions if name.startswith("^")]
        before = self._linked_by(self.base.policy, bases) if bases else []
        every = [name.removeprefix("^") for name in self.revisions]
        return before, self._linked_by(self.policy, every)

    def _linked_by(self, policy: Policy, revisions: list[str]) -> list[Source]:
        return with_history(map(Source, policy.links.values()), self.sealed_files, revisions)

    @cached_property
    def lapsed(self) -> list[Version]:
        """Versions by a removed key that nothing supersedes.

        They are not valid, but a rebase or fast-forward merge could put them before the removal in
        the default branch's history, and then they would be.
        """
        removed = self.policy.removed
        lapsed = {
            sealed.digest: Version(sealed)
            for sealed in self._signed_on_the_way
            if sealed.signer in removed and not self.valid(sealed)
        }
        return unsuperseded(lapsed.values(), self.versions.values())
