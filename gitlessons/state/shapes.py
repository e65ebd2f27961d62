"""The shape of each state file. One that has been given another shape counts as damaged.

The hook cannot afford to load a schema validator, so a shape is a Python value that looks like
what it describes:

- a type, a test, or a tuple of shapes to choose from;
- a set of allowed words;
- a list with one shape for all of its items, or with one for each;
- a mapping, in which a key that ends in ? may be missing, and the key `str` stands for all others.
"""

from gitlessons.model.lesson import LEVELS
from gitlessons.model.record import Any


def _is_check(entry: object) -> bool:
    from gitlessons.kinds import table  # few files hold one

    return table.is_well_formed(entry)


_NUMBER, _NONE = (int, float), type(None)
_LEVEL = set(LEVELS)
_VERSION = {
    "digest": str,
    "signer": str,
    "document": {"id": str, "status": str, "decisions": [dict]},
}
_POLICY = [{"digest": str, "signer": str, "document": {"action": str, "by": str}}]
_WHERE = {"session": str, "turn": str}
_LESSON = {
    "id": str,
    "rule": str,
    "level": _LEVEL,
    "binds": [str],
    "checks?": [_is_check],
    "when?": {str: [str]},
    "examples?": {str: [dict]},
    "origin?": dict,
    "why?": str,
    "instead?": str,
}
_COUNTS = {
    "applied": int,
    "caught": int,
    "broken": int,
    "since": int,
    "stirred": [_NUMBER, int],
    "before?": [int, int],
}
_ALLOWANCE = {
    "lesson": str,
    "subject": str,
    "used": dict,
    "until": _NUMBER,
    "session?": str,
    "asked?": [str, str],
}
_FILE_STATE = [int, str, str, str]

# By a file's name, or by that of its folder.
SHAPES: dict[str, Any] = {
    "agreed.json": {str: [str]},
    "cases.json": {str: {"of": list, "runs": {str: {"outcome": str}}}},
    "counts.json": {
        "lessons?": {str: _COUNTS | {"allowed_in_a_row?": int}},
        "unused?": {str: _COUNTS | {"allowed_in_a_row?": int}},
        "days?": {str: int},
        **dict.fromkeys(("turns?", "logged?", "scanned?"), int),
    },
    "decided.json": {"versions?": {str: [_VERSION]}, "founding?": _POLICY},
    "disputed-exceptions.json": {"digests?": [str]},
    "errands.json": {"errands?": [{"name": str, "session": str, "arguments": dict}]},
    "fingerprint-key.json": {"key": str},
    "habits.json": {
        "allowed?": {str: _NUMBER},
        "procedures?": {str: {str: _NUMBER}},
        "drafted?": [str],
    },
    "jobs.json": {
        "jobs?": [
            {"transcript": str, "turn": str, "fingerprint": str, "is_repeat": bool, "at": _NUMBER}
        ],
        "runs?": [_NUMBER],
        "mentioned?": _NUMBER,
    },
    "kept.json": {str: _LESSON},
    "linked.json": {str: {"policy": _POLICY, "signed": [_VERSION], "tip": str}},
    "model-calls.json": {str: int},
    "outbox.json": {
        "letters?": [{"text": str, "session": str, "about": str, "is_offer": bool}],
        "offered?": dict,
    },
    "passes.json": {"suspended?": {str: _NUMBER}, "passes?": [_ALLOWANCE]},
    "pending.json": {
        **dict.fromkeys(("root", "ref", "old", "commit", "subject", "founding"), str),
        "paths": [str],
        "versions": [_VERSION],
        "founded": (_POLICY[0], _NONE),
        "spent_files": [str],
    },
    "scanned.json": {str: str},
    "seen.json": {
        "policy": _POLICY,
        "versions": [{"version": _VERSION, "arrived": int}],
        "erased_by": [str],
        **dict.fromkeys(("tip", "shallow", "offered"), str),
    },
    "signals.json": {
        "signals?": [{"kind": str, "fingerprint": str, "at": _NUMBER, "number": int, **_WHERE}]
    },
    "tightened.json": {str: {"level?": _LEVEL, "binds?": [str], "paths?": [str], "until?": str}},
    "caches/blobs.json": {str: {str: str}},
    "caches/digests.json": {str: {str: [str, str]}},
    "caches/removals.json": {str: {str: [[str, bool]]}},
    "caches/valid.json": {str: [str]},
    "deferred": {"deferred": bool},
    "readings/model-checks.json": {str: ([[str, int, str]], dict)},
    "refused": {
        "at": _NUMBER,
        "matches": {str: str},
        "agent?": (str, _NONE),
        "follows?": _NUMBER,
        **dict.fromkeys(("session?", "name?", "level?"), str),
    },
    "refused-lately": {"entries": [{"at": _NUMBER, "agent": (str, _NONE), "what": [str]}]},
    "run-starts": {"call": str, "dirty": dict},
    "runs": {
        "runs": [
            {
                "program": str,
                "args": [str],
                "outcome": str,
                "after": [str],
                "dirty": dict,
                "call": str,
            }
        ]
    },
    "sessions": {"seen_at": _NUMBER, "knows?": dict, "briefed?": list},
    "turns": {
        "clone": [str, str, str, str],
        "session": str,
        "lesson_ids": str,
        "files": dict,
        "own": {str: [(_FILE_STATE, _NONE), str, bool]},
        **dict.fromkeys(("began_at", "looked_at", "sent_back"), int),
    },
    "undo": {"id": str, "root": str, "left": {str: str}, "uncommitted": [str], "set_aside": str},
    "watched": {"files": {str: {"before": str, "after": str, "where": _WHERE, "at": _NUMBER}}},
}


