"""What a rule says to do instead, or permits, which its checks must never refuse."""

import re
import shlex
from itertools import zip_longest

from gitlessons.judge.examples import is_caught
from gitlessons.kinds.command import CommandCheck
from gitlessons.kinds.shared.banned import occurrences
from gitlessons.kinds.text import TextCheck
from gitlessons.model.globs import covers
from gitlessons.model.lesson import Document
from gitlessons.shell.runners import PACKAGE_RUNNERS
from gitlessons.wording.grammar.clause import Clause, UnreadError
from gitlessons.wording.grammar.commands import (
    Argv,
    command_check,
    commands,
    commands_in,
    extras,
    is_only_flags,
    runner,
)
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import Token, first
from gitlessons.wording.lexicon import CJK, known

_ORDERS = ("use", "run", "write", "create", "edit")


def advice_in(clauses: list[Clause]) -> list[Clause]:
    """Other clauses give reasons, and may well mention what is forbidden."""
    said = (clause for clause in clauses if not clause.forbids and clause.opener != "because")
    return list(filter(_advises, said))


def _advises(clause: Clause) -> bool:
    start = first(clause.tokens)
    is_said_so = clause.has("fine", "must", "only")
    return is_said_so or not is_thing(start) or not clause.core.loose


def instead(clauses: list[Clause]) -> str:
    """The first advice that reads as an order, as a sentence."""
    for clause, following in zip_longest(clauses, clauses[1:]):
        words = list(map(_as_written, clause.tokens))
        text = re.sub(rf" (?=,)|(?<=[{CJK}]) (?=[{CJK}])", "", " ".join(words))
        start = clause.tokens[0]
        is_verb = start.has(*_ORDERS, "read", "import") and not start.is_inflected
        is_order = is_verb or start.word in known("orders")
        if clause.forbids or clause.is_reason or any(token.aside for token in clause.tokens):
            continue
        if is_order and len(words) > 1:
            return f"{text[0].upper()}{text[1:]}."
        named = [_as_written(t) for t in clause.tokens if commands(t)]
        is_preferred = len(words) == 1 and following and following.opener == ","  # "uv, not pip"
        if len(named) == 1 and (clause.core.has("use") or is_preferred):
            return f"Use {named[0]}."
    return ""


def _as_written(token: Token) -> str:
    return f"`{token.text}`" if token.quote and not token.has("typed") else token.text


def narrowed(entry: Document, advice: list[Clause]) -> Document:
    """The check, changed so that it lets the advice through."""
    ((kind, check),) = entry.items()
    wants_lease = any("--force-with-lease" in t.text for each in advice for t in each.things)
    is_forced_push = check.get("force")
    if wants_lease and (is_forced_push or entry == {"command": {"flags": ["--force"]}}):
        if "to" in check:
            raise UnreadError
        # Git's hook cannot tell the two apart, so this has to be about the command.
        kind, check = "command", {"program": "git", "args": ["push"], "flags": ["-f"]}
    for clause in advice:
        check = _NARROWERS[kind](check, clause) if kind in _NARROWERS else check
    if any(_writes_it(check, clause) for clause in advice):
        raise UnreadError
    return {kind: check}


def _recommends(clause: Clause) -> bool:
    """Other advice may only mention what is forbidden, as "remove any x" does."""
    is_order = clause.opening.has("use", "run", "write") and not clause.opening.is_inflected
    return is_order or (clause.has("fine") and not clause.paths)


def _writes_it(check: Document, clause: Clause) -> bool:
    texts = [token.text for token in clause.core.things if token.quote and _recommends(clause)]
    return any(occurrences(TextCheck(check).fields, text) for text in texts)


def _with(check: Document, field: str, values: list[str]) -> Document:
    merged = list(dict.fromkeys([*check.get(field, []), *values]))
    return check | {field: merged} if values else check


