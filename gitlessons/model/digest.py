"""Short digests for the hook's path."""

from _blake2 import blake2b  # the one that hashlib hands out, without loading OpenSSL


def digest(content: bytes, key: bytes = b"") -> str:
    return blake2b(content, key=key, digest_size=8).hexdigest()
