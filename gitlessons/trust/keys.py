"""Signing and verifying with ssh-keygen."""

import base64
import hashlib
import os
import re
import shlex
import subprocess
from functools import cache
from pathlib import Path

from gitlessons.model.errors import CannotCheckError, LessonsError
from gitlessons.system import posix
from gitlessons.trust.signatures import signing_key, split_string

# Before 8.4, OpenSSH calls an askpass program if DISPLAY is set at all, and takes its failure for
# an empty passphrase.
_ASKPASS_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SSH_ASKPASS")
_IF_FORGOTTEN = (
    "run the command again\n"
    "if you have forgotten it, ask an owner to add a new key: git lessons approvers join\n"
    "if there is no other owner: git lessons init --refound"
)
_ARMOUR = re.compile(r"-----(?:BEGIN|END) SSH SIGNATURE-----")
_PUBLIC_KEY = re.compile(r"(?m)^\s*((?:ssh|ecdsa|sk)-[\w@.-]+)[ \t]+([A-Za-z0-9+/]+=*)")


def fingerprint(public_key: str) -> str:
    """As ssh-keygen prints it. Raises ValueError for anything but a public key."""
    _, encoded = public_key.split()[:2]
    return _fingerprint_of(base64.b64decode(encoded))


@cache
def _fingerprint_of(key: bytes) -> str:
    digest = hashlib.sha256(key).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def find_public_key(text: str) -> str | None:
    """The key without its comment, which often names the person's machine."""
    found = _PUBLIC_KEY.search(text)
    if found and len(found[2]) % 4 == 0:  # base64 comes in fours
        return f"{found[1]} {found[2]}"
    return None


def public_key_of(path: str) -> str:
    """From a private key's own file where possible.

    The .pub beside it may be missing or another key's.
    """
    if not os.path.isfile(path):
        raise LessonsError(
            f"there is no key at {path}",
            "check the path, or leave --key out to use your approval key",
        )
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    key = (
        find_public_key(text)
        or _embedded_public_key(text)
        or find_public_key(_keygen("-y", "-f", path).stdout.decode())
    )
    if not key and os.path.isfile(f"{path}.pub"):
        return public_key_of(f"{path}.pub")
    if not key:
        raise LessonsError(f"{path} is not an SSH key", "name a key made by ssh-keygen")
    return key


def _embedded_public_key(text: str) -> str | None:
    """An OpenSSH private key carries its public half unencrypted.

    It comes after three strings and a count (PROTOCOL.key).
    """
    found = re.search(r"BEGIN OPENSSH PRIVATE KEY-+([\w+/=\s]+)-", text)
    try:
        data = base64.b64decode(found[1] if found else "").removeprefix(b"openssh-key-v1\0")
        for _ in range(3):
            data = split_string(data)[1]
        blob = split_string(data[4:])[0]
        key_type = split_string(blob)[0].decode()
        return find_public_key(f"{key_type} {base64.b64encode(blob).decode()}")
    except ValueError:
        return None


def needs_passphrase(path: str) -> bool:
    return b"incorrect passphrase" in _keygen("-y", "-P", "", "-f", path).stderr


def opens(path: str, passphrase: str) -> bool:
    return _keygen("-y", "-f", path, stdin=f"{passphrase}\n".encode()).returncode == 0


def signs_unasked(path: str) -> bool:
    """Whether a program with no terminal and no passphrase gets a signature.

    It does if the key has none, or an agent holds it.
    """
    return _keygen("-Y", "sign", "-n", "probe", "-f", path, stdin=b"\n").returncode == 0