def _command(check: Document, clause: Clause) -> Document:
    things = [token for token in clause.things if token.text not in known("tools")]
    has_placeholder = any("<" in token.text for token in things)
    for argv in (_as_runner(argv, check) for argv in commands_in(things, surely=True)):
        if not is_caught([{"command": check}], {"shell": _whole_line(argv, check)}):
            continue
        words = extras(check, argv)
        names_a_file = any(re.search("/|::", word) for word in words if word in argv[1:])
        if names_a_file or (has_placeholder and not words):  # "pytest <file>"
            check = check | {"exact": True}
        elif not words and _recommends(clause):
            raise UnreadError
        else:
            check = _with(check, "without", words)
    is_about_it = all(_names(token, check) for token in clause.core.things)
    is_a_place = clause.has("fine") and is_about_it
    return _with(check, "except", clause.paths) if is_a_place else check


def _names(token: Token, check: Document) -> bool:
    return any(_is_the_same(argv, check) for argv in commands(token))


def _as_runner(argv: Argv, check: Document) -> Argv:
    """To use uv and not python is to use `uv run python`."""
    lines = ([*argv, "run"], [*argv, "exec"])
    runners = (line for line in lines if " ".join(line) in PACKAGE_RUNNERS)
    return next(runners, argv) if check.get("program") in known("project_tools") else argv


def _is_the_same(argv: Argv, check: Document) -> bool:
    own = command_check(argv)
    return all(own.get(key) == check.get(key) for key in ("program", "args", "flags"))


def _whole_line(argv: Argv, check: Document) -> str:
    """Advice may name only a runner or a flag, which the forbidden command is to be used with."""
    line, own = shlex.join(argv), CommandCheck(check).line
    if runner(argv) == line:
        return f"{line} {own}"
    if is_only_flags(argv) and "flags" not in check:
        return f"{own} {line}" if line.startswith("-") else f"{line} {own}"
    return line


def _path(check: Document, clause: Clause) -> Document:
    patterns = [*check.get("write", []), *check.get("read", []), *check.get("commit", [])]
    inside = [path for path in clause.paths if covers(patterns, re.sub(r"\*|(?<=/)$", "x", path))]
    is_same_place = inside == clause.paths or any(token.means for token in clause.things)
    are_many = all(pattern.endswith("/") or "*" in pattern for pattern in patterns)
    wants_new = clause.has("new") and clause.has("create", "write", "fine", "must", "edit")
    if wants_new and is_same_place and are_many and "write" in check and "only" not in check:
        kept = {key: value for key, value in check.items() if key != "generated"}
        return kept | {"only": ["existing"]}  # "add a new migration"
    spelled = {token.text for token in clause.things}.difference(patterns)
    return _with(check, "except", [path for path in inside if path in spelled])


def _text(check: Document, clause: Clause) -> Document:
    fields = TextCheck(check).fields
    for token in clause.things:
        is_another = token.text not in check.get("imports", [token.text])
        is_inside = any(token.text.startswith(f"{name}.") for name in check.get("imports", []))
        if is_inside or (is_another and occurrences(fields, f'import "{token.text}"')):
            raise UnreadError  # "never import `lodash`; import `lodash/get`"
        found = "".join(occurrences(fields, token.text)[:1])
        if found and token.text.rstrip("()") != found.rstrip("()"):
            if found not in filter(_is_a_call, check.get("contains", [])):
                raise UnreadError
            # "Use now(UTC), not now()" is about the empty call.
            texts = [f"{text})" if text == found else text for text in check["contains"]]
            check = check | {"contains": texts}
    # The wrapper that a rule points to has to use what it wraps.
    places = (token.text for token in clause.with_core("in", "from").things)
    homes = [path for path in places if path in clause.paths and re.search(r"\.\w+$", path)]
    if clause.has("fine"):
        return _with(check, "except", clause.paths)
    return _with(check, "except", homes) if clause.has("use", "import") else check


def _is_a_call(text: str) -> bool:
    return text.endswith("(")


def _branch(check: Document, clause: Clause) -> Document:
    if "commit" in check and any(
        argv[:2] == ["git", "merge"] for argv in commands_in(clause.things)
    ):
        raise UnreadError  # a merge is a commit too
    return check


_NARROWERS = {"branch": _branch, "command": _command, "path": _path, "text": _text}
