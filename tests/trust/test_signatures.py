"""What is accepted in process, against what ssh-keygen accepts."""

import base64
import hashlib
import os
import subprocess
from pathlib import Path

import pytest
import rfc8785
from gitlessons.trust import keys
from gitlessons.trust.seal import NAMESPACE, Sealed, StrictVerifier, Verifier, digest_of, payload
from gitlessons.trust.signatures import UnusualSignatureError
from hypothesis import example, given
from hypothesis import strategies as st
from nacl import bindings
from nacl.signing import SigningKey

DOCUMENT = {"rule": "Never push to main."}
SIGNED = payload("lesson", "founding", DOCUMENT)
PATH = {"PATH": os.environ["PATH"]}
IN_PROCESS = ["ed25519", "rsa 2048", "ecdsa 256"]
GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493
BY_SSH_KEYGEN = ["rsa 1024", "ecdsa 384", "ecdsa 521"]


def keygen(*args, stdin=b""):
    return subprocess.run(
        ["ssh-keygen", *map(str, args)], input=stdin, capture_output=True, env=PATH, check=True
    ).stdout


@pytest.fixture(scope="module")
def key_files(tmp_path_factory):
    files = {}
    for kind in (*IN_PROCESS, *BY_SSH_KEYGEN):
        name, _, bits = kind.partition(" ")
        files[kind] = tmp_path_factory.mktemp("keys") / "key"
        keygen("-q", "-N", "", "-t", name, "-b", bits or "256", "-f", files[kind])
    return files


def signature(key, *options, namespace=NAMESPACE):
    return keygen("-Y", "sign", "-n", namespace, *options, "-f", key, stdin=SIGNED).decode()


def signer(seal):
    sealed = Verifier().verify("lesson", "founding", DOCUMENT | {"seal": seal})
    return sealed and sealed.signer


def in_process(seal):
    try:
        return keys.signer_in_process(NAMESPACE, SIGNED, seal)
    except UnusualSignatureError:
        return "cannot tell"


def raw(seal):
    return base64.b64decode("".join(seal.splitlines()[1:-1]))


def armoured(data):
    return f"-----BEGIN SSH SIGNATURE-----\n{base64.b64encode(data).decode()}\n-----END SSH SIGNATURE-----\n"


def strings(*values):
    return b"".join(len(value).to_bytes(4) + value for value in values)


def assert_as_ssh_keygen_judges(seal):
    assert signer(seal) == keys.signer_of(NAMESPACE, SIGNED, seal)


@pytest.mark.parametrize("kind", [*IN_PROCESS, *BY_SSH_KEYGEN])
def test_every_kind_of_key_is_known_by_its_fingerprint(key_files, kind):
    seal, fingerprint = signature(key_files[kind]), keygen("-lf", key_files[kind]).split()[1].decode()
    assert signer(seal) == fingerprint
    assert in_process(seal) == (fingerprint if kind in IN_PROCESS else "cannot tell")


@pytest.mark.parametrize("kind", IN_PROCESS)
def test_a_signature_is_good_only_for_its_content_and_its_namespace(key_files, kind):
    assert keys.signer_in_process(NAMESPACE, SIGNED + b" ", signature(key_files[kind])) is None
    assert signer(signature(key_files[kind], namespace="git")) is None


