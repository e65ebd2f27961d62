"""Whether the commits that brought decisions are signed, and by someone who is known here."""

import re
from contextlib import suppress
from pathlib import Path

from gitlessons.decisions.signer import ALLOWED_SIGNERS, write_allowed_signers
from gitlessons.decisions.workspace import Workspace
from gitlessons.repo import walks
from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.git import Git
from gitlessons.trust import keys
from gitlessons.trust.signatures import UnusualSignatureError

# Anything else is a signature whose key is not known here.
_WORDS = {"G": "good", "N": "none", "B": "bad"}
_LARGEST = 1_000_000
_LAST_HEADER = re.compile(
    rb"\n(?P<name>\S+) -----BEGIN SSH SIGNATURE-----\n"
    rb"(?P<signature>(?: [\w+/=]+\n)+) -----END SSH SIGNATURE-----\Z"
)


def signatures_of(workspace: Workspace, commits: set[str]) -> dict[str, str]:
    """By commit: good, bad, unknown or none.

    Git starts ssh-keygen twice for each, so it is asked only about those that are not plainly good.
    """
    if not commits:
        return {}
    write_allowed_signers(workspace.clone, workspace.ledger.policy)
    allowed = workspace.clone.state(ALLOWED_SIGNERS)
    letters = dict.fromkeys(_plainly_good(workspace.git, commits, allowed), "G")
    if others := commits - letters.keys():
        letters |= walks.signature_states(workspace.git, others, allowed)
    return {commit: _WORDS.get(letter, "unknown") for commit, letter in letters.items()}


def _plainly_good(git: Git, commits: set[str], allowed: str) -> list[str]:
    if git.setting("gpg.ssh.revocationFile"):
        return []
    known = _fingerprints_in(allowed)
    contents = cat_objects(git, commits, _LARGEST)
    return [commit for commit in commits if _signer(commit, contents[commit] or b"") in known]


def _fingerprints_in(allowed: str) -> set[str]:
    with suppress(OSError, ValueError):
        lines = Path(allowed).read_text(encoding="utf-8").splitlines()
        return {keys.fingerprint(line.partition(" ")[2]) for line in lines}
    return set()


def _signer(commit: str, content: bytes) -> str | None:
    """What is signed is the commit without its signature, which git writes as the last header."""
    headers, gap, message = content.partition(b"\n\n")
    found = _LAST_HEADER.search(headers)
    if not found or found["name"] != (b"gpgsig" if len(commit) == 40 else b"gpgsig-sha256"):
        return None
    others = headers[: found.start()]
    if b"\ngpgsig" in others:
        return None
    with suppress(UnusualSignatureError):
        return keys.signer_in_process("git", others + gap + message, found["signature"].decode())
    return None