def is_well_formed(name: str, data: object) -> bool:
    shape = SHAPES.get(name) or SHAPES.get(name.partition("/")[0], dict)
    return data == {} or _all_fit([data], shape)


def _all_fit(values: list[Any], shape: Any) -> bool:
    """Many at once, since a file may hold thousands of things of one shape."""
    if not values:
        return True
    if isinstance(shape, type):
        return _are(values, shape)
    if callable(shape):
        return all(map(shape, values))
    if isinstance(shape, tuple):
        return _are(values, shape) if shape is _NUMBER else _each_fits_one(values, shape)
    if isinstance(shape, set):
        return _are(values, str) and shape.issuperset(values)
    if isinstance(shape, list):
        return _are(values, list) and _items_fit(values, shape)
    return _are(values, dict) and _keys_fit(values, shape)


def _are(values: list[Any], kind: type | tuple[type, ...]) -> bool:
    return all(issubclass(each, kind) for each in set(map(type, values)))


def _each_fits_one(values: list[Any], shapes: tuple[Any, ...]) -> bool:
    return all(any(_all_fit([value], shape) for shape in shapes) for value in values)


def _items_fit(lists: list[list[Any]], shapes: list[Any]) -> bool:
    if len(shapes) == 1:
        return _all_fit([item for items in lists for item in items], shapes[0])
    if set(map(len, lists)) != {len(shapes)}:
        return False
    return all(_all_fit([items[at] for items in lists], shape) for at, shape in enumerate(shapes))


def _keys_fit(mappings: list[dict[str, Any]], shapes: dict[Any, Any]) -> bool:
    named = {key.removesuffix("?"): shape for key, shape in shapes.items() if key is not str}
    for name, shape in named.items():
        values = [mapping[name] for mapping in mappings if name in mapping]
        is_missing = name in shapes and len(values) < len(mappings)
        if is_missing or not _all_fit(values, shape):
            return False
    if str not in shapes:
        return True
    others = [value for each in mappings for key, value in each.items() if key not in named]
    return _all_fit(others, shapes[str])
