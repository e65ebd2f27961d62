"""Characters that a reader cannot see, apart from those that a script or an emoji needs."""

from collections.abc import Iterator

import regex

_INVISIBLE = regex.compile(
    r"(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffb]"
)
_JOINING = (
    r"[\p{Arabic}\p{Syriac}\p{Nko}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}\p{Tamil}"
    r"\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Myanmar}\p{Khmer}\p{Tibetan}\u0640\u064b-\u0655]"
)


def _in_tags(text: str) -> str:
    return "".join(chr(0xE0000 + ord(letter)) for letter in text)


# The three flags that are spelled in tags. Any other run of tags is hidden text.
_TAGS = "|".join(map(_in_tags, ("gbeng", "gbsct", "gbwls")))
_NEEDED = regex.compile(
    rf"""(?x)
    (?<=\p{{Extended_Pictographic}}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?=\p{{Extended_Pictographic}})
    | (?<=\p{{Extended_Pictographic}})[\ufe0e\ufe0f] | (?<=[0-9\#*])\ufe0f(?=\u20e3)
    | (?<=\U0001f3f4)(?:{_TAGS})\U000e007f
    | (?<={_JOINING})[\u200c\u200d]
    | (?<=\p{{Han}})[\ufe00-\ufe02\U000e0100-\U000e01ef] | (?<=\p{{Mongolian}})[\u180b-\u180f]
    """
)


def invisible_in(text: str) -> Iterator[regex.Match[str]]:
    needed = {at for found in _NEEDED.finditer(text) for at in range(*found.span())}
    return (found for found in _INVISIBLE.finditer(text) if found.start() not in needed)
