"""Gathering sealed versions from the default branch, HEAD and this clone's own decisions.

The work tree and the index are never a source, so an unsigned edit, a deleted file or an old branch
changes nothing.
"""

from contextlib import ExitStack, suppress

from gitlessons.model.content import Tightening
from gitlessons.model.lesson import says_the_same
from gitlessons.repo import history
from gitlessons.repo.git import PROGRAM_SETTING, Git
from gitlessons.state import losses, snapshot, store
from gitlessons.state.clone import Clone
from gitlessons.state.erasure import erase_copies
from gitlessons.trust import links, local, seen_versions, validity
from gitlessons.trust.ledger import Ledger, LessonState, linked_states, states_of
from gitlessons.trust.policy import Policy
from gitlessons.trust.seal import Sealed, Verifier
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.seen_versions import SeenVersions, founding_among
from gitlessons.trust.versions import Version, unsuperseded


def gather(
    clone: Clone,
    head: str = "HEAD",
    base: str | None = None,
    sealed_files: SealedFiles | None = None,
    with_states: bool = True,
) -> Ledger:
    """The history of `base` counts beside that of `head`, as a pull request's target does.

    A caller that reads the same files passes its `sealed_files`. Without states, no lesson is
    validated or named, and the ledger says only which versions are valid.
    """
    sealed_files = sealed_files or SealedFiles(Git(clone.root), Verifier())
    with ExitStack() as stack:
        keep = clone.has_lessons()  # looking at a repository without lessons leaves no trace in it
        if keep:
            with suppress(OSError):  # reading works where .git is read-only
                stack.enter_context(store.locked(clone, seen_versions.FILE))
        stored = store.read(clone, seen_versions.FILE)
        with suppress(OSError):
            if keep and not stored and _should_have_seen_versions(clone):
                losses.note_missing(clone, seen_versions.FILE)
        heads = [head, base] if base else [head]
        gathering = _Gathering(clone, SeenVersions.from_document(stored), heads, sealed_files)
        ledger = gathering.ledger(with_states)
        with suppress(OSError):
            if keep or ledger.policy.entries:
                gathering.save(changed=gathering.seen.to_document() != stored)
        return ledger


def _should_have_seen_versions(clone: Clone) -> bool:
    """`install` writes that file, and the setting shows that it has run."""
    return not store.damaged(clone) and bool(Git(clone.root).setting(PROGRAM_SETTING, "--local"))


