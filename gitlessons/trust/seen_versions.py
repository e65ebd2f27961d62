"""What this clone has seen on the default branch.

It is kept, so that a revert or a force-push takes nothing back.
"""

from dataclasses import dataclass, field

from gitlessons.model.lesson import FOLDER, Document
from gitlessons.repo import walks
from gitlessons.trust.policy import Policy
from gitlessons.trust.seal import Sealed, Verifier, from_stored
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.versions import Version

FILE = "seen.json"


@dataclass
class SeenVersions:
    policy: Policy = field(default_factory=Policy)  # its founding is the clone's pin
    # By digest and signer, since anyone can sign the same content again. The number is `arrived` in
    # Policy.accepts.
    versions: dict[tuple[str, str], tuple[Sealed, int]] = field(default_factory=dict)
    tip: str = ""  # history up to here has been read
    shallow: str = ""
    offered: str = ""  # the founding at the tip, which need not be ours
    # Tombstones whose lessons' versions were dropped from here.
    erased_by: list[str] = field(default_factory=list)

    @property
    def signed(self) -> list[Sealed]:
        """Every version, whether valid or not."""
        return [sealed for sealed, _ in self.versions.values()]

    @classmethod
    def from_document(cls, data: Document) -> "SeenVersions":
        if not data:
            return cls()
        versions = [(Sealed(**entry["version"]), entry["arrived"]) for entry in data["versions"]]
        by_key = {(sealed.digest, sealed.signer): (sealed, arrived) for sealed, arrived in versions}
        policy = replayed(from_stored(data["policy"]))
        return cls(policy, by_key, data["tip"], data["shallow"], data["offered"], data["erased_by"])

    def to_document(self) -> Document:
        return {
            "policy": [entry._asdict() for entry in self.policy.entries],
            "versions": [
                {"version": sealed._asdict(), "arrived": arrived}
                for sealed, arrived in self.versions.values()
            ],
            "tip": self.tip,
            "shallow": self.shallow,
            "offered": self.offered,
            "erased_by": list(self.erased_by),
        }

    def catch_up(self, sealed_files: SealedFiles, tip: str, shallow: str) -> None:
        if (tip, shallow) == (self.tip, self.shallow):
            return
        can_resume = self.tip and shallow == self.shallow and sealed_files.git.commit(self.tip)
        if can_resume and not walks.touches(sealed_files.git, [f"{self.tip}...{tip}"], FOLDER):
            self.tip = tip
            return
        read = [f"^{self.tip}"] if can_resume else []
        policies = sealed_files.policies([tip, *read], first_parent=True)
        policies.append((tip, sealed_files.policy_at(tip)))
        if not self.policy.entries:
            self.policy = founding_among([policy for _, policy in policies])
            read = []
        if self.policy.entries:
            self._follow(sealed_files, policies, tip, read)
        self.tip, self.shallow, self.offered = tip, shallow, policies[-1][1].id

    def _follow(
        self,
        sealed_files: SealedFiles,
        policies: list[tuple[str, Policy]],
        tip: str,
        read: list[str],
    ) -> None:
        """Step from one change of policy to the next.

        That way each version is dated by the chain it arrived under.
        """
        # A history that lacks entries we remember must not be allowed to date anything before them.
        from_start = not read and any(policy.extends(self.policy) for _, policy in policies)
        current = founding_among([self.policy]) if from_start else self.policy
        stretches = []
        for commit, policy in policies:
            if policy.outranks(current):
                if parent := sealed_files.git.commit(f"{commit}^"):
                    stretches.append(([parent, *read], current))
                    read = [*read, f"^{parent}"]
                current = policy
        stretches.append(([tip, *read], current))
        sealed_files.read_ahead([revisions for revisions, _ in stretches], current.id)
        for revisions, policy in stretches:
            self._collect(sealed_files, revisions, policy)
        if current.outranks(self.policy):
            self.policy = current

    def _collect(self, sealed_files: SealedFiles, revisions: list[str], policy: Policy) -> None:
        for _, sealed in sealed_files.versions(revisions, policy.id):
            earlier = self.arrival(sealed) or len(policy.entries)
            arrived = min(earlier, len(policy.entries))
            self.versions[sealed.digest, sealed.signer] = (sealed, arrived)

    def accepted(self, policy: Policy | None = None) -> list[Version]:
        """The versions that are valid under `policy`, by default the one seen with them."""
        policy = policy or self.policy
        valid = (
            sealed for sealed, arrived in self.versions.values() if policy.accepts(sealed, arrived)
        )
        return list({sealed.digest: Version(sealed) for sealed in valid}.values())

    def verifier(self) -> Verifier:
        return Verifier([*self.policy.entries, *self.signed])

    def arrival(self, sealed: Sealed) -> int | None:
        _, arrived = self.versions.get((sealed.digest, sealed.signer), (None, None))
        return arrived


def replayed(entries: list[Sealed]) -> Policy:
    """A chain whose signatures have been checked already."""
    policy = Policy()
    for entry in entries:
        policy = policy.with_entry(entry) or policy
    return policy


def founding_among(policies: list[Policy]) -> Policy:
    """The founding of the latest that has the first one or a refounding.

    So a second `init` displaces nothing, and neither does a refounding that was taken out again.
    """
    founded = [policy for policy in policies if policy.entries]
    eligible = [
        policy for policy in founded if policy.id == founded[0].id or "refounds" in policy.founding
    ]
    return replayed([eligible[-1].entries[0]] if eligible else [])
