"""An ast-grep rule in words. Every part is said, since a person signs what they read."""

from collections.abc import Iterator, Mapping

_RELATIONS = {"inside": "is inside", "has": "holds", "follows": "follows", "precedes": "precedes"}
_NEGATIONS = {
    "is": "is not",
    "has": "does not have",
    "holds": "does not hold",
    "follows": "does not follow",
    "precedes": "does not precede",
}
_LISTS = {"all": " and ", "any": " or "}


def config_in_words(config: Mapping[str, object]) -> str:
    """It completes "code that"."""
    parts = [_rule(config["rule"])]
    for name, rule in _mapping(config.get("constraints")).items():
        parts.append(f"where ${name} {_rule(rule)}")
    for name, rule in _mapping(config.get("utils")).items():
        parts.append(f'where "{name}" is code that {_rule(rule)}')
    return ", ".join(parts)


def _mapping(value: object) -> Mapping[str, object]:
    return value if isinstance(value, Mapping) else {}


def _rule(rule: object) -> str:
    return " and ".join(_conditions(rule)) or "is anything"


def _grouped(rule: object) -> str:
    """Brackets show how far a nested rule reaches."""
    is_simple = len(_mapping(rule)) == 1 and _mapping(rule).keys().isdisjoint(_RELATIONS)
    return _rule(rule) if is_simple else f"({_rule(rule)})"


def _conditions(rule: object) -> Iterator[str]:
    for key, value in _mapping(rule).items():
        if key in _RELATIONS:
            yield _relation(key, _mapping(value))
        elif key in _LISTS and isinstance(value, list):
            yield f"({_LISTS[key].join(map(_grouped, value))})"
        elif key == "not":
            yield _negated(value)
        else:
            yield _atom(key, value)


def _negated(rule: object) -> str:
    conditions = list(_conditions(rule))
    if len(conditions) == 1 and "not" not in _mapping(rule):
        verb, _, rest = conditions[0].partition(" ")
        if verb in _NEGATIONS:
            return f"{_NEGATIONS[verb]} {rest}"
    return f"is not code that {_grouped(rule)}"


def _relation(key: str, rule: Mapping[str, object]) -> str:
    other = {name: value for name, value in rule.items() if name not in ("stopBy", "field")}
    stop = rule.get("stopBy", "neighbor")
    notes = [f"as the `{rule['field']}`"] if "field" in rule else []
    if stop == "neighbor":
        notes.append("directly")
    elif stop != "end":
        notes.append(f"looking no further than code that {_grouped(stop)}")
    how = f" ({', '.join(notes)})" if notes else ""
    return f"{_RELATIONS[key]}{how} code that {_grouped(other)}"


def _atom(key: str, value: object) -> str:
    match key, value:
        case "pattern", str():
            return f"is like `{value}`"
        case "pattern", {"context": context, **rest}:
            part = f"the `{rest.pop('selector')}` in " if "selector" in rest else ""
            return f"is like {part}`{context}`" + (f" ({_settings(rest)})" if rest else "")
        case "kind", _:
            return f"is of kind `{value}`"
        case "regex", _:
            return f"has text that matches `{value}`"
        case "matches", str():
            return f'is "{value}"'
        case "nthChild", str() | int():
            return f"is child number {value}"
    return f"has {key} {_settings(value)}"


def _settings(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_settings(each)}" for key, each in value.items())
    return ", ".join(map(_settings, value)) if isinstance(value, list) else str(value)
