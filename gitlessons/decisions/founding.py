"""Founding a repository's lessons, and founding them anew."""

import os
import secrets
from collections import defaultdict
from collections.abc import Iterable

from gitlessons.comparing.direction import direction
from gitlessons.decisions.approvers import extended
from gitlessons.decisions.commit import Outcome, Record, Target, commit
from gitlessons.decisions.sealing import files_for, next_version
from gitlessons.decisions.signer import Signer, git_email
from gitlessons.decisions.steps import Step, now, require_understood
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.files.resources import resource
from gitlessons.files.writer import write_yaml
from gitlessons.hosts.skill import scope_of
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import FORMAT, POLICY, README, substance
from gitlessons.repo import clones, history
from gitlessons.repo.git import Git
from gitlessons.state import personal, snapshot
from gitlessons.state.clone import rooted_at
from gitlessons.trust import local
from gitlessons.trust.ledger import LessonState, states_of
from gitlessons.trust.policy import Policy
from gitlessons.trust.seal import Sealed, Verifier
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.seen_versions import SeenVersions, founding_among, replayed


def found(
    workspace: Workspace, target: Target, signer: Signer, more_files: dict[str, bytes]
) -> Outcome:
    """Where a founding is known already, this replaces it and seals every lesson again."""
    steps = carried_over(workspace)
    founding = _founding_entry(workspace, signer)
    documents = [next_version(step, signer.email, []) for step in steps]
    versions = signer.seal("lesson", founding.digest, documents) if steps else []
    files: dict[str, bytes | None] = {
        **files_for(workspace, versions, target),
        README: resource("templates/README.md").encode(),
        POLICY: write_yaml(_with_links(founding, workspace, signer).to_document()),
        **more_files,
    }
    action = "refound" if workspace.ledger.policy.entries else "found"
    subject = "Set up git lessons" if action == "found" else "Refound git lessons"
    record = Record(
        subject, [f"Lesson-Action: {action}"], files, founding.digest, versions, founding
    )
    return commit(workspace, target, record, signer)


def _with_links(founding: Sealed, workspace: Workspace, signer: Signer) -> Policy:
    policy = replayed([founding])
    for link in workspace.ledger.policy.links.values():
        policy = extended(policy, link.as_change(), signer)
    return policy


def start_personal() -> None:
    """The repository for the person's own lessons, with the commit that a founding builds on."""
    os.makedirs(personal.folder(), mode=0o700, exist_ok=True)
    git = Git(personal.folder())
    git_email(git)
    if not rooted_at(personal.folder()):
        clones.create(git)
    if not git.commit("HEAD"):
        clones.make_first_commit(git, "Start personal lessons")


def carried_over(workspace: Workspace) -> list[Step]:
    """Only what is validly sealed: a refounding must not sign a hand edit unseen."""
    steps = []
    for item in workspace.items:
        if item.state and not item.source and scope_of(item.content) != "private":
            steps.append(_refounding(item, item.state))
    require_understood(steps)
    return steps


def _refounding(item: Item, state: LessonState) -> Step:
    was_replaced = state.current.status == "replaced" and not state.in_force
    status = "retired" if was_replaced else state.status
    if status == "deleted":
        return Step("refound", item, {"format": FORMAT, "id": item.id}, status)
    return Step("refound", item, substance(state.current.content), status)


def offered(workspace: Workspace) -> tuple[Policy, list[str]]:
    """The policy that a fresh clone would trust, and our rules that it would enforce less."""
    fresh = SeenVersions()
    tip = workspace.git.commit(workspace.ledger.default_ref)
    if tip:
        sealed_files = SealedFiles(workspace.git, Verifier())
        fresh.policy = founding_among([sealed_files.policy_at(tip)])
        fresh.catch_up(sealed_files, tip, "")
    if not fresh.policy.entries:
        raise LessonsError(
            "the default branch has no founding to follow", "put ours back with: git lessons sync"
        )
    theirs = _in_force(states_of(fresh.accepted(), [], {}).values())
    ours = _in_force(workspace.ledger.states.values())
    return fresh.policy, _loosened_rules(ours, theirs)


def _in_force(states: Iterable[LessonState]) -> list[Content]:
    return [version.content for state in states for version in state.in_force]


def _loosened_rules(ours: list[Content], theirs: list[Content]) -> list[str]:
    by_id: dict[str, list[Content]] = defaultdict(list)
    for content in theirs:
        by_id[content["id"]].append(content)
    rules = []
    for old in ours:
        # Another founding may have the same lesson under another id.
        candidates = by_id[old["id"]] or theirs
        if all(direction(old, new) == "looser" for new in candidates):
            rules.append(old["rule"])
    return rules


def accept(workspace: Workspace, policy: Policy) -> None:
    local.follow(workspace.clone, founding_among([policy]))
    snapshot.drop_all(workspace.clone)


def _founding_entry(workspace: Workspace, signer: Signer) -> Sealed:
    earlier = workspace.ledger.policy
    entry = {
        "action": "found",
        "email": signer.email,
        "key": signer.public_key,
        "role": "owner",
        "branch": _default_branch(workspace.git, str(earlier.founding.get("branch", ""))),
        "nonce": secrets.token_hex(16),
        **({"refounds": earlier.id} if earlier.entries else {}),
        "by": signer.email,
        "at": now(),
    }
    return signer.seal("policy", "", [entry])[0]


def _default_branch(git: Git, earlier: str) -> str:
    ref, _ = history.default_branch(git, history.default_candidates(git, earlier))
    return history.branch_of(ref) or git.branch()
