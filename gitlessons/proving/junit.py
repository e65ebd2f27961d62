"""Reading and writing JUnit XML."""

import os
from collections import Counter
from typing import NamedTuple
from xml.etree import ElementTree

from gitlessons.model.errors import LessonsError

MAX_BYTES = 100_000_000
_MARKS = {"failure": "failed", "error": "not run", "skipped": "skipped"}


class Test(NamedTuple):
    group: str  # JUnit's classname
    name: str
    outcome: str  # passed, failed, not run, or skipped
    message: str = ""
    seconds: float = 0.0
    output: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.group}::{self.name}" if self.group else self.name


def read(path: str) -> list[Test]:
    hint = "give the report that your test runner writes, as with: pytest --junitxml FILE"
    if os.path.getsize(path) > MAX_BYTES:
        raise LessonsError(
            f"{path} is larger than {MAX_BYTES:,} bytes", "give a report of fewer tests"
        )
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise LessonsError(f"{path} is not XML: {error}", hint) from error
    if root.tag not in ("testsuite", "testsuites"):
        raise LessonsError(f"{path} is not JUnit XML", hint)
    return [_test(element) for element in root.iter("testcase")]


def _test(element: ElementTree.Element) -> Test:
    test = Test(element.get("classname", ""), element.get("name", ""), "passed")
    for tag, outcome in _MARKS.items():
        if (mark := element.find(tag)) is not None:
            message = mark.get("message") or mark.text or ""
            return test._replace(outcome=outcome, message=message.strip())
    return test


def written(tests: list[Test]) -> bytes:
    counts = Counter(test.outcome for test in tests)
    totals = {
        "tests": str(len(tests)),
        "failures": str(counts["failed"]),
        "errors": str(counts["not run"]),
        "skipped": str(counts["skipped"]),
    }
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", totals, name="git lessons")
    tags = {outcome: tag for tag, outcome in _MARKS.items()}
    for test in tests:
        case = ElementTree.SubElement(
            suite, "testcase", classname=test.group, name=test.name, time=f"{test.seconds:.3f}"
        )
        if test.outcome in tags:
            mark = ElementTree.SubElement(case, tags[test.outcome], message=_allowed(test.message))
            mark.text = _allowed(test.output)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _allowed(text: str) -> str:
    """XML has no way to hold most control characters."""
    return "".join(map(_escaped, text))


def _escaped(letter: str) -> str:
    return letter if letter.isprintable() or letter in "\n\t" else ascii(letter)[1:-1]
