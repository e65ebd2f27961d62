"""Text that must not go into a lesson: secrets, and characters that a reviewer cannot see."""

import re
import unicodedata
from functools import cache, lru_cache

from gitlessons.model.secrets import redacted, secrets_in


@lru_cache(maxsize=1024)
def objection(text: str) -> str | None:
    """Why this text is refused, with the place but never the secret itself."""
    for at in _hidden(text):
        name = f"U+{ord(text[at]):04X} {unicodedata.name(text[at], '')}".strip()
        return f"holds an invisible character ({name}) at character {at + 1}"
    for secret in secrets_in(text, _secret_patterns()):
        return f"holds what looks like a secret ({secret.kind}) at character {secret.start + 1}"
    return None


def cleaned(text: str) -> str:
    """For what was overheard, which nobody can be asked to correct."""
    hidden = set(_hidden(text))
    visible = "".join(letter for at, letter in enumerate(text) if at not in hidden)
    return redacted(visible, _secret_patterns())


def _hidden(text: str) -> list[int]:
    # Slow to load, and reading commands screen nothing.
    from gitlessons.wording.invisible import invisible_in

    return [found.start() for found in invisible_in(text)]


@cache
def _secret_patterns() -> list[tuple[str, re.Pattern[str]]]:
    # Slow to import, and only proposing and approving need it.
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

    detectors: dict[str, type] = get_mapping_from_secret_type_to_class()
    # An address is no secret, and the Artifactory pattern takes any long word that starts with APP
    # or API.
    wanted = {
        kind: cls
        for kind, cls in detectors.items()
        if not kind.startswith(("Public IP", "Artifactory"))
    }
    return [
        (kind, pattern) for kind, cls in wanted.items() for pattern in getattr(cls, "denylist", [])
    ]