@pytest.mark.parametrize("kind", IN_PROCESS)
def test_no_damaged_signature_is_accepted_in_process(key_files, kind):
    good = raw(signature(key_files[kind]))
    damaged = [good + b"\0", good + strings(b""), *(good[:at] for at in range(len(good)))]
    for at, byte in enumerate(good):
        damaged += [good[:at] + bytes([byte ^ bit]) + good[at + 1 :] for bit in (1, 128)]
    assert {in_process(armoured(data)) for data in damaged} == {None, "cannot tell"}
    for data in damaged[:: len(damaged) // 10]:
        assert_as_ssh_keygen_judges(armoured(data))


@pytest.mark.parametrize("change", [str.strip, lambda seal: seal.replace("\n", " "), lambda seal: seal[30:-28]])
def test_a_seal_may_be_folded_or_trimmed(key_files, change):
    assert in_process(change(signature(key_files["ed25519"]))).startswith("SHA256:")


@pytest.mark.parametrize("noise", ["!", "=", "é", "\0", "AAAA"])
def test_noise_in_the_base64_is_for_ssh_keygen_to_judge(key_files, noise):
    seal = signature(key_files["ed25519"])
    for noisy in (seal.replace("U1NI", f"U1NI{noise}"), seal.replace("\n-----END", f"{noise}\n-----END")):
        assert in_process(noisy) == "cannot tell"


def by_hand(version=1, reserved=b"", hash_name=b"sha512", algorithm=b"ssh-ed25519", after_key=b"", add_to_s=0):
    """Well signed, with fields that ssh-keygen would not write."""
    key = SigningKey(bytes(32))
    fields = strings(NAMESPACE.encode(), reserved, hash_name)
    value = key.sign(b"SSHSIG" + fields + strings(hashlib.new(hash_name.decode(), SIGNED).digest())).signature
    value = value[:32] + (int.from_bytes(value[32:], "little") + add_to_s).to_bytes(32, "little")
    public = strings(b"ssh-ed25519", bytes(key.verify_key)) + after_key
    return armoured(b"SSHSIG" + version.to_bytes(4) + strings(public) + fields + strings(strings(algorithm, value)))


@pytest.mark.parametrize(
    "fields",
    [
        {"hash_name": b"sha256"},
        {"hash_name": b"sha1"},
        {"hash_name": b"SHA512"},
        {"version": 0},
        {"version": 2},
        {"reserved": b"x"},
        {"algorithm": b"ssh-rsa"},
        {"after_key": strings(b"")},
        {"add_to_s": GROUP_ORDER},
    ],
    ids=str,
)
def test_an_unusual_signature_is_judged_as_ssh_keygen_judges_it(fields):
    assert signer(by_hand())
    assert_as_ssh_keygen_judges(by_hand(**fields))


def test_a_weak_key_is_judged_as_ssh_keygen_judges_it():
    neutral = (1).to_bytes(32, "little")
    fields = strings(NAMESPACE.encode(), b"", b"sha512", strings(b"ssh-ed25519", neutral + bytes(32)))
    assert_as_ssh_keygen_judges(armoured(b"SSHSIG\0\0\0\1" + strings(strings(b"ssh-ed25519", neutral)) + fields))


def test_a_signature_that_only_a_laxer_equation_accepts_is_refused():
    """RFC 8032 lets a library ignore a part of small order in R. OpenSSH does not."""
    secret, nonce = 5, 7
    key, r = (bindings.crypto_scalarmult_ed25519_base_noclamp(n.to_bytes(32, "little")) for n in (secret, nonce))
    r = bindings.crypto_core_ed25519_add(r, bytes(32))  # a point of order 4
    fields = strings(NAMESPACE.encode(), b"", b"sha512")
    challenge = hashlib.sha512(r + key + b"SSHSIG" + fields + strings(hashlib.sha512(SIGNED).digest())).digest()
    s = (nonce + int.from_bytes(challenge, "little") * secret) % GROUP_ORDER
    value = strings(b"ssh-ed25519", r + s.to_bytes(32, "little"))
    seal = armoured(b"SSHSIG\0\0\0\1" + strings(strings(b"ssh-ed25519", key)) + fields + strings(value))
    assert signer(seal) is keys.signer_of(NAMESPACE, SIGNED, seal) is None


def test_a_hardware_keys_signature_is_accepted():
    key, kind, touched = SigningKey(bytes(32)), b"sk-ssh-ed25519@openssh.com", b"\1" + (7).to_bytes(4)
    fields = strings(NAMESPACE.encode(), b"", b"sha512")
    message = b"SSHSIG" + fields + strings(hashlib.sha512(SIGNED).digest())
    value = key.sign(hashlib.sha256(b"ssh:").digest() + touched + hashlib.sha256(message).digest()).signature
    public = strings(kind, bytes(key.verify_key), b"ssh:")
    seal = armoured(b"SSHSIG\0\0\0\1" + strings(public) + fields + strings(strings(kind, value) + touched))
    assert signer(seal) == keys.fingerprint(f"sk {base64.b64encode(public).decode()}")


def test_a_certificates_signature_counts_for_its_key(key_files):
    key = key_files["ed25519"]
    keygen("-q", "-s", key_files["ecdsa 256"], "-I", "dev", f"{key}.pub")
    assert signer(signature(f"{key}-cert.pub")) == keys.fingerprint(Path(f"{key}.pub").read_text())


def test_the_strict_verifier_takes_nobodys_word():
    document = DOCUMENT | {"seal": "none"}
    claimed = [Sealed(digest_of("lesson", "founding", document), "SHA256:x", document)]
    assert Verifier(claimed).verify("lesson", "founding", document)
    assert StrictVerifier(claimed).verify("lesson", "founding", document) is None


TEXT = st.text(max_size=3)


@given(st.dictionaries(TEXT, TEXT | st.lists(st.dictionaries(TEXT, TEXT, max_size=2), max_size=2), max_size=3))
@example({"\uffff": "", "\U0001f600": ""})
@example({"all": "".join(map(chr, range(0xD800)))})
def test_the_sealed_bytes_are_those_of_rfc_8785(document):
    assert payload("lesson", "", document) == rfc8785.dumps({"content": document, "kind": "lesson", "repository": ""})
