"""What a model may say of a lesson."""

from collections.abc import Mapping

from gitlessons.model.content import CheckEntry, Content, as_content

# One would run the model's command. The other fits any rule, so only `enforce` suggests it.
FORBIDDEN_KINDS = ("lint", "model")
_FIELDS = ("rule", "why", "instead", "level", "when", "checks", "examples")
_GROUPS = ("violates", "fine")
_DEEPEST = 40


def allowed_fields(answer: Mapping[str, object]) -> Content:
    """Still to be validated. An id, an audience, a status or a case is left out."""
    filled = _filled(answer, 0)
    given = filled if isinstance(filled, dict) else {}
    fields = {key: given[key] for key in _FIELDS if given.get(key)}
    if groups := {group: given[group] for group in _GROUPS if group in given}:
        fields.setdefault("examples", groups)
    if answer.get("checks") is not None:
        checks = given.get("checks", [])
        fields["checks"] = checks if isinstance(checks, list) else [checks]
    return as_content(fields)


def _filled(value: object, depth: int) -> object:
    """Models write null or an empty list for a field that they do not use."""
    if depth > _DEEPEST:
        return "too deep"
    if isinstance(value, Mapping):
        used = {key: item for key, item in value.items() if item not in (None, [])}
        return {key: _filled(item, depth + 1) for key, item in used.items()}
    if isinstance(value, list):
        return [_filled(item, depth + 1) for item in value]
    return value


def has_forbidden_kind(checks: list[CheckEntry]) -> bool:
    return any(kind in FORBIDDEN_KINDS for entry in checks for kind in entry)
