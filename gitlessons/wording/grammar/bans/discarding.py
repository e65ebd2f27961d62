"""Bans on discarding uncommitted changes."""

import re

from gitlessons.model.lesson import Document
from gitlessons.shell.discarding import COMMANDS
from gitlessons.wording.grammar.bans.plain_words import line_of, outside, said
from gitlessons.wording.grammar.clause import Checks, Clause
from gitlessons.wording.grammar.commands import Argv, command_check, commands, commands_in
from gitlessons.wording.grammar.token import Token

_SURE_VERB = r"(?:discard\w*|throw\w* (?:away|out)|blow\w* away)"
_OTHER_VERB = (
    r"(?:(?:wip|destroy|los|revert|undo|clobber|overwrit|eras|nuk|drop|delet|reset|trash|remov)\w*"
    r"(?: out| away)?|get(?:ting)? rid of|roll\w* back)"
)
_VERB = rf"(?:{_SURE_VERB}|{_OTHER_VERB})"
_WHOSE = r"(?:(?:the|any|all|of|my|our|your|user's|users'|user|file|existing) )*"
_THEIRS = r"(?:other (?:people's|agents')|others'|(?:someone|anyone) else's|unrelated)"
_STATE = (
    r"(?:un-?committ?ed|unstaged|unsaved|pending|local|dirty|in-progress"
    r"|work(?:ing)?[ -]?(?:tree|directory|copy))"
)
_WORK = r"(?:changes?|work|edits|modifications)"
_BAN = re.compile(
    rf"""(?i)\b(?P<verbs>{_VERB}(?:(?: ,| or| and)+ {_VERB})*|throw(?=.* away)) {_WHOSE}"""
    rf"""(?P<theirs>{_THEIRS} )?"""
    rf"""(?P<state>{_STATE}(?:(?: ,| or| and)* (?:{_STATE}|untracked|staged))* )?"""
    rf"""(?P<what>{_WORK}|files?)\b(?: away)?"""
    r"""(?P<place> (?:in|from) (?:the|my) work(?:ing)?[ -]?(?:tree|directory|copy))?"""
)
_PASSIVE = re.compile(
    rf"(?i)\b(?P<state>{_STATE}) (?P<what>{_WORK})(?P<place>)(?P<theirs>)"
    r"(?= (?:must|should|may|are|is)\b.* (?P<verbs>discarded|thrown away|lost|reverted)\b)"
)
_JOINING = "that which to for would could can will anything destructive".split()
# They overwrite files, so a rule against discarding with one means the others too.
_OVERWRITING = ("checkout", "restore", "reset", "switch")


def is_mentioned(clause: Clause) -> bool:
    return bool(_BAN.search(line_of(clause.tokens)))


def read(clause: Clause) -> Checks:
    tokens = said(clause)
    line = line_of(tokens)
    found = _BAN.search(line) or _PASSIVE.search(line)
    if not found:
        return []
    rest = _unread(tokens, found)
    lines = _git_lines(rest)
    if not all(_git_lines([token]) for token in rest):
        return []
    is_means = any(token.has("with") for token in tokens)
    if not is_means and _is_plainly_so(found):
        return [_discarding([])]  # any commands are examples
    return _by_commands(lines)


def _unread(tokens: list[Token], found: re.Match[str]) -> list[Token]:
    rest = outside(tokens, [found.span(), found.span("verbs")])
    return [token for token in rest if token.word not in _JOINING]


def _is_plainly_so(found: re.Match[str]) -> bool:
    """To "revert changes" may be to revert a commit, and "local files" may be anything."""
    is_work = found["what"].lower() not in ("file", "files")
    is_discarding = re.search(rf"(?i){_SURE_VERB}|throw", found["verbs"])
    is_unsaved = found["state"] or found["place"] or is_discarding
    return is_work and bool(is_unsaved) and not found["theirs"]


def _git_lines(tokens: list[Token]) -> list[Argv]:
    """In "git checkout or restore" the second is git's too."""
    lines = [argv for argv in commands_in(tokens) if argv[0] == "git" and argv[1:]]
    lines += [["git", t.text] for t in tokens if not commands(t)]
    return [argv for argv in lines if argv[1] in COMMANDS]


def _by_commands(lines: list[Argv]) -> Checks:
    bare = [argv[1] for argv in lines if not argv[2:] or argv[2:] == ["--"]]
    spelled = [{"command": command_check(argv)} for argv in lines if argv[1] not in bare]
    if {"checkout", "restore"} & set(bare):
        bare += _OVERWRITING
    return spelled + [_discarding([name]) for name in dict.fromkeys(bare)]


def _discarding(args: list[str]) -> Document:
    return {"command": {"program": "git"} | ({"args": args} if args else {}) | {"discards": True}}
