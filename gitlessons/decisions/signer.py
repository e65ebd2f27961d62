"""The person who decides, and their key."""

import os
from contextlib import suppress
from dataclasses import dataclass, field

from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.repo import config
from gitlessons.repo.git import Git
from gitlessons.state import store
from gitlessons.state.clone import Clone, default_key
from gitlessons.trust import keys
from gitlessons.trust.policy import Policy
from gitlessons.trust.seal import NAMESPACE, Sealed, digest_of, payload

KEY_SETTING = "lessons.key"
ALLOWED_SIGNERS = "allowed_signers"


@dataclass(frozen=True)
class Signer:
    email: str
    path: str
    public_key: str
    passphrase: str | None = field(default=None, repr=False)

    def is_hardware(self) -> bool:
        return self.public_key.startswith("sk-")

    def is_locked(self) -> bool:
        """A hardware key is left to ssh-keygen, which may need the terminal for a PIN."""
        return (
            self.passphrase is None and not self.is_hardware() and keys.needs_passphrase(self.path)
        )

    def seal(self, kind: str, repository: str, documents: list[Document]) -> list[Sealed]:
        payloads = [payload(kind, repository, document) for document in documents]
        seals = keys.sign(self.path, self.passphrase, NAMESPACE, payloads)
        signer = keys.fingerprint(self.public_key)
        return [
            Sealed(digest_of(kind, repository, document), signer, document | {"seal": seal})
            for document, seal in zip(documents, seals, strict=True)
        ]

    def sign_commit(self, commit: bytes) -> str:
        return keys.sign(self.path, self.passphrase, "git", [commit])[0]


def key_path(git: Git) -> str:
    return git.setting(KEY_SETTING, "--type=path") or default_key()


def git_email(git: Git) -> str:
    """Never one that git made up, since we would seal it for good."""
    author = config.identity(git, "AUTHOR")
    committer = config.identity(git, "COMMITTER")
    email = (committer or "").partition("<")[2].partition(">")[0]
    if not (author and email):
        hint = (
            'git config --global user.name "Your Name" && '
            "git config --global user.email you@example.com"
        )
        raise LessonsError(
            "git does not know who you are: user.name or user.email is not set",
            f"tell it with: {hint}",
        )
    return email


def approver(git: Git, policy: Policy, owner: bool = False) -> Signer:
    git_email(git)
    path = key_path(git)
    join = "ask to become an approver with: git lessons approvers join"
    if not os.path.isfile(path):
        raise LessonsError(
            f"you have no approval key at {path}",
            f"{join}\nif yours is elsewhere: git config {KEY_SETTING} PATH\n"
            "if every owner's key is lost: git lessons init --refound",
        )
    public_key = keys.public_key_of(path)
    person = policy.approvers.get(keys.fingerprint(public_key))
    if person is None:
        raise LessonsError(f"the key at {path} is not an approver's in this repository", join)
    if owner and person.role != "owner":
        raise LessonsError(
            "only an owner can change the approvers or the links",
            "see who is one with: git lessons approvers",
        )
    return Signer(person.email, path, public_key)


def is_approver(git: Git, policy: Policy) -> bool:
    try:
        return bool(approver(git, policy))
    except LessonsError:
        return False


def own_signing_key(git: Git) -> str | None:
    """What the person has set git up to sign with.

    None for nothing, an SSH public key, or "" for anything else.
    """
    configured = git.setting("user.signingKey", "--type=path")
    if not configured and git.setting("commit.gpgSign", "--type=bool") != "true":
        return None
    path = os.path.join(git.directory, configured)
    if git.setting("gpg.format") != "ssh" or not configured:
        return ""
    if os.path.isfile(path):
        return keys.public_key_of(path)
    return keys.find_public_key(configured.removeprefix("key::")) or ""


def write_allowed_signers(clone: Clone, policy: Policy) -> None:
    """What `git verify-commit` needs. Removed keys stay, as their commits do in the history."""
    git = Git(clone.root)
    people = []
    for entry in policy.entries:
        if entry.document["action"] in ("found", "add"):
            people.append((entry.document["email"], entry.document["key"]))
    people.append((git.setting("user.email"), own_signing_key(git)))
    lines = []
    for email, key in people:
        public_key = keys.find_public_key(key or "")
        if public_key and email.isprintable():
            lines.append(f"{email} {public_key}\n")
    with suppress(OSError):
        store.write_bytes(clone, ALLOWED_SIGNERS, "".join(dict.fromkeys(lines)).encode())
