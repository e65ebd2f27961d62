"""Every way to miss the schema has an error that names the cause."""

import pytest
from gitlessons.files.reader import FileError, YamlFile
from gitlessons.files.schema import valid_lesson
from gitlessons.files.writer import as_strings

from tests.files.test_yaml_events import LESSONS


def problem(document):
    try:
        valid_lesson(YamlFile("", document))
    except FileError as error:
        return error.problem
    return None


def spoilt(value):
    """The value with each of its parts, in turn, left out or replaced."""
    yield from ("", "(?=", "../x", "a; b", "0", [], {}, {"other": "x"})
    if isinstance(value, dict):
        for key, item in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: changed} for changed in spoilt(item))
    elif isinstance(value, list) and value:
        yield from ([changed] for changed in spoilt(value[0]))


def test_no_fault_in_any_kind_of_check_goes_unexplained():
    by_kind = {kind: check for each in LESSONS for check in each["checks"] for kind in check}
    checks = [check for whole in by_kind.values() for check in spoilt(as_strings(whole))]
    problems = {problem({"rule": "r", "checks": [check]}) for check in checks} - {None}
    assert len(problems) > 20
    assert not [text for text in problems if text.endswith(("is not valid", ": "))]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"checks": [{"lint": {"command": "ruff", "timeout": "99"}}]}, "timeout must be at most 20"),
        ({"format": "1", "id": "abcd", "status": "active", "seal": "x"}, "decisions is missing"),
        ({"id": "abcd\n"}, "id must match ^[a-z][a-z0-9]{3,31}$"),
        ({"checks": [{"text": {"matches": "caf\udce9"}}]}, "text is not UTF-8"),
        ({"why": "😀" * 2000}, None),
    ],
    ids=ascii,
)
def test_the_error_names_the_cause(fields, expected):
    assert problem({"rule": "r", **fields}) == expected
