"""The patterns of cues.toml."""

import os
import re
import tomllib
from functools import cache

_WORD = "a-z\xdf-\xff"  # Chinese and Japanese have no edges between words


@cache
def _tables() -> dict[str, dict[str, str]]:
    with open(os.path.join(os.path.dirname(__file__), "cues.toml"), "rb") as file:
        return tomllib.load(file)


@cache
def cue(name: str, is_ascii: bool = False) -> re.Pattern[str]:
    """With `is_ascii` Chinese and Japanese are left out, since compiling takes most of the time that hearing does."""
    texts = [text for language, text in _tables()[name].items() if not (is_ascii and language in ("zh", "ja"))]
    choices = (choice for text in texts for choice in re.split(r",\s+", text.strip()))
    edge = rf"(?:(?<![{_WORD}])|(?![{_WORD}]))"
    return re.compile(rf"{edge}(?:{'|'.join(choices)}){edge}")


def has(name: str, text: str) -> bool:
    return cue(name, text.isascii()).search(text) is not None
