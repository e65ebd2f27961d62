"""From a rule in plain words to checks.

A sentence compiles only if all of it is understood, up to a trailing remark. Anything else stays a reminder, because
a wrong refusal costs more trust than a missing check.
"""

import shlex
from collections.abc import Callable
from typing import NamedTuple

from gitlessons.checks.examples import is_caught
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document, stricter
from gitlessons.shell.parser import parse
from gitlessons.shell.syntax import ShellError, Simple
from gitlessons.wording import things
from gitlessons.wording import vocabulary as words
from gitlessons.wording.tokens import Cursor, Token, sentences

Checks = list[Document]


class Compiled(NamedTuple):
    checks: Checks
    level: str = "remind"
    instead: str = ""


_REMINDER = Compiled([])


def compile_rule(rule: str) -> Compiled:
    parts = [(sentence, _sentence(Cursor(sentence))) for sentence in sentences(rule)]
    unread = [sentence for sentence, compiled in parts if not compiled.checks]
    read = [compiled for _, compiled in parts if compiled.checks]
    if not read or any(token.word in words.EXCEPTIONS for sentence in unread for token in sentence):
        return _REMINDER
    checks = [check for compiled in read for check in compiled.checks]
    advice = [compiled.instead for compiled in read] + [_advice(sentence) for sentence in unread]
    if "--force-with-lease" not in rule:
        checks = list(map(_as_effect, checks))
    unique = [check for at, check in enumerate(checks) if check not in checks[:at]]
    return Compiled(unique, stricter(*(compiled.level for compiled in read)), next(filter(None, advice), ""))


def _sentence(cursor: Cursor) -> Compiled:
    cursor.skip([*words.FILLERS, (":",), (",",)])
    start = cursor.at
    level = "ask" if cursor.take(words.SOFT) else "block" if cursor.take(words.FIRM) else ""
    if not level:
        return _preference(cursor)
    cursor.skip(words.ASIDES)
    # "no npm" names a thing as "never use npm" does, but "never go" and "stop make" do not.
    verbs = _verbs(cursor) or (["use"] if cursor.tokens[start].word in ("no", "avoid") or _is_typed(cursor) else [])
    checks = _forbidden(cursor, verbs)
    if not checks:
        return _REMINDER
    if not _forbids_more(cursor.rest):
        return Compiled(checks, level, _advice(cursor.rest[1:]))
    # In 'no "sorry", no "oops" in replies' the second half qualifies the first, so they stand or fall together.
    more = _sentence(Cursor(cursor.rest))
    return more._replace(checks=checks + more.checks, level=stricter(level, more.level)) if more.checks else _REMINDER


def _forbids_more(rest: list[Token]) -> bool:
    cursor = Cursor(rest)
    return (cursor.take_word(",") | cursor.take_word("and")) and cursor.take(words.FIRM)


def _is_typed(cursor: Cursor) -> bool:
    return cursor.token.quote == "code" or cursor.token.word in ("git", "rm", "npm", "pip", "sudo", "ssh")


def _preference(cursor: Cursor) -> Compiled:
    """Use X, not Y."""
    level = "ask" if cursor.token.word == "prefer" else "block"
    said_use = cursor.take(words.PREFER)
    wanted: list[Token] = []
    while cursor.rest and cursor.token.word != "," and not any(cursor.token.word == p[0] for p in words.RATHER_THAN):
        wanted.append(cursor.advance())
    cursor.take_word(",")
    qualified = {token.word for token in wanted} & {*words.CONDITIONS, "in", "for", "on", "with", "to"}
    if not 0 < len(wanted) <= (3 if said_use else 1) or qualified or not cursor.take(words.RATHER_THAN):
        return _REMINDER
    checks = _forbidden(cursor, ["use"])
    alternative = " ".join(token.text for token in wanted)
    if not checks or _forbids_more(cursor.rest) or is_caught(checks, {"shell": alternative}):
        return _REMINDER  # "use python3, not python": no check can tell the two apart
    return Compiled(checks, level, f"Use {alternative}.")


def _verbs(cursor: Cursor) -> list[str]:
    known = sorted(((phrase, verb) for verb, all_ in words.VERBS.items() for phrase in all_), key=lambda p: -len(p[0]))
    return things.several(cursor, lambda cursor: next((verb for phrase, verb in known if cursor.take([phrase])), None))


def _forbidden(cursor: Cursor, verbs: list[str]) -> Checks:
    """The first reading that accounts for the whole sentence."""
    start = cursor.at
    for read in _readings(set(verbs)):
        cursor.at = start
        checks = read(cursor)
        if checks and _is_finished(cursor):
            return checks
    return []


def _readings(verbs: set[str]) -> list[Callable[[Cursor], Checks]]:
    if not verbs:
        return []
    if verbs <= {"push", "force"}:
        return [lambda cursor: _push(cursor, force="push" not in verbs)]
    if verbs <= {"run", "use"}:
        return [lambda cursor: _commands(cursor, "run" in verbs), *([] if "run" in verbs else [_texts])]
    if verbs <= {"write", "use"}:
        return [_texts]
    if verbs <= {"edit", "read", "write"}:
        return [lambda cursor: _paths(cursor, sorted({"read" if verb == "read" else "write" for verb in verbs}))]
    return []


def _is_finished(cursor: Cursor) -> bool:
    cursor.skip(words.ASIDES)
    if _forbids_more(cursor.rest):
        return True
    rest = [token.word for token in cursor.rest]
    is_remark = not rest or rest[0] in (",", ":", "(") or (rest[0],) in words.REASONS
    # In "a, b or c" with b unknown, the list goes on; taking only a would pass for the whole rule.
    list_goes_on = rest[:1] == [","] and (len(rest) == 2 or bool({"or", "and", ","} & set(rest[1:3])))
    return is_remark and not list_goes_on and not set(rest) & words.CONDITIONS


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
    return [{"command": things.command_check(argv)} for argv in found]


def _as_effect(check: Document) -> Document:
    """`git push --force` means any forced push, however it is spelled."""
    command = check.get("command", {})
    args, flags = command.get("args", []), command.get("flags", [])
    if command.get("program") != "git" or args[:1] != ["push"] or flags not in ([], ["-f"]) or len(args) == 2:
        return check
    push = ({"to": args[2:]} if args[2:] else {}) | ({"force": True} if flags else {})
    return {"push": push} if push else check


def _paths(cursor: Cursor, accesses: list[str]) -> Checks:
    cursor.take(words.INSIDE)
    patterns = _flat(things.several(cursor, things.paths))
    return [{"path": dict.fromkeys(accesses, patterns) | _exceptions(cursor)}] if patterns else []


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
    elif any(text.lower().endswith("-by") for text in check["contains"]):
        return [{"message": check}]
    check |= _exceptions(cursor)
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


def _advice(tokens: list[Token]) -> str:
    """A remark that says what to do instead, such as "open a PR"."""
    if not tokens or tokens[0].word not in ("use", "open", "create", "prefer", "ask", "run"):
        return ""
    text = " ".join(f"`{token.text}`" if token.quote else token.text for token in tokens).replace(" ,", ",")
    return f"{text[0].upper()}{text[1:]}."


def stated_command(text: str) -> Document:
    """A command check from a command line, as `--command` takes it."""
    try:
        (command,) = parse(text).body
        is_one = isinstance(command, Simple) and not command.redirects and not command.assignments
        argv = shlex.split(text)
    except (ShellError, ValueError):
        is_one = False
    if not is_one:
        raise LessonsError("--command takes one command with its arguments", 'as in: --command "terraform apply"')
    return {"command": things.command_check(argv)}
