"""Verifying that the sealed files change only by an approver's decision."""

from collections.abc import Iterable, Iterator

from gitlessons.decisions.skill_copies import copies_at_home, copies_under, drifted
from gitlessons.model.errors import CannotCheckError
from gitlessons.model.findings import Problem
from gitlessons.model.lesson import FOLDER, LINKED, POLICY, is_sealed_path
from gitlessons.model.names import id_in
from gitlessons.repo import history
from gitlessons.repo.blobs import files_at
from gitlessons.repo.diffs import INDEX, changes
from gitlessons.repo.git import Git
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.trust import seen_versions
from gitlessons.trust.gather import gather
from gitlessons.trust.ledger import Ledger
from gitlessons.trust.links import Source
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.seal import StrictVerifier
from gitlessons.trust.sealed_files import SealedFiles, is_yaml
from gitlessons.trust.seen_versions import SeenVersions
from gitlessons.trust.versions import Version, applies, by_id, superseded, unsuperseded
from gitlessons.verify.conflicts import contradictions
from gitlessons.verify.links import link_problems
from gitlessons.verify.policy import SYNC_HINT, lost_entries, policy_problems
from gitlessons.verify.skills import skill_problems

FORK_HINT = "In a fork with lessons of its own, set: git config lessons.defaultBranch origin/BRANCH"


def verify(clone: Clone, base: str | None) -> list[Problem]:
    """HEAD as a pull request into `base` or, without one, as a whole."""
    has_skill_files = not base and bool(copies_under(clone.root) or copies_at_home())
    ledger, tree = pull_request(clone, base, with_states=has_skill_files)
    problems = [
        *policy_problems(tree),
        *_file_problems(tree),
        *_lost(tree, tree.written),
        *_half_replacements(tree),
    ]
    problems += [*skill_problems(tree, "HEAD"), *contradictions(tree, is_whole=not base)]
    if not base or tree.touches_links:
        problems += link_problems(tree.sealed_files, *tree.sources, "HEAD")
    if base:
        problems += [*_diverged_from_base(tree), *_lapsed(tree), *lost_entries(tree)]
    else:
        known = {problem.path for problem in problems}
        problems += [problem for problem in drifted(clone, ledger) if problem.path not in known]
    if tree.policy.id not in (ledger.policy.id, ""):
        hint = f"once you know why, follow it with: git lessons trust accept. {FORK_HINT}"
        message = "The lessons here have another founding than this clone trusts."
        problems.append(Problem("founding", message, hint, POLICY))
    return list(dict.fromkeys(problems))


def pull_request(
    clone: Clone, base: str | None, with_states: bool = False
) -> tuple[Ledger, ProposedTree]:
    """The tree is HEAD's. The base is read, and every seal checked, afresh, as it is in CI."""
    git = Git(clone.root)
    sealed_files = SealedFiles(git, StrictVerifier())
    ledger = gather(clone, sealed_files=sealed_files, with_states=with_states)
    if history.shallow_boundary(clone):
        hint = (
            "fetch it with: git fetch --unshallow (in GitHub Actions, "
            "check out with fetch-depth: 0)"
        )
        raise CannotCheckError("this clone is shallow, and verifying needs the whole history", hint)
    head, default_tip = ledger.commits
    head = head or history.require_commit(git, "HEAD")  # which says that there is none
    target = history.require_commit(git, base) if base else default_tip or head
    trusted = SeenVersions()
    trusted.catch_up(sealed_files, target, "")
    starts = history.merge_bases(git, target, head) if base else []
    revisions = [head, f"^{target}"] if base else [head]
    return ledger, _tree(sealed_files, ledger, trusted, starts, head, revisions)


def verify_staged(clone: Clone, parents: list[str]) -> list[Problem]:
    ledger, seen = gather(clone), _remembered(clone)
    seen.policy = ledger.policy
    tree = _tree(SealedFiles(Git(clone.root), seen.verifier()), ledger, seen, parents, INDEX, [])
    if not ledger.policy.entries:
        return []
    # A link that this very commit brings, as a merge may, is known only to the staged policy.
    known = {source.link: source for source in ledger.sources}
    sources = [known.get(link, Source(link)) for link in tree.policy.links.values()]
    problems = [*policy_problems(tree), *_file_problems(tree), *_lost(tree, [])]
    problems += skill_problems(tree, INDEX)
    if changes(tree.sealed_files.git, parents, INDEX, LINKED):
        problems += link_problems(tree.sealed_files, sources, sources, INDEX)
    return problems


def _remembered(clone: Clone) -> SeenVersions:
    return SeenVersions.from_document(store.read(clone, seen_versions.FILE))


def _tree(
    sealed_files: SealedFiles,
    ledger: Ledger,
    base: SeenVersions,
    starts: list[str],
    tip: str,
    revisions: list[str],
) -> ProposedTree:
    found = files_at(sealed_files.git, tip, FOLDER)
    files = {path: blob for path, blob in found.items() if _is_ours(path)}
    changed = dict.fromkeys(files, "")
    if starts:
        differing = changes(sealed_files.git, starts, tip, FOLDER)
        changed = {change.path: change.old[0] for change in differing if _is_ours(change.path)}
    return ProposedTree(sealed_files, base, files, changed, ledger.published, revisions)


def _is_ours(path: str) -> bool:
    return is_sealed_path(path) and not path.startswith(f"{LINKED}/")


