"""Finding banned text in a line, for the `text` and `message` checks."""

import re
from functools import cache
from typing import Any

from gitlessons.model.lesson import Document


def occurrences(check: Document, line: str) -> list[str]:
    ignore_case = check.get("ignore_case", False)
    literals = (_literal(text, ignore_case, check.get("bare", False)) for text in check.get("contains", []))
    found = [hit for literal in literals for hit in literal.findall(line)]
    for pattern in check.get("matches", []):
        # RE2 takes only valid UTF-8, which a file's lines need not be.
        valid = line.encode(errors="replace").decode()
        found += [hit[0] for hit in compile_pattern(pattern, ignore_case).finditer(valid) if hit[0]]
    return found


def offending_lines(check: Document, text: str) -> dict[int, str]:
    """By number. Most files hold none of the literals, which one search of the whole text shows."""
    fold = str.casefold if check.get("ignore_case") else str
    whole = fold(text)
    if "matches" not in check and not any(fold(literal) in whole for literal in check["contains"]):
        return {}
    return {number: line.strip() for number, line in enumerate(text.split("\n"), 1) if occurrences(check, line)}


@cache
def _literal(text: str, ignore_case: bool, bare: bool) -> re.Pattern[str]:
    """Whole words only, so that TODO passes TODO_LIST. Scripts written without spaces have no such edges."""
    start = r"(?<![A-Za-z0-9_])" if re.match(r"\w", text, re.ASCII) else ""
    start += r"(?<!\.)" if bare else ""
    end = r"(?![A-Za-z0-9_])" if re.match(r"\w", text[-1], re.ASCII) else ""
    return re.compile(start + re.escape(text) + end, re.IGNORECASE if ignore_case else 0)


@cache
def compile_pattern(pattern: str, ignore_case: bool = False) -> Any:
    """RE2 runs in linear time, so no pattern in a lesson can hang a hook."""
    import re2  # most tool calls need no pattern, and the import is a large share of a hook's time

    options = re2.Options()
    options.case_sensitive = not ignore_case
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        raise ValueError(error.args[0].decode(errors="replace")) from error
