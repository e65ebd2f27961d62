"""Bans on pushing and committing."""

import re

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.bans.ban import Ban
from gitlessons.wording.grammar.clause import Checks, UnreadError
from gitlessons.wording.grammar.commands import command_check, commands_in, is_flag
from gitlessons.wording.grammar.things import branch
from gitlessons.wording.lexicon import known

_DONE = r"checked|committed|staged|pushed"


def read(ban: Ban) -> Checks:
    verbs = ban.verbs - {"run", "use", "write", "create"}
    flags = {token.text for token in (*ban.objects, *ban.setting.means) if is_flag(token)}
    named = [name for token in ban.core.tokens if (name := branch(token)) in known("branches")]
    branches = ban.setting.branches + named
    forces = "force" in verbs or ("push" in verbs and bool(flags & {"-f", "--force"}))
    is_about_git = verbs & {"push", "force", "commit"} or branches  # "never work on main"
    things = (token for token in ban.objects if branch(token) not in named)
    others = [token for token in things if not (token.has("push", "commit") or is_flag(token))]
    if "say" in verbs or not is_about_git:
        return []
    if ((others or flags) and not forces) or _has_another_object(ban, branches):
        return []
    is_direct = any(token.word in ("direct", "directly") for token in ban.core.tokens)
    if is_direct and not branches and not forces:
        raise UnreadError  # "no direct pushes" is about some branch, and does not say which
    where = {"to": branches} if branches else {}
    checks: Checks = [{"push": where | {"force": True}}] if forces else []
    if "push" in verbs and not flags:
        checks.append({"push": where} if branches else _at_all("push", ban))
    is_noun = checks and (forces or ban.core.tokens[-1].word == "commits")  # "never push commits"
    if verbs & {"commit", "edit"} and not is_noun:
        checks.append({"branch": {"commit": branches}} if branches else _at_all("commit", ban))
    return checks + [{"command": command_check(argv)} for argv in commands_in(others)]


def _has_another_object(ban: Ban, branches: list[str]) -> bool:
    """As in "never commit code" and "never commit without `-s`"."""
    has_noun = ban.core.has("noun") or (ban.core.has("file") and not branches)
    return has_noun or bool(ban.setting.without or ban.setting.channels & {"message", "commit"})


def _at_all(subcommand: str, ban: Ban) -> Document:
    """This holds only agents, or nobody could ever push.

    No check stops more, so it takes an order with its own verb. "Not checked in" is none.
    """
    words = [token.word for token in ban.core.tokens]
    is_a_fact = "not" in words and any(re.match(_DONE, word) for word in words)
    is_borrowed = not any(token.has(subcommand) for token in ban.clause.tokens)
    if is_a_fact or is_borrowed or ban.clause.opener == "(":
        raise UnreadError
    return {"command": {"program": "git", "args": [subcommand]}}


def as_effect(entry: Document) -> Document:
    """`git push --force` means any forced push, however it is spelled."""
    command = dict(entry.get("command", {}))
    args, flags = command.pop("args", []), command.pop("flags", [])
    is_a_push = command == {"program": "git"} and args[:1] == ["push"]
    if not is_a_push or flags not in ([], ["-f"]) or len(args) == 2:
        return entry
    push = ({"to": args[2:]} if args[2:] else {}) | ({"force": True} if flags else {})
    return {"push": push} if push else entry
