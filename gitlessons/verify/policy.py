"""Verifying that the list of approvers changes only by an owner's decision."""

from collections.abc import Iterator

from gitlessons.model.findings import Problem
from gitlessons.model.lesson import POLICY
from gitlessons.trust.policy import Policy
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.seal import Sealed

_MEANING = ("action", "email", "key", "role", "name", "founding")
SYNC_HINT = "put the signed files back with: git lessons sync"


def policy_problems(tree: ProposedTree) -> Iterator[Problem]:
    if POLICY not in tree.changed and (POLICY in tree.files or not tree.base.policy.entries):
        return
    own, base = tree.own_policy, tree.base.policy
    earlier_blob = tree.changed.get(POLICY)
    earlier = tree.sealed_files.policy(earlier_blob) if earlier_blob else Policy()
    if POLICY not in tree.files:
        if POLICY in tree.changed:
            yield Problem(
                "policy", "The list of who may approve lessons was removed.", SYNC_HINT, POLICY
            )
    elif not tree.is_policy_whole():
        message = (
            f"Entry {len(own.entries) + 1} in the list of who "
            "may approve lessons is not signed by an owner."
        )
        hint = f"{SYNC_HINT}; an owner changes it with: git lessons approvers"
        yield Problem("policy", message, hint, POLICY)
    elif base.entries and own.id != base.id:
        message = "The list of who may approve lessons was replaced by a new one."
        hint = (
            f"{SYNC_HINT}. If this is a deliberate refounding, "
            "an administrator has to merge it past this check"
        )
        yield Problem("founding", message, hint, POLICY)
    elif not own.extends(base) and (earlier.entries or not base.extends(own)):
        message = "The list of who may approve lessons lacks entries that the base has."
        hint = f"merge the base branch, {SYNC_HINT}, and make the change again"
        yield Problem("policy", message, hint, POLICY)


def lost_entries(tree: ProposedTree) -> Iterator[Problem]:
    """Chains that the branch wrote and its tip lacks. A rebase merge would publish them."""
    for policy in tree.policies_written:
        would_found = "refounds" in policy.founding or not tree.base.policy.entries
        if policy.id == tree.policy.id:
            yield from _dropped(tree, policy)
        elif policy.id != tree.own_policy.id and would_found:
            message = (
                "A commit of this branch founds the lessons anew, "
                f"with {policy.founding['email']} as their owner."
            )
            yield Problem("founding", message, "rebase the branch without that commit", POLICY)


def _dropped(tree: ProposedTree, policy: Policy) -> Iterator[Problem]:
    """Where the base has moved on, an entry cannot be kept as it is, and making it again counts."""

    def meaning(entry: Sealed) -> list[object]:
        if policy.extends(tree.base.policy):
            return [entry.digest]
        return [entry.document.get(key) for key in _MEANING]

    kept = list(map(meaning, tree.policy.entries))
    for entry in (entry.document for entry in policy.entries if meaning(entry) not in kept):
        what = entry.get("name") or f"approver {entry.get('email')}"
        message = f"The signed decision to {entry.get('action')} {what} is missing."
        hint = f"{SYNC_HINT}, or make the change again with: git lessons approvers"
        yield Problem("missing", message, hint, POLICY)
