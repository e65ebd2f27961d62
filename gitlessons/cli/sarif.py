"""SARIF 2.1, as GitHub's code scanning takes it."""

import re
from urllib.parse import quote

from gitlessons import __version__
from gitlessons.cli.report_places import file_of, fingerprints, worst_first
from gitlessons.model.exceptions import NEW_EXCEPTION, UNUSED_EXCEPTION
from gitlessons.model.findings import Problem
from gitlessons.model.text import counted, plain, shorten

MOST_RESULTS = 25_000  # GitHub refuses a file with more
_LONGEST_TEXT = 1024
# By how the code of a problem starts. The rest of the code is a lesson's id.
_TITLES = {
    "lesson/": "Breaks lesson {}",
    NEW_EXCEPTION: "A new exception to lesson {}",
    UNUSED_EXCEPTION: "An unused exception to lesson {}",
    "unread/": "A file was not read for lesson {}",
    "unchecked/": "The linter of lesson {} gave no verdict",
    "reminder/": "The linter or model of lesson {} was not run",
    "stale/": "No file matches lesson {}",
}
_ABOUT = "Lessons are the project's signed rules, in .lessons/."


def log(problems: list[Problem]) -> dict[str, object]:
    kept = worst_first(problems)[:MOST_RESULTS] if len(problems) > MOST_RESULTS else problems
    rules = [_rule(code) for code in dict.fromkeys(problem.code for problem in kept)]
    run: dict[str, object] = {
        "tool": {"driver": {"name": "git lessons", "version": __version__, "rules": rules}},
        "results": list(map(_result, kept, fingerprints(kept))),
    }
    if left_out := len(problems) - len(kept):
        text = f"Left out {counted(left_out, 'result')}. --format json has them all."
        notice = {"level": "warning", "message": {"text": text}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }


def _rule(code: str) -> dict[str, object]:
    kind, slash, lesson = code.rpartition("/")
    if slash:
        title = _TITLES.get(kind + slash, "A test of lesson {} did not pass").format(lesson)
        advice = f"Read the lesson with: git lessons show {lesson}"
    else:
        title = f"The lessons are not verified: {code}"
        advice = "Only an approver's signature changes them. Check with: git lessons verify"
    return {
        "id": code,
        "shortDescription": _message(title),
        "fullDescription": _message(f"{title}. {_ABOUT}"),
        "help": _message(advice),
    }


def _message(text: str) -> dict[str, str]:
    # In a SARIF message, brackets make a link and braces a placeholder.
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", shorten(plain(text), _LONGEST_TEXT))
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text)}


def _result(problem: Problem, fingerprint: str) -> dict[str, object]:
    uri = quote(file_of(problem), errors="surrogateescape")
    location = {"artifactLocation": {"uri": uri}, "region": {"startLine": problem.line or 1}}
    identities = {"gitLessons/v1": fingerprint}
    # GitHub reads only this one, which its upload action makes from the line's text. Problems that
    # have no line would all get that of the first, and become one alert.
    if not problem.line:
        identities["primaryLocationLineHash"] = fingerprint
    return {
        "ruleId": problem.code,
        "level": problem.severity,
        "message": _message(problem.in_one_line),
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": identities,
    }
