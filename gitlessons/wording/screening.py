"""Text that must not go into a lesson: secrets, and characters that a reviewer cannot see."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import regex

from gitlessons.model.secrets import redacted, secrets_in

_INVISIBLE = regex.compile(r"(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffb]")
_JOINING = (
    r"[\p{Arabic}\p{Syriac}\p{Nko}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}\p{Tamil}"
    r"\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Myanmar}\p{Khmer}\p{Tibetan}\u0640\u064b-\u0655]"
)
_TAGS = "|".join("".join(chr(0xE0000 + ord(letter)) for letter in region) for region in ("gbeng", "gbsct", "gbwls"))
_NEEDED = regex.compile(
    rf"""(?x)
    (?<=\p{{Extended_Pictographic}}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?=\p{{Extended_Pictographic}})
    | (?<=\p{{Extended_Pictographic}})[\ufe0e\ufe0f] | (?<=[0-9\#*])\ufe0f(?=\u20e3)
    | (?<=\U0001f3f4)(?:{_TAGS})\U000e007f  # the three flags spelled in tags; any other run of them is hidden text
    | (?<={_JOINING})[\u200c\u200d]
    | (?<=\p{{Han}})[\ufe00-\ufe02\U000e0100-\U000e01ef] | (?<=\p{{Mongolian}})[\u180b-\u180f]
    """
)


def objection(text: str) -> str | None:
    """Why this text is refused, with the place but never the secret itself."""
    for found in _hidden(text):
        name = f"U+{ord(found[0]):04X} {unicodedata.name(found[0], '')}".strip()
        return f"holds an invisible character ({name}) at character {found.start() + 1}"
    for secret in secrets_in(text, _secret_patterns()):
        return f"holds what looks like a secret ({secret.kind}) at character {secret.start + 1}"
    return None


def cleaned(text: str) -> str:
    """For what was overheard, which nobody can be asked to correct."""
    hidden = {found.start() for found in _hidden(text)}
    return redacted("".join(letter for at, letter in enumerate(text) if at not in hidden), _secret_patterns())


def _hidden(text: str) -> Iterator[regex.Match[str]]:
    needed = {at for found in _NEEDED.finditer(text) for at in range(*found.span())}
    return (found for found in _INVISIBLE.finditer(text) if found.start() not in needed)


@cache
def _secret_patterns() -> list[tuple[str, re.Pattern[str]]]:
    # Slow to import, and only proposing and approving need it.
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

    detectors: dict[str, type] = get_mapping_from_secret_type_to_class()
    # An address is no secret, and the Artifactory pattern takes any long word that starts with APP or API.
    wanted = {kind: cls for kind, cls in detectors.items() if not kind.startswith(("Public IP", "Artifactory"))}
    return [(kind, pattern) for kind, cls in wanted.items() for pattern in getattr(cls, "denylist", [])]
