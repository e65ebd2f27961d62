"""Sealing files by hand, by the recipe in docs/reference/format.md and with none of the product's code."""

import hashlib
import json

from ruamel.yaml import YAML


def load(path):
    return YAML(typ="base", pure=True).load(path)


def sealed_bytes(kind, repository, document):
    content = {key: value for key, value in document.items() if key != "seal"}
    whole = {"content": content, "kind": kind, "repository": repository}
    return json.dumps(whole, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def repository_id(repo):
    founding = load(repo.path / ".lessons/policy.yaml")["entries"][0]
    return hashlib.sha256(sealed_bytes("policy", "", founding).encode()).hexdigest()


def digest(repo, kind, document):
    return hashlib.sha256(sealed_bytes(kind, repository_id(repo), document).encode()).hexdigest()


def seal(repo, kind, document):
    text = sealed_bytes(kind, repository_id(repo), document)
    return document | {"seal": repo.run("ssh-keygen", "-Y", "sign", "-n", "gitlessons", "-f", repo.key, stdin=text).out}


def successor(repo, path, by=None, **fields):
    """Overwrite a lesson's file with its next version."""
    old = load(path)
    last = old["decisions"][-1] | {"digest": digest(repo, "lesson", old)}
    decisions = [
        *old["decisions"][:-1],
        last,
        {"action": "approve", "by": by or repo.email, "at": "2027-01-01T00:00:00Z"},
    ]
    path.write_text(json.dumps(seal(repo, "lesson", old | fields | {"decisions": decisions})))


def append_entry(repo, keep=None, **fields):
    """Add a policy entry after the first `keep` entries."""
    path = repo.path / ".lessons/policy.yaml"
    entries = load(path)["entries"][:keep]
    prev = digest(repo, "policy", entries[-1]) if len(entries) > 1 else repository_id(repo)
    entry = seal(repo, "policy", fields | {"prev": prev, "by": repo.email, "at": "2027-01-01T00:00:00Z"})
    path.write_text(json.dumps({"format": "1", "entries": [*entries, entry]}))


def public_key(repo):
    return repo.key.with_suffix(".pub").read_text().strip()