class _Gathering:
    def __init__(
        self, clone: Clone, seen: SeenVersions, heads: list[str], sealed_files: SealedFiles
    ) -> None:
        self.clone, self.seen, self.git = clone, seen, sealed_files.git
        self.heads = [commit for commit in map(self.git.commit, heads) if commit]
        self.by_founding = local.decided(clone)
        self.decided = [sealed for each in self.by_founding.values() for sealed in each]
        self.own_founding = local.own_founding(clone)
        self.obsolete: set[str] = set()  # local decisions that need keeping no longer
        self.met: list[Sealed] = []  # well signed in a HEAD's history, whether valid or not
        self.seen_before = set(seen.versions)
        self.sealed_files = sealed_files
        sealed_files.verifier.learn([*seen.policy.entries, *seen.signed, *self.decided])

    def ledger(self, with_states: bool) -> Ledger:
        candidates = history.default_candidates(self.git, self._founding_branch())
        default_ref, tip = history.default_branch(self.git, candidates)
        shallow = history.shallow_boundary(self.clone)
        if tip:
            self.seen.catch_up(self.sealed_files, tip, shallow)
        beyond = [f"^{tip}"] if tip else []
        policy = self._policy(beyond)
        published = {version.digest: version for version in self.seen.accepted(policy)}
        settled = self._on_heads(policy, beyond) | published
        if tip and not set(self.seen.erased_by) <= set(settled):
            # A deletion was abandoned: read the lesson again.
            self.seen.tip, self.seen.erased_by = "", []
            return self.ledger(with_states)
        unpublished = [Version(sealed) for sealed in self.decided if sealed.digest not in settled]
        repeated = _repeated(unpublished, list(settled.values()))
        erased = repeated | self._erase(list(settled.values()))
        self.obsolete = erased | set(published)
        left = [version for version in settled.values() if version.digest not in erased]
        unpublished = [version for version in unpublished if version.digest not in erased]
        tightenings = store.read(self.clone, local.TIGHTENED)
        states = {}
        if with_states:
            validity.recall(self.clone, left + unpublished)
            states = states_of(left, unpublished, tightenings)
        sources = links.followed(self.clone, self.sealed_files, policy, tip, self.heads)
        linked = _linked(sources, tightenings, settled)
        clone_notices = self._notices(policy, default_ref, bool(shallow))
        return Ledger(
            policy=policy,
            policy_is_published=self.seen.offered == policy.id and self.seen.policy.extends(policy),
            states=states,
            published=published,
            default_ref=default_ref,
            candidate_refs=candidates,
            notices=clone_notices + _lesson_notices([*states.values(), *linked]),
            lapsed=self._lapsed(policy, settled),
            sources=sources,
            linked=linked,
            commits=(self.heads[0] if self.heads else "", tip),
        )

    def _lapsed(self, policy: Policy, valid: dict[str, Version]) -> list[Version]:
        met = {sealed.digest: sealed for sealed in (*self.met, *self.seen.signed)}
        removed = policy.removed
        return [
            Version(sealed)
            for digest, sealed in met.items()
            if digest not in valid and sealed.signer in removed
        ]

    def save(self, changed: bool) -> None:
        arrived = (
            Version(sealed)
            for key, (sealed, _) in self.seen.versions.items()
            if key not in self.seen_before
        )
        for tombstone in (version for version in arrived if version.digest in self.seen.erased_by):
            erase_copies(self.clone, tombstone.id)
        if set(self.seen.versions) != self.seen_before:
            # They hold from now on, even if the refs move back.
            snapshot.drop_all(self.clone)
        if changed:
            store.write(self.clone, seen_versions.FILE, self.seen.to_document())
        if any(sealed.digest in self.obsolete for sealed in self.decided):
            local.forget(self.clone, self.obsolete)

    def _founding_branch(self) -> str:
        known = self.seen.policy if self.seen.policy.entries else self.own_founding
        if not known.entries and self.heads:
            known = self.sealed_files.policy_at(self.heads[0])
        return str(known.founding.get("branch", ""))

    def _policy(self, beyond: list[str]) -> Policy:
        """The default branch's chain, or an extension of it on HEAD.

        With no founding there, one is provisional.
        """
        on_head = self._policies_on(self.heads, beyond)
        base = self.seen.policy
        if not base.entries:
            # A pull request must not choose the founding that it is checked under, so its base
            # comes first.
            on_base = self._policies_on(self.heads[1:], [])
            base = founding_among([self.own_founding, *(on_base or on_head)])
        extensions = [policy for policy in on_head if policy.extends(base)]
        return max([base, *extensions], key=lambda policy: len(policy.entries))

    def _policies_on(self, tips: list[str], beyond: list[str]) -> list[Policy]:
        if not tips:
            return []
        return [policy for _, policy in self.sealed_files.policies([*tips, *beyond])]

    def _on_heads(self, policy: Policy, beyond: list[str]) -> dict[str, Version]:
        """All that HEAD has, and those of this clone's decisions that another work tree has."""
        found = self._valid(self.heads, policy, beyond)
        here = {sealed.digest for sealed in self.by_founding.get(policy.id, [])}
        on_heads = {sealed.digest for sealed in found}
        seen = {digest for digest, _ in self.seen.versions}
        if here - on_heads - seen:
            elsewhere = self._valid(history.worktree_heads(self.git), policy, beyond)
            found += [sealed for sealed in elsewhere if sealed.digest in here]
        return {sealed.digest: Version(sealed) for sealed in found}

    def _valid(self, tips: list[str], policy: Policy, beyond: list[str]) -> list[Sealed]:
        if not tips or not policy.entries:
            return []
        found = [sealed for _, sealed in self.sealed_files.versions([*tips, *beyond], policy.id)]
        self.met += found
        return [sealed for sealed in found if policy.accepts(sealed, self.seen.arrival(sealed))]

    def _erase(self, settled: list[Version]) -> set[str]:
        tombstones = [version for version in settled if version.status == "deleted"]
        self.seen.erased_by = sorted(version.digest for version in tombstones)
        every = [*settled, *map(Version, self.decided), *map(Version, self.seen.signed)]
        surviving = {version.digest for version in unsuperseded(every, tombstones)}
        erased = {version.digest for version in every} - surviving
        erased -= set(self.seen.erased_by)
        self.seen.versions = {
            key: entry for key, entry in self.seen.versions.items() if key[0] not in erased
        }
        return erased

    def _notices(self, policy: Policy, default_ref: str, shallow: bool) -> list[str]:
        notices = losses.notices(self.clone)
        if shallow:
            notices.append(
                "this clone is shallow, so lessons may be missing; "
                "fetch them with: git fetch --unshallow"
            )
        if not policy.entries:
            return notices
        founded_on = str(policy.founding.get("branch", ""))
        if problem := default_branch_problem(self.git, default_ref, founded_on):
            notices.append(problem)
        if self.seen.offered not in ("", policy.id, policy.founding.get("refounds")):
            notices.append(
                f"{history.short_ref(default_ref)} has another founding than this clone trusts, "
                "and its lessons are not in force here; "
                "once you know why, follow it with: git lessons trust accept"
            )
        if not policy.is_understood():
            notices.append("the policy has entries from a newer version; upgrade gitlessons")
        return notices


