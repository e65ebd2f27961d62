"""The paths that a lesson expects the repository to have."""

from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content


def expected_paths(content: Content) -> list[list[str]]:
    """The patterns of each of its lists."""
    checks = checks_in(content.get("checks", []))
    lists = [patterns for check in checks for patterns in check.expected_patterns()]
    return list(filter(None, [*lists, content.get("when", {}).get("paths", [])]))
