"""What a seal covers. These bytes are the same in every format, now and later."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import rfc8785

from gitlessons.model.lesson import Document
from gitlessons.trust import keys

NAMESPACE = "gitlessons"


class Sealed(NamedTuple):
    """A document with a good signature."""

    digest: str
    signer: str  # the key's fingerprint
    document: Document  # every scalar a string


def from_stored(entries: list[Document]) -> list[Sealed]:
    """From this clone's state, which holds only what was checked before."""
    return [Sealed(**entry) for entry in entries]


def payload(kind: str, repository: str, document: Document) -> bytes:
    """`kind` is "lesson" or "policy".

    `repository` is the founding's digest, and "" for the founding itself.
    """
    content = {key: value for key, value in document.items() if key != "seal"}
    return rfc8785.dumps({"content": content, "kind": kind, "repository": repository})


def digest_of(kind: str, repository: str, document: Document) -> str:
    return hashlib.sha256(payload(kind, repository, document)).hexdigest()


class Verifier:
    """Checks seals, and starts ssh-keygen only for those it has not met."""

    def __init__(self, known: Iterable[Sealed] = ()) -> None:
        self._signers: dict[tuple[str, str], str | None] = {}
        self.learn(known)

    def learn(self, known: Iterable[Sealed]) -> None:
        self._signers |= {
            (sealed.digest, sealed.document["seal"]): sealed.signer for sealed in known
        }

    def verify(self, kind: str, repository: str, document: Document) -> Sealed | None:
        seal = document.get("seal")
        if not isinstance(seal, str):
            return None
        digest = digest_of(kind, repository, document)
        if (digest, seal) not in self._signers:
            signed = payload(kind, repository, document)
            self._signers[digest, seal] = keys.signer_of(NAMESPACE, signed, seal)
        signer = self._signers[digest, seal]
        return Sealed(digest, signer, document) if signer else None
