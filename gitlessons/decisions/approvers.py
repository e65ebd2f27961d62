"""Adding and removing approvers."""

import os
import re

from gitlessons.decisions.commit import Outcome, Record, Target, commit
from gitlessons.decisions.key_requests import EMAIL, requests
from gitlessons.decisions.signer import Signer
from gitlessons.decisions.steps import now
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.writer import write_yaml
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import POLICY, PROPOSED
from gitlessons.model.names import slug
from gitlessons.state import store
from gitlessons.trust import keys
from gitlessons.trust.policy import Policy, PolicyChange


def addition(policy: Policy, email: str, key_file: str, owner: bool | None) -> PolicyChange:
    """Without `owner`, a person who has a key already keeps their role."""
    if not re.fullmatch(EMAIL, email):
        raise LessonsError(
            f"{email} is not an email address", "use: git lessons approvers add EMAIL PUBKEY_FILE"
        )
    email = _as_known(policy, email)
    key = keys.public_key_of(key_file)
    roles = {approver.role for approver in policy.approvers.values() if approver.email == email}
    if owner is None:
        owner = "owner" in roles
    role = "owner" if owner else "approver"
    holder = policy.approvers.get(keys.fingerprint(key))
    if holder and (holder.email != email or holder.role == role):
        raise LessonsError(
            f"that key is already {holder.email}'s, as an {holder.role}",
            "see: git lessons approvers",
        )
    return _leaving_an_owner(policy, {"action": "add", "email": email, "key": key, "role": role})


def removal(workspace: Workspace, email: str, key: str | None) -> PolicyChange:
    """`key` is the start of a fingerprint, to remove one of a person's keys."""
    policy = workspace.ledger.policy
    email = _as_known(policy, email)
    start = "SHA256:" + (key or "").removeprefix("SHA256:")
    gone = {signer for signer in policy.keys_of(email) if signer.startswith(start)}
    if not gone or (key and len(gone) > 1):
        problem = f"{email} has no single key {key}" if key else f"{email} is not an approver"
        raise LessonsError(problem, "see: git lessons approvers")
    keeps = sorted(
        digest
        for digest, version in workspace.ledger.published.items()
        if version.sealed.signer in gone
    )
    entry = PolicyChange(action="remove", email=email)
    if key:
        entry["key"] = policy.approvers[min(gone)].key
    entry["keeps"] = keeps
    return _leaving_an_owner(policy, entry)


def stranded_by(workspace: Workspace, entry: PolicyChange) -> list[str]:
    """Lessons whose current version would lose its signer."""
    ledger = workspace.ledger
    gone = ledger.policy.approvers.keys() - ledger.policy.applied(dict(entry)).approvers.keys()
    heads = ((state.name, version) for state in ledger.states.values() for version in state.heads)
    return [
        name
        for name, version in heads
        if version.sealed.signer in gone and version.digest not in ledger.published
    ]


def _as_known(policy: Policy, email: str) -> str:
    for approver in policy.approvers.values():
        if approver.email.casefold() == email.casefold():
            return approver.email
    return email


def _leaving_an_owner(policy: Policy, entry: PolicyChange) -> PolicyChange:
    if not policy.applied(dict(entry)).has_owner():
        hint = "add another first: git lessons approvers add EMAIL PUBKEY_FILE --owner"
        raise LessonsError(f"{entry['email']} is the last owner", hint)
    return entry


def extended(policy: Policy, entry: PolicyChange, signer: Signer) -> Policy:
    signed = {**entry, "prev": policy.entries[-1].digest, "by": signer.email, "at": now()}
    return policy._replace(entries=(*policy.entries, *signer.seal("policy", policy.id, [signed])))


def append(workspace: Workspace, entry: PolicyChange, target: Target, signer: Signer) -> Outcome:
    policy = workspace.ledger.policy
    document = extended(policy, entry, signer).to_document()
    answered = [path for path, (_, key) in requests(workspace).items() if key == entry.get("key")]
    files: dict[str, bytes | None] = {POLICY: write_yaml(document), **dict.fromkeys(answered)}
    subject = f"{entry['action'].capitalize()} lessons approver {slug(entry['email'])}"
    spent = [os.path.join(workspace.clone.root, path) for path in answered]
    record = Record(
        subject, [f"Lesson-Action: {entry['action']}-approver"], files, policy.id, spent_files=spent
    )
    return commit(workspace, target, record, signer)


def write_request(workspace: Workspace, email: str, public_key: str) -> str:
    path = f"{PROPOSED}/{slug(email)}-{slug(keys.fingerprint(public_key)[7:13])}.pub"
    store.replace_file(os.path.join(workspace.clone.root, path), f"{public_key} {email}\n".encode())
    return path
