"""Checking ordinary SSH signatures without starting a process.

A process for each seal would be most of the time of `verify`. A signature that is unusual in any
way, or made by a hardware key or with a certificate, is still for ssh-keygen to judge. The format
is OpenSSH's PROTOCOL.sshsig.
"""

import base64
import hashlib
from contextlib import suppress

_MAGIC = b"SSHSIG"
_START = _MAGIC + (1).to_bytes(4)  # the version
_RSA_BITS = range(2048, 8193)  # OpenSSH's own limits depend on its version and on the system
_ED25519_ORDER = 2**252 + 27742317777372353535851937790883648493


class UnusualSignatureError(Exception):
    """Only ssh-keygen can tell whether it is good."""


def signing_key(namespace: str, payload: bytes, encoded: str) -> bytes | None:
    """The public key that signed, as SSH encodes it, or None if the signature is bad.

    `encoded` is the signature's base64.
    """
    try:
        return _signing_key(namespace, payload, encoded)
    except ValueError as error:  # bad base64, a field too many or too few, a malformed key
        raise UnusualSignatureError from error


def _signing_key(namespace: str, payload: bytes, encoded: str) -> bytes | None:
    data = base64.b64decode(encoded)
    _expect(base64.b64encode(data).decode() == encoded and data.startswith(_START))
    key, its_namespace, reserved, hash_name, signature = _strings(data[len(_START) :])
    _expect(its_namespace == namespace.encode() and not reserved)
    _expect(hash_name in (b"sha256", b"sha512"))
    digest = hashlib.new(hash_name.decode(), payload).digest()
    signed = _MAGIC + _joined(its_namespace, reserved, hash_name, digest)
    return key if _is_good(key, signature, signed) else None


def _expect(is_usual: bool) -> None:
    if not is_usual:
        raise UnusualSignatureError


def _is_good(key: bytes, signature: bytes, signed: bytes) -> bool:
    key_type, *parts = _strings(key)
    algorithm, value = _strings(signature)
    if key_type == algorithm == b"ssh-ed25519":
        (point,) = parts
        return _is_good_ed25519(point, value, signed)
    if key_type == b"ssh-rsa" and algorithm in (b"rsa-sha2-256", b"rsa-sha2-512"):
        return _is_good_rsa(parts, algorithm, value, signed)
    _expect(key_type == algorithm == b"ecdsa-sha2-nistp256")
    return _is_good_ecdsa(parts, value, signed)


def _is_good_ed25519(point: bytes, value: bytes, signed: bytes) -> bool:
    """The kind that `init` makes. libsodium loads and checks in half the time of OpenSSL."""
    from nacl import bindings, exceptions

    _expect(len(point) == 32 and len(value) == 64)
    with suppress(exceptions.BadSignatureError):
        bindings.crypto_sign_open(value + signed, point)
        return True
    # It also refuses weak points and oversized numbers, which OpenSSH may accept.
    _expect(bindings.has_crypto_core_ed25519)
    _expect(all(map(bindings.crypto_core_ed25519_is_valid_point, (point, value[:32]))))
    _expect(int.from_bytes(value[32:], "little") < _ED25519_ORDER)
    return False


def _is_good_rsa(parts: list[bytes], algorithm: bytes, value: bytes, signed: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import padding, rsa

    exponent, modulus = map(_number, parts)
    bits = modulus.bit_length()
    _expect(bits in _RSA_BITS and exponent == 65537 and len(value) * 8 == bits)
    key = rsa.RSAPublicNumbers(exponent, modulus).public_key()
    hashing = hashes.SHA256() if algorithm == b"rsa-sha2-256" else hashes.SHA512()
    with suppress(InvalidSignature):
        key.verify(value, signed, padding.PKCS1v15(), hashing)
        return True
    return False


def _is_good_ecdsa(parts: list[bytes], value: bytes, signed: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec, utils

    curve, point = parts
    is_uncompressed = point.startswith(b"\4")
    _expect(curve == b"nistp256" and is_uncompressed)
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    r, s = map(_number, _strings(value))
    with suppress(InvalidSignature):
        key.verify(utils.encode_dss_signature(r, s), signed, ec.ECDSA(hashes.SHA256()))
        return True
    return False


def _number(data: bytes) -> int:
    """Only in its shortest spelling, since OpenSSH takes a key's fingerprint of that."""
    number = int.from_bytes(data, signed=True)
    _expect(number > 0 and len(data) == number.bit_length() // 8 + 1)
    return number


def split_string(data: bytes) -> tuple[bytes, bytes]:
    """The string that `data` starts with, and the rest."""
    end = 4 + int.from_bytes(data[:4])
    if end > len(data):
        raise ValueError("the data is cut short")
    return data[4:end], data[end:]


def _strings(data: bytes) -> list[bytes]:
    """No structure here has more than five."""
    found: list[bytes] = []
    while data:
        _expect(len(found) < 5)
        string, data = split_string(data)
        found.append(string)
    return found


def _joined(*strings: bytes) -> bytes:
    return b"".join([len(string).to_bytes(4) + string for string in strings])
