"""Taking a case's result from a report that another run wrote."""

import hashlib
import re

from gitlessons.model.content import Content
from gitlessons.proving import cases
from gitlessons.proving.junit import Test


def group_of(lesson_id: str) -> str:
    """The class name in our own reports."""
    return f"lessons.{lesson_id}"


def name_of(content: Content) -> str:
    """The name of a case in our own reports. An old report must not answer for a new command."""
    return f"case {hashlib.sha256(content['case']['run'].encode()).hexdigest()[:8]}"


def result_in(tests: list[Test], content: Content) -> cases.Result:
    ours = group_of(content["id"]), name_of(content)
    for test in tests:
        if (test.group, test.name) == ours:
            return cases.Result(test.outcome, test.message)
    named = _tests_named(tests, content)
    if not named:
        return cases.Result("skipped", "no report can answer for its command")
    if not all(named):
        return cases.Result("not run", "the report does not have its test")
    return cases.of_tests([test for group in named for test in group])


def _tests_named(tests: list[Test], content: Content) -> list[list[Test]]:
    """For each thing that the case's command names, the reported tests that belong to it."""
    named = []
    for node in _nodes(content["case"]["run"]):
        named.append([test for test in tests if _is_under(node, test)])
    if not named:
        for name in _evidence_tests(content):
            named.append([test for test in tests if test.full_name == name])
    return named


def _nodes(command: str) -> list[str]:
    """Of a plain pytest command.

    With -k or -m, or with a second command, the report cannot show what it would do.
    """
    if not re.search(r"\bpytest\b", command) or re.search(r"[;&|\n]|pytest.* -[km]\b", command):
        return []
    return re.findall(r"[\w./-]+\.py(?:::[\w:]+(?:\[[^\]]*\])?)?", command)


def _evidence_tests(content: Content) -> list[str]:
    """Those that the command names, in whatever way its runner takes them."""
    names = (each["test"] for each in content.get("evidence", []) if "test" in each)
    return [name for name in names if name.rpartition("::")[2] in content["case"]["run"]]


def _is_under(node: str, test: Test) -> bool:
    """Pytest reports tests/test_a.py::Cart::test_b as tests.test_a.Cart and test_b.

    It leaves out the folders above its own root.
    """
    path, _, inner = node.partition("::")
    parts = path.removeprefix("./").removesuffix(".py").split("/")
    reported = f"{test.group}.{test.name}".lstrip(".")
    inner_names = [name for name in inner.split("::") if name]
    wanted = (".".join([*parts[at:], *inner_names]) for at in range(len(parts)))
    return any(reported == name or reported.startswith((f"{name}.", f"{name}[")) for name in wanted)
