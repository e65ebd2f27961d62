"""What a rule says to do instead, or permits, which its checks must never refuse."""

import re
import shlex

from gitlessons.checks.banned import occurrences
from gitlessons.checks.examples import is_caught
from gitlessons.model.globs import covers
from gitlessons.model.lesson import Document
from gitlessons.wording import things
from gitlessons.wording.bans import extras
from gitlessons.wording.catches import command_line
from gitlessons.wording.clauses import Clause
from gitlessons.wording.lexicon import CJK
from gitlessons.wording.places import Unread, paths_in

_ORDERS = ("use", "open", "create", "add", "prefer", "ask", "run", "write", "call", "pass", "make", "just")


def is_advice(clause: Clause, clauses: list[Clause]) -> bool:
    """Other clauses give reasons, and may well mention what is forbidden."""
    if clause.forbids or clause.opener == "because":
        return False
    following = clauses[clauses.index(clause) + 1 :][:1]
    is_contrast = any(
        each.forbids and not each.verbs and each.sentence == clause.sentence and each.things for each in following
    )
    first = next((token for token in clause.tokens if not token.has("filler")), clause.tokens[0])
    is_order = first.has("use", "run", "write", "create", "edit") or not things.is_thing(first)
    return is_contrast or is_order or clause.has("fine", "must", "only") or not clause.core.loose


def instead(advice: list[Clause]) -> str:
    """The first advice that reads as an order, as a sentence."""
    for clause in advice:
        words = [f"`{t.text}`" if t.quote and not t.has("typed") else t.text for t in clause.tokens]
        text = re.sub(rf" (?=,)|(?<=[{CJK}]) (?=[{CJK}])", "", " ".join(words))
        if (
            clause.tokens[0].word.partition(" ")[0] in _ORDERS
            and len(words) > 1
            and not any(t.aside for t in clause.tokens)
        ):
            return f"{text[0].upper()}{text[1:]}."
        if len(clause.tokens) == 1 and things.commands(clause.tokens[0]):
            return f"Use {text}."
    return ""


def narrowed(entry: Document, advice: list[Clause]) -> Document:
    """The check, changed so that it lets the advice through."""
    ((kind, check),) = entry.items()
    for clause in advice:
        if kind == "push" and check.get("force") and any("--force-with-lease" in token.text for token in clause.things):
            if "to" in check:
                continue
            # Git's hook cannot tell --force from --force-with-lease, so this has to be about the command.
            kind, check = "command", {"program": "git", "args": ["push"], "flags": ["-f"]}
        before = check
        check = {"command": _command, "path": _path, "text": _text}.get(kind, lambda check, _: check)(check, clause)
        if clause.has("fine") and check == before and _is_an_exception(clause):
            raise Unread
    return {kind: check}


def _is_an_exception(clause: Clause) -> bool:
    """ "It is fine when debugging" permits the very thing; "staging is fine" permits another."""
    is_same = not clause.core.loose and not clause.core.things and not clause.verbs
    return is_same and any(phrase.loose for phrase in clause.phrases)


def _command(check: Document, clause: Clause) -> Document:
    own = command_line(check)
    for argv in (argv for token in clause.things for argv in things.commands(token, surely=True)):
        line = shlex.join(argv)
        if things.runner(argv) == line and argv[0] != check.get("program"):
            line = f"{line} {own}"
        elif things.is_flag(things.Token(argv[0])) and len(argv) == 1 and "flags" not in check:
            line = f"{own} {line}" if line[0] == "-" else f"{line} {own}"
        if not is_caught([{"command": check}], {"shell": line}):
            continue
        words = extras(check, argv)
        if any(re.search(r"[/<]|::", word) for word in words) or (
            not words and "<" in "".join(t.text for t in clause.things)
        ):
            check = check | {"exact": True}
        elif words:
            check = check | {"without": list(dict.fromkeys([*check.get("without", []), *words]))}
        elif clause.has("fine"):
            raise Unread
    return _with_exceptions(check, clause) if clause.has("fine") and not clause.core.things else check


def _path(check: Document, clause: Clause) -> Document:
    patterns = [*check.get("write", []), *check.get("read", []), *check.get("commit", [])]
    is_new = clause.has("new") and clause.has("create", "write", "fine", "must", "edit")
    named = [path for phrase in (clause.core, *clause.phrases) for path in paths_in(phrase)]
    if (
        is_new
        and "write" in check
        and "only" not in check
        and all(p.endswith(("/", "*")) or "*" in p for p in patterns)
    ):
        if all(covers(patterns, f"{path}x") or path in patterns for path in named) or any(
            t.means for t in clause.things
        ):
            return {key: value for key, value in check.items() if key != "generated"} | {"only": ["existing"]}
    inside = [
        path
        for path in named
        if path not in patterns and covers(patterns, path.replace("*", "x") + "x" * path.endswith("/"))
    ]
    inside = [path for path in inside if any(token.text == path for token in clause.things)]
    return check | {"except": list(dict.fromkeys([*check.get("except", []), *inside]))} if inside else check


def _text(check: Document, clause: Clause) -> Document:
    for token in clause.things:
        if (
            token.quote
            and (found := occurrences(check, token.text))
            and token.text.rstrip("()") != found[0].rstrip("()")
        ):
            if not found[0].endswith("("):
                raise Unread  # "use `===`, not `==`"
            # "Use now(UTC), not now()" is about the empty call.
            check = check | {"contains": [f"{text})" if text == found[0] else text for text in check["contains"]]}
    return _with_exceptions(check, clause) if clause.has("fine") else check


def _with_exceptions(check: Document, clause: Clause) -> Document:
    places = [path for phrase in (clause.core, *clause.phrases) for path in paths_in(phrase)]
    return check | {"except": list(dict.fromkeys([*check.get("except", []), *places]))} if places else check
