"""From a rule in plain words to checks.

A sentence compiles only if all of it is understood, up to a trailing remark. Anything else stays a reminder, because
a wrong refusal costs more trust than a missing check.
"""

from typing import NamedTuple

from gitlessons.model.lesson import Document, stricter
from gitlessons.wording import things
from gitlessons.wording import vocabulary as words
from gitlessons.wording.advice import advice_in, refuses
from gitlessons.wording.readings import Checks, as_generated, readings
from gitlessons.wording.tokens import Cursor, Token, sentences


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
    advice = [compiled.instead for compiled in read] + [advice_in(sentence) for sentence in unread]
    checks = list(map(_unleased if "--force-with-lease" in "".join(advice) else _as_effect, checks))
    if any(refuses(checks, each) for each in advice if each):
        return _REMINDER
    names_generator = any(each.startswith("Run ") for each in advice)
    if names_generator or any(token.word in words.GENERATED for sentence, _ in parts for token in sentence):
        checks = list(map(as_generated, checks))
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
    if any(token.word in words.BY_HAND for token in cursor.tokens[: cursor.at]):
        checks = list(map(as_generated, checks))
    if not _forbids_more(cursor.rest):
        return Compiled(checks, level, advice_in(cursor.rest[1:]))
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
    if not checks or _forbids_more(cursor.rest):
        return _REMINDER
    return Compiled(checks, level, f"Use {alternative}.")


def _verbs(cursor: Cursor) -> list[str]:
    known = sorted(((phrase, verb) for verb, all_ in words.VERBS.items() for phrase in all_), key=lambda p: -len(p[0]))

    def verb(cursor: Cursor) -> str | None:
        is_advice = cursor.at > 0 and cursor.tokens[cursor.at - 1].word == "," and cursor.token.word == "use"
        return None if is_advice else next((verb for phrase, verb in known if cursor.take([phrase])), None)

    return things.several(cursor, verb)


def _forbidden(cursor: Cursor, verbs: list[str]) -> Checks:
    """The first reading that accounts for the whole sentence."""
    start = cursor.at
    for read in readings(set(verbs)):
        cursor.at = start
        checks = read(cursor)
        if checks and _is_finished(cursor):
            return checks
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


def _as_effect(check: Document) -> Document:
    """`git push --force` means any forced push, however it is spelled."""
    command = check.get("command", {})
    args, flags = command.get("args", []), command.get("flags", [])
    if command.get("program") != "git" or args[:1] != ["push"] or flags not in ([], ["-f"]) or len(args) == 2:
        return check
    push = ({"to": args[2:]} if args[2:] else {}) | ({"force": True} if flags else {})
    return {"push": push} if push else check


def _unleased(check: Document) -> Document:
    """Git's hook cannot tell --force from --force-with-lease, so a rule that wants the second is about the command."""
    if check == {"push": {"force": True}}:
        return {"command": {"program": "git", "args": ["push"], "flags": ["-f"]}}
    return check
