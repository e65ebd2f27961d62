"""What a seal covers. These bytes are the same in every format, now and later."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitlessons.model.lesson import Document
from gitlessons.trust import keys
from gitlessons.trust.signatures import UnusualSignatureError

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


class _Claim(NamedTuple):
    digest: str
    seal: str


class Verifier:
    """Checks each seal once."""

    def __init__(self, known: Iterable[Sealed] = ()) -> None:
        self._signers: dict[_Claim, str | None] = {}
        self.learn(known)

    def learn(self, known: Iterable[Sealed]) -> None:
        """Take these for checked."""
        self._signers |= {
            _Claim(sealed.digest, sealed.document["seal"]): sealed.signer for sealed in known
        }

    def verify(self, kind: str, repository: str, document: Document) -> Sealed | None:
        if not isinstance(document.get("seal"), str):
            return None
        return self.verify_all(kind, repository, [document])[0]

    def verify_all(
        self, kind: str, repository: str, documents: Sequence[Document]
    ) -> list[Sealed | None]:
        """Each has a seal, which may be bad."""
        payloads = [payload(kind, repository, document) for document in documents]
        claims = [
            _Claim(hashlib.sha256(signed).hexdigest(), document["seal"])
            for signed, document in zip(payloads, documents, strict=True)
        ]
        self._check(dict(zip(claims, payloads, strict=True)))
        found: list[Sealed | None] = []
        for claim, document in zip(claims, documents, strict=True):
            signer = self._signers[claim]
            found.append(Sealed(claim.digest, signer, document) if signer else None)
        return found

    def _check(self, payloads: dict[_Claim, bytes]) -> None:
        unusual = []
        for claim, signed in payloads.items():
            if claim in self._signers:
                continue
            try:
                self._signers[claim] = keys.signer_in_process(NAMESPACE, signed, claim.seal)
            except UnusualSignatureError:
                unusual.append(claim)
        if not unusual:
            return
        from concurrent.futures import ThreadPoolExecutor

        def ask_ssh_keygen(claim: _Claim) -> str | None:
            return keys.signer_of(NAMESPACE, payloads[claim], claim.seal)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self._signers.update(zip(unusual, pool.map(ask_ssh_keygen, unusual), strict=True))


class StrictVerifier(Verifier):
    """For `verify`, which takes nothing for checked that it has not checked itself."""

    def learn(self, known: Iterable[Sealed]) -> None:
        pass
