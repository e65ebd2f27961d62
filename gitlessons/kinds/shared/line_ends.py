"""What an editor puts around a file's lines: the CR of a CRLF, and a byte order mark."""

from functools import lru_cache

from gitlessons.kinds.shared.banned import BannedText

_BOM = "\ufeff"
# As they are, and as RE2 can spell them, in lower case.
_SPELLINGS = ("\r", r"\r", r"\x0d", r"\x{d}", r"\x{0d}", r"\x{000d}", r"\015", _BOM, "feff}")


def has_editors_marks(text: str) -> bool:
    return "\r" in text or _BOM in text


@lru_cache(maxsize=1)  # each check brings the same text
def without_editors_marks(text: str) -> str:
    """With them, `;$` would match no line of a file from Windows, and `\\s$` every line."""
    text = text.replace("\r\n", "\n").removesuffix("\r")
    # Lines of several files may have been joined.
    return text.replace(f"\n{_BOM}", "\n").removeprefix(_BOM)


def names_editors_marks(check: BannedText) -> bool:
    """As "no CRLF" does. Such a check sees them."""
    in_patterns = " ".join(check.get("matches", [])).lower()
    in_texts = " ".join(check.get("contains", []))
    return has_editors_marks(in_texts) or any(each in in_patterns for each in _SPELLINGS)
