"""Names for lessons."""

import re
import unicodedata
from collections import Counter
from functools import cache

_SLUG_LENGTH = 40
_LETTERS = "abcdefghjkmnpqrstvwxyz"  # without those that are misread for digits


def new_id() -> str:
    import secrets  # slow to load, and most commands only read

    rest = [secrets.choice(_LETTERS + "0123456789") for _ in range(7)]
    return secrets.choice(_LETTERS) + "".join(rest)


@cache
def slug(rule: str) -> str:
    """ASCII only, since file systems disagree about other names.

    Empty for a rule with no Latin letters.
    """
    folded = re.sub("['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", rule).casefold())
    whole = "-".join(re.findall(r"[a-z0-9]+", folded))
    cut = whole[: _SLUG_LENGTH + 1].rpartition("-")[0] or whole[:_SLUG_LENGTH]
    return whole if len(whole) <= _SLUG_LENGTH else cut


def names_for(rules: dict[str, str], live: set[str]) -> dict[str, str]:
    """By id, what to type for each lesson: its slug, and its id too if that is needed.

    Live ones are found first.
    """
    slugs = {id_: slug(rule) for id_, rule in rules.items()}
    uses, live_uses = Counter(slugs.values()), Counter(slugs[id_] for id_ in live)
    names = {}
    for id_, name in slugs.items():
        rivals = live_uses if id_ in live else uses
        names[id_] = name if name and rivals[name] == 1 else f"{name}-{id_}".removeprefix("-")
    return names


def file_name(lesson_id: str, rule: str) -> str:
    return f"{slug(rule)}-{lesson_id}.yaml".removeprefix("-")


def id_in(path: str) -> str:
    """The id that a file's name claims."""
    return re.split(r"[-/]", path.rpartition(".")[0])[-1]
