"""Text that must not go into a lesson: secrets, and characters that a reviewer cannot see."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import regex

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

# What detect-secrets lacks, or finds only in source code.
_MORE_SECRETS = {
    "API key": r"\b(?:sk-(?:ant-|proj-)?(?=[\w-]*\d)[\w-]{24,}|AIza[\w-]{35}|[rs]k_test_\w{20,})",
    "access token": r"\b(?:github_pat_\w{30,}|(?:hf|npm|gh[pousr])_[A-Za-z0-9]{30,})",
    "bearer token": r"(?i:bearer)\s+(?=\S*\d)[\w.~+/-]{20,}",
    "password or token": (
        r"(?i)(?:password|passwd|passphrase|secret|token|api[ _-]?key|access[ _-]?key)(?:[\"']?\s*[:=]|\s+is)\s*[\"'`]?"
        r"(?=[^\s\"'`]*\d)(?=[^\s\"'`]*[a-z])(?![$<{/~.]|https?:)(?P<secret>[^\s\"'`()]{7,})"
    ),
}
_RANDOM = re.compile(r"[A-Za-z0-9+_=]{32,}")


def objection(text: str) -> str | None:
    """Why this text is refused, with the place but never the secret itself."""
    needed = {at for found in _NEEDED.finditer(text) for at in range(*found.span())}
    for found in _INVISIBLE.finditer(text):
        if found.start() not in needed:
            name = f"U+{ord(found[0]):04X} {unicodedata.name(found[0], '')}".strip()
            return f"holds an invisible character ({name}) at character {found.start() + 1}"
    for kind, start in _secrets(text):
        return f"holds what looks like a secret ({kind}) at character {start + 1}"
    return None


def _secrets(text: str) -> Iterator[tuple[str, int]]:
    for kind, pattern in _secret_patterns():
        if found := pattern.search(text):
            yield kind, found.start("secret" if "secret" in pattern.groupindex else 0)
    for found in _RANDOM.finditer(text):
        # Commit ids have no capitals, and identifiers change between case and digits far less often than this.
        classes = re.findall(r"[a-z]+|[A-Z]+|[0-9]+", found[0])
        if len(classes) > len(found[0]) / 2 and all(re.search(kind, found[0]) for kind in ("[a-z]", "[A-Z]", "[0-9]")):
            yield "a long random string", found.start()


@cache
def _secret_patterns() -> list[tuple[str, re.Pattern[str]]]:
    # Slow to import, and only proposing and approving need it.
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

    detectors: dict[str, type] = get_mapping_from_secret_type_to_class()
    # An address is no secret, and the Artifactory pattern takes any long word that starts with APP or API.
    wanted = {kind: cls for kind, cls in detectors.items() if not kind.startswith(("Public IP", "Artifactory"))}
    known = [(kind, pattern) for kind, cls in wanted.items() for pattern in getattr(cls, "denylist", [])]
    return known + [(kind, re.compile(pattern)) for kind, pattern in _MORE_SECRETS.items()]
