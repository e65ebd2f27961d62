"""Remembering which versions fit the schema.

Validating them all would be most of every command's time.
"""

from contextlib import suppress

from gitlessons import __version__
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.trust.versions import Version, unsuperseded

_FILE = "caches/valid.json"


def recall(clone: Clone, versions: list[Version]) -> None:
    known = set(store.read(clone, _FILE).get(__version__, []))
    for version in versions:
        version.is_known_valid = version.digest in known
    valid = {
        version.digest for version in unsuperseded(versions, versions) if version.is_understood
    }
    if not valid <= known and clone.has_lessons():
        with suppress(OSError):
            store.write(clone, _FILE, {__version__: sorted(known | valid)})
