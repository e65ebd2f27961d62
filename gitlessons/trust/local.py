"""The decisions made in this clone, kept until the default branch has them."""

from gitlessons.model.content import Tightening
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.trust import seen_versions
from gitlessons.trust.policy import Policy
from gitlessons.trust.seal import Sealed, from_stored
from gitlessons.trust.seen_versions import SeenVersions, replayed

FILE = "decided.json"
TIGHTENED = "tightened.json"  # by lesson id; see judge.strictness.tightened


def decided(clone: Clone) -> dict[str, list[Sealed]]:
    """By the founding that they were sealed under."""
    stored = store.read(clone, FILE).get("versions", {})
    return {founding: from_stored(entries) for founding, entries in stored.items()}


def own_founding(clone: Clone) -> Policy:
    return replayed(from_stored(store.read(clone, FILE).get("founding", [])))


def record(clone: Clone, founding: str, versions: list[Sealed], founded: Sealed | None) -> None:
    with store.editing(clone, FILE) as data:
        entries = data.setdefault("versions", {}).setdefault(founding, [])
        recorded = {(entry["digest"], entry["signer"]) for entry in entries}
        entries += [
            sealed._asdict()
            for sealed in versions
            if (sealed.digest, sealed.signer) not in recorded
        ]
        if founded:
            data["founding"] = [founded._asdict()]
    tightenings = store.read(clone, TIGHTENED)
    for version in versions:
        # The decision shares a tightening or overrules it, but like any loosening only once it is
        # published.
        if tightening := tightenings.get(version.document["id"]):
            set_tightening(clone, version.document["id"], tightening | {"until": version.digest})
    if founded and "refounds" in founded.document:
        follow(clone, replayed([founded]))


def follow(clone: Clone, pin: Policy) -> None:
    """Forget what was seen, and what was decided under any other founding."""
    with store.locked(clone, seen_versions.FILE):
        store.write(clone, seen_versions.FILE, SeenVersions(pin).to_document())
    others = [each for founding, each in decided(clone).items() if founding != pin.id]
    forget(clone, {sealed.digest for each in others for sealed in each})


def set_tightening(clone: Clone, lesson_id: str, tightening: Tightening) -> None:
    if tightening or lesson_id in store.read(clone, TIGHTENED):
        with store.editing(clone, TIGHTENED) as data:
            if tightening:
                data[lesson_id] = tightening
            else:
                data.pop(lesson_id, None)


def forget(clone: Clone, digests: set[str]) -> None:
    with store.editing(clone, FILE) as data:
        for entries in data.get("versions", {}).values():
            entries[:] = [entry for entry in entries if entry["digest"] not in digests]
