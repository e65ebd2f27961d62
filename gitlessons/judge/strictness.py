"""Making a lesson tighter, which takes nobody's signature."""

from collections.abc import Collection

from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content, Tightening
from gitlessons.model.lesson import stricter


def tightened(content: Content, tightening: Tightening) -> Content:
    """`content` with a higher `level`, and with more `binds` and `paths`.

    The result is never looser.
    """
    result = content.copy()
    if "level" in tightening:
        result["level"] = stricter(content["level"], tightening["level"])
    if "binds" in tightening and not binds_all_of(content["binds"], tightening["binds"]):
        result["binds"] = _widest(content["binds"] + tightening["binds"])
    if "paths" in tightening and "checks" in content:
        checks = checks_in(content["checks"])
        result["checks"] = [check.widened(tightening["paths"]).entry for check in checks]
    return result


def _widest(binds: list[str]) -> list[str]:
    for wide in ("everyone", "agents"):
        if wide in binds:
            return [wide]
    return list(dict.fromkeys(binds))


def binds_all_of(wide: Collection[str], narrow: Collection[str]) -> bool:
    return (
        "everyone" in wide
        or ("agents" in wide and "everyone" not in narrow)
        or set(narrow) <= set(wide)
    )