def generate(path: str, passphrase: str, comment: str) -> None:
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    typed_twice = f"{passphrase}\n{passphrase}\n".encode()
    done = _keygen("-q", "-t", "ed25519", "-C", comment, "-f", path, stdin=typed_twice)
    if done.returncode:
        raise LessonsError(f"could not make a key: {_cause(done)}", "mend that and try again")
    if not (needs_passphrase(path) and opens(path, passphrase)):
        for file in (path, f"{path}.pub"):
            Path(file).unlink(missing_ok=True)
        command = f"ssh-keygen -t ed25519 -f {shlex.quote(path)}"
        raise LessonsError(
            "ssh-keygen did not give the new key your passphrase, so the key was deleted",
            f"make one yourself with: {command}, then run this again",
        )


def sign(path: str, passphrase: str | None, namespace: str, payloads: list[bytes]) -> list[str]:
    """Without a passphrase ssh-keygen keeps the terminal, for a hardware key's touch or PIN."""
    import tempfile  # slow to import, and reading lessons seldom needs it

    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(at)) for at in range(len(payloads))]
        for file, payload in zip(files, payloads, strict=True):
            file.write_bytes(payload)
        args = ["-q", "-Y", "sign", "-n", namespace, "-f", path, *map(str, files)]
        done = _keygen(*args, stdin=None if passphrase is None else f"{passphrase}\n".encode())
        if b"incorrect passphrase" in done.stderr:
            raise LessonsError(f"wrong passphrase for {path}; nothing was changed", _IF_FORGOTTEN)
        if done.returncode:
            raise LessonsError(
                f"could not sign with {path}: {_cause(done)}", "check the key, then run this again"
            )
        return [Path(f"{file}.sig").read_text() for file in files]


def signer_in_process(namespace: str, payload: bytes, signature: str) -> str | None:
    """As `signer_of`, but may raise UnusualSignatureError."""
    key = signing_key(namespace, payload, _body(signature))
    return _fingerprint_of(key) if key else None


def _body(signature: str) -> str:
    """A formatter may have folded the lines or trimmed the last newline."""
    return "".join(_ARMOUR.sub("", signature).split())


def signer_of(namespace: str, payload: bytes, signature: str) -> str | None:
    """The fingerprint of the key that made a good signature, as ssh-keygen judges.

    Whether that key counts is the policy's question.
    """
    import tempfile

    with tempfile.NamedTemporaryFile() as file:
        body = _body(signature)
        file.write(f"-----BEGIN SSH SIGNATURE-----\n{body}\n-----END SSH SIGNATURE-----\n".encode())
        file.flush()
        done = _keygen("-Y", "check-novalidate", "-n", namespace, "-s", file.name, stdin=payload)
    found = re.search(rb"^Good .* key (SHA256:\S+)", done.stdout)
    if done.returncode == 0 and found:
        return found[1].decode()
    # Taking a broken ssh-keygen for a bad seal would switch lessons off.
    if b"Could not verify signature" not in done.stdout + done.stderr:
        raise CannotCheckError(
            f"ssh-keygen could not check a seal: {_cause(done)}", "install OpenSSH 8.2 or later"
        )
    return None


def _keygen(*args: str, stdin: bytes | None = b"") -> subprocess.CompletedProcess[bytes]:
    # With no terminal and no askpass, ssh-keygen reads a passphrase from the pipe: it is never in
    # an argument, a variable or an agent, where another process could get at it.
    command = ["ssh-keygen", *args]
    kept = {name: value for name, value in os.environ.items() if name not in _ASKPASS_VARIABLES}
    environment = kept | {"SSH_ASKPASS_REQUIRE": "never"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    try:
        if stdin is None:
            return subprocess.run(command, capture_output=True)
        with posix.process_group(command, env=environment, **pipes) as process:
            output, errors = process.communicate(stdin)
        return subprocess.CompletedProcess(command, process.returncode, output, errors)
    except FileNotFoundError as error:
        raise CannotCheckError(
            "ssh-keygen was not found", "install OpenSSH 8.2 or later"
        ) from error


def _cause(done: subprocess.CompletedProcess[bytes]) -> str:
    lines = done.stderr.decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else f"exit status {done.returncode}"
