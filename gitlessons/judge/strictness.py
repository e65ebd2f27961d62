"""Making a lesson tighter, which takes nobody's signature."""

from collections.abc import Collection

from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content, Tightening
from gitlessons.model.lesson import stricter


def tightened(content: Content, tightening: Tightening) -> Content:
    """`content` with a higher `level`, and with more `binds` and `paths`. The result is never looser."""
    result = dict(content)
    if "level" in tightening:
        result["level"] = stricter(content["level"], tightening["level"])
    if "binds" in tightening and not binds_all_of(content["binds"], tightening["binds"]):
        both = list(dict.fromkeys(content["binds"] + tightening["binds"]))
        result["binds"] = next(([wide] for wide in ("everyone", "agents") if wide in both), both)
    if "paths" in tightening and "checks" in content:
        result["checks"] = [
            check.widened(tightening["paths"]).entry for check in checks_in(content["checks"])
        ]
    return result


def binds_all_of(wide: Collection[str], narrow: Collection[str]) -> bool:
    return (
        "everyone" in wide
        or ("agents" in wide and "everyone" not in narrow)
        or set(narrow) <= set(wide)
    )
