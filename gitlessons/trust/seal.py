"""What a seal covers. These bytes are the same in every format, now and later."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitlessons.model.lesson import Document
from gitlessons.trust import keys

NAMESPACE = "gitlessons"
_SORTED_JSON = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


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
    return _canonical({"content": content, "kind": kind, "repository": repository})


def _canonical(document: Document) -> bytes:
    """RFC 8785. Where every scalar is a string that is sorted JSON, which takes a quarter as long.

    But the RFC sorts keys by UTF-16, and that is another order from the surrogates on.
    """
    text = _SORTED_JSON.encode(document)
    if text.isascii() or max(text) < "\ud800":
        return text.encode()
    import rfc8785

    return rfc8785.dumps(document)


def digest_of(kind: str, repository: str, document: Document) -> str:
    return hashlib.sha256(payload(kind, repository, document)).hexdigest()


class Verifier:
    """Checks each seal once."""

    def __init__(self, known: Iterable[Sealed] = ()) -> None:
        self._signers: dict[tuple[str, str], str | None] = {}
        self.learn(known)

    def learn(self, known: Iterable[Sealed]) -> None:
        """Take these for checked."""
        self._signers |= {
            (sealed.digest, sealed.document["seal"]): sealed.signer for sealed in known
        }

    def verify(self, kind: str, repository: str, document: Document) -> Sealed | None:
        if not isinstance(document.get("seal"), str):
            return None
        return self.verify_all(kind, repository, [document])[0]

    def verify_all(
        self, kind: str, repository: str, documents: Sequence[Document]
    ) -> list[Sealed | None]:
        """Each has a seal, which may be bad."""
        claims, unchecked = [], {}
        for document in documents:
            signed = payload(kind, repository, document)
            claim = (hashlib.sha256(signed).hexdigest(), document["seal"])
            claims.append(claim)
            if claim not in self._signers:
                unchecked[claim] = signed
        self._check(unchecked)
        found: list[Sealed | None] = []
        for (digest, seal), document in zip(claims, documents, strict=True):
            signer = self._signers[digest, seal]
            found.append(Sealed(digest, signer, document) if signer else None)
        return found

    def _check(self, payloads: dict[tuple[str, str], bytes]) -> None:
        doubtful = []
        for (digest, seal), signed in payloads.items():
            try:
                self._signers[digest, seal] = keys.signer_in_process(NAMESPACE, signed, seal)
            except ValueError:
                doubtful.append((digest, seal))
        if not doubtful:
            return
        from concurrent.futures import ThreadPoolExecutor

        def ask_ssh_keygen(claim: tuple[str, str]) -> str | None:
            return keys.signer_of(NAMESPACE, payloads[claim], claim[1])

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self._signers.update(zip(doubtful, pool.map(ask_ssh_keygen, doubtful), strict=True))


class StrictVerifier(Verifier):
    """For `verify`, which takes nothing for checked that it has not checked itself."""

    def learn(self, known: Iterable[Sealed]) -> None:
        pass
