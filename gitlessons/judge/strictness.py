"""Making a lesson tighter, which takes nobody's signature."""

from collections.abc import Collection

from gitlessons.model.lesson import Document, stricter

_PLACES = ("write", "read", "commit", "in", "after", "when")


def tightened(content: Document, tightening: Document) -> Document:
    """`content` with a higher `level`, and with more `binds` and `paths`. The result is never looser."""
    result = dict(content)
    if "level" in tightening:
        result["level"] = stricter(content["level"], tightening["level"])
    if "binds" in tightening and not binds_all_of(content["binds"], tightening["binds"]):
        both = list(dict.fromkeys(content["binds"] + tightening["binds"]))
        result["binds"] = next(([wide] for wide in ("everyone", "agents") if wide in both), both)
    if "paths" in tightening and "checks" in content:
        result["checks"] = [
            {kind: check if kind == "branch" else _widened(check, tightening["paths"]) for kind, check in entry.items()}
            for entry in content["checks"]
        ]
    return result


def _widened(check: Document, paths: list[str]) -> Document:
    wider = {key: list(dict.fromkeys(check[key] + paths)) for key in _PLACES if key in check}
    exceptions = [path for path in check.get("except", []) if path not in paths]
    return {key: value for key, value in (check | wider | {"except": exceptions}).items() if value != []}


def binds_all_of(wide: Collection[str], narrow: Collection[str]) -> bool:
    return "everyone" in wide or ("agents" in wide and "everyone" not in narrow) or set(narrow) <= set(wide)
