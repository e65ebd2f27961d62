"""The ways to read what follows a verb. Each gives checks, or none if that is not what the words say."""

import re
from collections.abc import Callable

from gitlessons.model.globs import covers
from gitlessons.model.lesson import Document
from gitlessons.wording import things
from gitlessons.wording import vocabulary as words
from gitlessons.wording.tokens import Cursor

Checks = list[Document]


def readings(verbs: set[str]) -> list[Callable[[Cursor], Checks]]:
    if not verbs:
        return []
    if verbs <= {"push", "force"}:
        return [lambda cursor: _push(cursor, force="push" not in verbs)]
    if verbs <= {"run", "use"}:
        return [lambda cursor: _commands(cursor, "run" in verbs), *([] if "run" in verbs else [_texts])]
    if verbs == {"commit"}:  # "never commit .env" is about a file's being tracked, which no check says
        return [lambda cursor: _texts(cursor) if cursor.token.text in words.CODE_WORDS else []]
    if verbs <= {"write", "use"}:
        return [_texts]
    if verbs <= {"edit", "read", "write"}:
        return [lambda cursor: _paths(cursor, sorted({"read" if verb == "read" else "write" for verb in verbs}))]
    return []


def _push(cursor: Cursor, force: bool) -> Checks:
    cursor.skip([*words.ASIDES, ("changes",), ("code",), ("commits",), ("anything",)])
    check: Document = {}
    if cursor.take_word("to", "on", "into", "onto") or cursor.token.word in words.BRANCHES:
        check["to"] = things.several(cursor, things.branch)
    if force:
        check["force"] = True
    if not check:
        return [{"command": {"program": "git", "args": ["push"]}}]  # or nobody could ever push
    return [{"push": check}] if all(check.values()) else []


def _commands(cursor: Cursor, said_run: bool) -> Checks:
    found = things.several(cursor, lambda cursor: things.command(cursor, said_run))
    return [{"command": things.command_check(argv)} for argv in _completed(found)]


def _completed(commands: list[list[str]]) -> list[list[str]]:
    """In "terraform apply or destroy" the second shares the first's program."""
    whole: list[list[str]] = []
    for argv in commands:
        if argv[0] in words.SUBCOMMANDS - words.PROGRAMS:
            if not whole or len(whole[-1]) < 2:
                return []
            argv = [*(word for word in whole[-1] if not word.startswith("-"))][:-1] + argv
        whole.append(argv)
    return whole


def _paths(cursor: Cursor, accesses: list[str]) -> Checks:
    cursor.take(words.INSIDE)
    patterns = _flat(things.several(cursor, things.paths))
    exceptions = _exceptions(cursor) or ({"except": words.ENV_TEMPLATES} if ".env.*" in patterns else {})
    check = {"path": dict.fromkeys(accesses, patterns) | exceptions}
    are_lock_files = all(covers(words.LOCK_FILES, pattern) for pattern in patterns)
    return [as_generated(check) if are_lock_files else check] if patterns else []


def as_generated(check: Document) -> Document:
    return {"path": check["path"] | {"generated": True}} if "write" in check.get("path", {}) else check


def _texts(cursor: Cursor) -> Checks:
    banned = things.several(cursor, things.text)
    if not banned:
        return []
    check: Document = {"contains": _flat([each.texts for each in banned])}
    if any(each.ignore_case for each in banned):
        check["ignore_case"] = True
    cursor.skip(words.ASIDES)
    if cursor.take(words.INSIDE):
        cursor.skip(words.ARTICLES)
        if cursor.take(words.MESSAGES):
            return [{"message": check}]
        check["in"] = _flat(things.several(cursor, things.scope))
    elif any(re.match(r"(?i)[a-z-]+-by\b|\W*generated with ", text) for text in check["contains"]):
        return [{"message": check | {"ignore_case": True}}]
    check |= _exceptions(cursor)
    if all(text.removesuffix("(") in words.BUILT_INS for text in check["contains"]):
        check["bare"] = True
    if "in" not in check and all(each.is_code for each in banned):
        check["except"] = check.get("except", []) + words.PROSE
    return [{"text": check}] if all(check.values()) and not any(each.is_common for each in banned) else []


def _exceptions(cursor: Cursor) -> Document:
    start = cursor.at
    cursor.skip([*words.ASIDES, (",",), ("(",)])
    if cursor.take(words.EXCEPT) and (patterns := _flat(things.several(cursor, things.scope))):
        cursor.take_word(")")
        return {"except": patterns}
    cursor.at = start
    return {}


def _flat(groups: list[list[str]]) -> list[str]:
    return list(dict.fromkeys(item for group in groups for item in group))