def _file_problems(tree: ProposedTree) -> Iterator[Problem]:
    by_tip = superseded(tree.versions.values())
    by_either = by_tip | superseded(tree.base_versions)
    for path in sorted(tree.changed.keys() & tree.files.keys() - {POLICY}):
        version = tree.versions.get(path)
        if version is None:
            yield _unsigned(tree, path)
        elif (version.id, version.digest) in (by_either if tree.changed[path] else by_tip):
            yield Problem(
                "outdated", f"This is an outdated version of {_named(version)}.", SYNC_HINT, path
            )


def _unsigned(tree: ProposedTree, path: str) -> Problem:
    hint = (
        f"an approver signs it with: git lessons approve {id_in(path)}; "
        f"or {SYNC_HINT}. Drafts go in {FOLDER}/proposed/"
    )
    if not is_yaml(path):
        hint = f"move it out of {FOLDER}/, where only README.md and proposed/ need no signature"
    message = "This file was changed without an approver's signature, so it is not in force."
    if sealed := tree.sealed(tree.files[path]):
        by = sealed.document["decisions"][-1].get("by")
        message = f"This lesson is signed by {by} with a key that may not approve lessons."
    return Problem("unsigned", message, hint, path)


def _lost(tree: ProposedTree, written: Iterable[Version]) -> Iterator[Problem]:
    """Versions that the tip neither has nor supersedes, though merging it puts them in force."""
    old_blobs = [blob for path, blob in tree.changed.items() if path != POLICY]
    tree.sealed_files.sealed(filter(None, old_blobs), tree.policy.id)  # all in one read
    replaced = list(filter(None, (tree.valid(tree.sealed(blob)) for blob in old_blobs)))
    present = {version.digest for version in tree.versions.values()}
    unsigned = {
        id_in(path) for path in tree.changed.keys() & tree.files.keys() - tree.versions.keys()
    }
    every = list({version.digest: version for version in (*replaced, *written)}.values())
    paths = {version.id: path for path, version in reversed(tree.versions.items())}
    for version in unsuperseded(every, [*every, *tree.versions.values()]):
        path = paths.get(version.id, FOLDER)
        rival = tree.versions.get(path)
        both_end_it = rival and _both_end_it(version, rival)
        if version.digest in present or version.id in unsigned or both_end_it:
            continue
        if rival and rival.digest not in version.supersedes:
            yield _diverged(version, path)
        else:
            message = (
                f"The signed decision to {version.decisions[-1].get('action')} "
                f"{_named(version)} is missing."
            )
            hint = (
                "removing or reverting a file undoes nothing: "
                f"{SYNC_HINT}, then use git lessons rollback or retire"
            )
            yield Problem("missing", message, hint, path)


def _diverged_from_base(tree: ProposedTree) -> Iterator[Problem]:
    heads = unsuperseded(tree.base_versions, [*tree.base_versions, *tree.versions.values()])
    heads_of = by_id(heads)
    on_base = {version.digest for version in tree.base_versions}
    for path in sorted(tree.changed.keys() & tree.versions.keys()):
        version = tree.versions[path]
        others = [head for head in heads_of.get(version.id, []) if head.digest != version.digest]
        others = [other for other in others if not _both_end_it(other, version)]
        if others and version.digest not in on_base:
            yield _diverged(version, path)


def _both_end_it(first: Version, second: Version) -> bool:
    """Two people retired one lesson: there is nothing to settle."""
    return {first.status, second.status} <= {"retired", "rejected"}


def _lapsed(tree: ProposedTree) -> Iterator[Problem]:
    for version in tree.lapsed:
        decision = version.decisions[-1]
        message = (
            f"A commit of this branch holds a decision to {decision.get('action')} "
            f"{_named(version)} by {decision.get('by')}, whose key has been removed. "
            "Merging that commit could bring it into force."
        )
        hint = (
            "rebase the branch without it, "
            f"or have an approver decide on lesson {version.id} here, which voids it"
        )
        yield Problem("lapsed", message, hint, FOLDER)


def _diverged(version: Version, path: str) -> Problem:
    message = (
        f"Two branches each changed {_named(version)}, and neither version replaces the other."
    )
    hint = (
        f"with both branches merged, an approver settles it with: git lessons approve {version.id}"
    )
    return Problem("diverged", message, hint, path)


def _half_replacements(tree: ProposedTree) -> Iterator[Problem]:
    ids = {version.id for version in tree.versions.values()}
    # One that was replaced and then approved again is no half of anything.
    unreplaced = [version for version in tree.versions.values() if not _was_ever_replaced(version)]
    active = {version.id for version in unreplaced if version.status == "active"}
    hint = (
        "bring in the other file of that decision, "
        "or have an approver retire one of the two lessons"
    )
    for path in sorted(tree.changed.keys() & tree.versions.keys()):
        version = tree.versions[path]
        replaces = version.content.get("replaces", []) if version.may_have("replaces") else []
        if version.status == "replaced" and applies(version, ids):
            message = f"The lesson that replaces {_named(version)} is missing."
            yield Problem("replacement", message, hint, path)
        elif version.status == "active" and active & set(replaces):
            message = f"A lesson that {_named(version)} replaces is still active."
            yield Problem("replacement", message, hint, path)


def _was_ever_replaced(version: Version) -> bool:
    return any(decision.get("action") == "replace" for decision in version.decisions)


def _named(version: Version) -> str:
    rule = version.content["rule"]
    return f'the lesson "{rule}"' if rule else f"lesson {version.id}"
