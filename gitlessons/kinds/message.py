"""The `message` check: what a commit message must, and must not, have."""

import re
from collections.abc import Iterator

from gitlessons.kinds.shared.banned import occurrences, search
from gitlessons.model.actions import Action, Message
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document

_WRITTEN_BY_GIT = (
    r"Merge (?:(?:remote-tracking )?(?:branch|tag|commit)e?s? '|pull request #|[0-9a-f]{7,} into |\S+://|\S+:\S)"
    r'|Revert "|Reapply "|(?:fixup|squash|amend)! '
)


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Message):
        return
    where = f"the message of commit {action.commit[:10]}" if action.commit else "the commit message"
    lines = action.text.rstrip().split("\n")
    for line in lines:
        if found := occurrences(check, _without_file_names(check, line)):
            yield Match(f"puts `{found[0]}` in {where}", f"message:{line.strip()}", "Reword the message.")
    # The commit-msg hook sees the whole of a message that is only partly known here.
    if not action.partial and lines[0] and not re.match(_WRITTEN_BY_GIT, lines[0]):
        for what, instead in (*_subject_faults(check, lines[0].strip()), *_body_faults(check, lines)):
            yield Match(f"{what} {where}", f"message:{lines[0].strip()}", instead)


def _without_file_names(check: Document, line: str) -> str:
    """A commit that changes CLAUDE.md has to say so, and does not thereby mention Claude."""
    are_words = check.keys() <= {"contains", "ignore_case", "any_case"} and all(map(str.isalpha, check["contains"]))
    return re.sub(r"(?i)\b\w{1,40}\.md\b|\.\w{1,40}/", " ", line) if are_words else line


def _subject_faults(check: Document, subject: str) -> Iterator[tuple[str, str]]:
    if len(subject) > check.get("max_subject", len(subject)):
        yield f"has a subject of {len(subject)} characters in", f"Shorten it to {check['max_subject']}."
    if "subject_requires" in check and search(check, check["subject_requires"], subject) is None:
        yield "has a subject of another form in", f"Write one that matches /{check['subject_requires']}/."
    if "subject_bans" in check and (found := search(check, check["subject_bans"], subject)) is not None:
        yield f"puts `{found}` in the subject of", "Reword the subject."


def _body_faults(check: Document, lines: list[str]) -> Iterator[tuple[str, str]]:
    for pattern in check.get("requires", []):
        if all(search(check, pattern, line) is None for line in lines):
            yield f"has nothing like /{pattern}/ in", "Add that to the message."
    # A long address cannot be wrapped, and a trailer must not be.
    prose = [line for line in lines[1:] if " " in line.strip() and "://" not in line and "-by: " not in line.lower()]
    if (longest := max(map(len, prose), default=0)) > check.get("max_line", longest):
        yield f"has a line of {longest} characters in", f"Wrap the body at {check['max_line']}."
    if check.get("subject_only") and any(line.strip() and "-by: " not in line.lower() for line in lines[1:]):
        yield "has a body in", "Write a subject line only."