def default_branch_problem(git: Git, default_ref: str, founded_on: str) -> str:
    """Lessons that the team approves from now on would not reach this clone."""
    is_named = history.branch_of(default_ref) == founded_on or _is_branch_set(git)
    if lost := history.lost_default_branch(git, default_ref, is_named):
        remote = lost.split("/")[2]
        unset = "git config --unset lessons.defaultBranch; " if _is_branch_set(git) else ""
        return (
            f"the default branch {history.short_ref(lost)} was renamed or deleted, "
            "so new lessons do not reach this clone; "
            f"follow it with: {unset}git remote set-head {remote} --auto"
        )
    if not default_ref:
        return "no default branch was found; name it with: git config lessons.defaultBranch BRANCH"
    return ""


def _is_branch_set(git: Git) -> bool:
    return bool(git.setting("lessons.defaultBranch"))


def _linked(
    sources: list[links.Source], tightenings: dict[str, Tightening], settled: dict[str, Version]
) -> list[LessonState]:
    unshared = {id_: each for id_, each in tightenings.items() if each.get("until") not in settled}
    return [state for source in sources for state in linked_states(source, unshared)]


def _repeated(unpublished: list[Version], settled: list[Version]) -> set[str]:
    """Decisions made here that someone has since made again, as an approver does a stranded one."""
    heads = {(head.id, head.status): head for head in unsuperseded(settled, settled)}
    repeated: set[str] = set()
    for version in unpublished:
        head = heads.get((version.id, version.status))
        if head and says_the_same(version.content, head.content):
            repeated |= {version.digest, *version.supersedes}
    return repeated - {version.digest for version in settled}


def _lesson_notices(states: list[LessonState]) -> list[str]:
    return [
        f"lesson {state.name} is from a newer version and is only partly enforced; "
        "upgrade gitlessons"
        for state in states
        if not state.is_understood
    ]
