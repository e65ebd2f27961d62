"""What counts as tighter. Whatever cannot be proved so is looser, since only looser needs a person."""

from gitlessons.model.lesson import LEVELS, Document, stricter, substance

_NEUTRAL = {"format", "id", "examples", "evidence", "origin"}
_COMPARED = {"level", "cap", "pinned", "binds", "when", "checks"}
_CONDITIONS = ("except", "flags", "without", "command", "change")  # each entry lets more through
_UNLIMITED_IF_ABSENT = ("in", "to", "into", "only", "after", "when")
_CATCHING = set("characters commit contains imports matches read requires servers tools write".split())
_PLACES = ("write", "read", "commit", "in", "after", "when")


def direction(old: Document, new: Document) -> str:
    """One of same, tighter and looser."""
    if not _at_least(new, old):
        return "looser"
    return "same" if _at_least(old, new) else "tighter"


def tightened(content: Document, tightening: Document) -> Document:
    """`content` with a higher `level`, and with more `binds` and `paths`. The result is never looser."""
    result = dict(content)
    if "level" in tightening:
        result["level"] = stricter(content["level"], tightening["level"])
    if "binds" in tightening and not _binds_all_of(content["binds"], tightening["binds"]):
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


def _at_least(a: Document, b: Document) -> bool:
    """Whether `a` surely holds all that `b` does."""
    wording = (substance(a).keys() | substance(b).keys()) - _NEUTRAL - _COMPARED
    return (
        all(a.get(key) == b.get(key) for key in wording)
        and all(LEVELS.index(a.get(key, "block")) >= LEVELS.index(b.get(key, "block")) for key in ("level", "cap"))
        and (b.get("pinned", False) or not a.get("pinned", False))
        and _binds_all_of(a["binds"], b["binds"])
        and all(set(items) <= set(a.get("when", {}).get(key, [])) for key, items in b.get("when", {}).items())
        and all(any(_catches_all_of(mine, check) for mine in a.get("checks", [])) for check in b.get("checks", []))
    )


def _binds_all_of(a: list[str], b: list[str]) -> bool:
    return "everyone" in a or ("agents" in a and "everyone" not in b) or set(b) <= set(a)


def _catches_all_of(a: Document, b: Document) -> bool:
    if a.keys() != b.keys():
        return False
    (mine,), (theirs,) = a.values(), b.values()
    return all(_field_at_least(key, mine, theirs) for key in mine.keys() | theirs.keys())


def _field_at_least(key: str, a: Document, b: Document) -> bool:
    if key == "names":
        return key not in b or (key in a and set(a[key]) <= set(b[key]))
    if key == "before":
        return set(b.get(key, ["end"])) <= set(a.get(key, ["end"]))
    if key in _CONDITIONS:
        return set(a.get(key, [])) <= set(b.get(key, []))
    if key in _UNLIMITED_IF_ABSENT:
        return key not in a or (key in b and set(b[key]) <= set(a[key]))
    if key in _CATCHING:
        return set(b.get(key, [])) <= set(a.get(key, []))
    if key.startswith("max_"):
        return key not in b or (key in a and a[key] <= b[key])
    if key in ("bare", "exact", "force", "generated"):
        return bool(b.get(key) or not a.get(key))
    return a.get(key) == b.get(key)
