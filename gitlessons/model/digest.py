"""Short digests for the hook's path."""

from gitlessons.startup.private_modules import blake2b


def digest(content: bytes | memoryview, key: bytes = b"") -> str:
    return blake2b(content, key=key, digest_size=8).hexdigest()
