"""What a forbidding clause leaves to its neighbours: its verb, its object or its place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from gitlessons.wording.grammar.clause import VERBS, Clause, Phrase, UnreadError
from gitlessons.wording.grammar.commands import commands_in, is_flag, is_only_flags
from gitlessons.wording.grammar.paths import are_folders
from gitlessons.wording.grammar.pronouns import referent
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import Token


def completions(
    clause: Clause, earlier: list[Clause], later: list[Clause], has_ban: bool
) -> Iterator[Clause]:
    """The readings to try, likeliest first. With `has_ban`, an earlier clause gave checks."""
    yield from _with_label(clause, earlier)
    yield from _with_program(clause, earlier)
    yield from _with_verb(clause, earlier)
    referring: list[Clause] = []
    if not any(token.is_spelled for token in clause.with_core("with").things):
        yield from _with_examples(clause, later)
        referring = list(_with_topic(clause, earlier, later, has_ban))
    if clause.core.has("it"):
        yield from referring
    yield from _with_place(clause, later)
    yield clause
    yield from referring


def _as_asides(tokens: list[Token]) -> list[Token]:
    return [replace(token, aside=True) for token in tokens]


def _verbs_of(clause: Clause) -> list[Token]:
    return [token for token in clause.core.tokens if token.has(*VERBS)]


def _with_verb(clause: Clause, earlier: list[Clause]) -> Iterator[Clause]:
    """Edit x, not y."""
    told = [each for each in earlier if each.sentence == clause.sentence and each.verbs]
    if told and not clause.verbs:
        yield clause.plus(_verbs_of(told[-1]))


def _with_program(clause: Clause, earlier: list[Clause]) -> Iterator[Clause]:
    """rsync is fine, but never with --delete. Use `gh pr create --fill`, never --body."""
    if not earlier or earlier[-1].sentence != clause.sentence or earlier[-1].forbids:
        return
    lines = [argv for argv in commands_in(earlier[-1].core.things) if not is_only_flags(argv)]
    if len(lines) == 1 and clause.things and all(map(is_flag, clause.things)):
        program = Token(" ".join(takewhile(lambda word: word[0] != "-", lines[0])), "code")
        yield replace(clause.plus([program]), phrases=[Phrase(clause.things, "with")])


def _with_examples(clause: Clause, later: list[Clause]) -> Iterator[Clause]:
    """Don't edit generated files: a/, b/."""
    for each in later[:1]:
        words = (token for token in each.tokens if not is_thing(token))
        is_list = all(token.has("filler", "and", "or", "comma", "file") for token in words)
        if is_list and (each.opener != "," or not clause.things):
            yield clause.plus(_as_asides(each.core.tokens))


def _with_label(clause: Clause, earlier: list[Clause]) -> Iterator[Clause]:
    """Python: no print()."""
    if not earlier or [*earlier, clause][1].opener not in (":", "|"):
        return
    label = earlier[0].core
    # "Tests: not `cargo test`" says what a command is for, and a file's name is only a title.
    is_kind = all(token.means for token in (*label.loose, *label.things))
    is_for_text = not commands_in(clause.core.things)
    is_title = not earlier[0].verbs - {"commit"}
    # "Python: never use pip" is not about that word in Python files.
    names_no_file = are_folders(label.paths) and (is_for_text or not label.languages)
    if is_title and (names_no_file or (is_kind and is_for_text)):
        yield replace(clause, phrases=[*clause.phrases, Phrase(label.tokens, "in")])


def _with_place(clause: Clause, later: list[Clause]) -> Iterator[Clause]:
    """No x, no y in replies."""
    for each in later[:1] if not clause.phrases else []:
        if each.forbids and each.opener == ",":
            yield replace(clause, phrases=each.of("in"))


def _with_topic(
    clause: Clause, earlier: list[Clause], later: list[Clause], has_ban: bool
) -> Iterator[Clause]:
    """x is generated. Never edit it."""
    if not _may_refer(clause, earlier, has_ban):
        return
    following = [c for c in later[:1] if c.sentence == clause.sentence and not c.forbids]
    try:
        source, topic = referent(clause, earlier or following)
    except UnreadError:
        return
    verbs = [] if clause.verbs else _verbs_of(source) or [Token.implied("no")]
    yield clause.plus([*verbs, *_as_asides(topic)])


def _may_refer(clause: Clause, earlier: list[Clause], has_ban: bool) -> bool:
    if clause.core.has("skip", "root") or clause.core.loose:
        return False
    if clause.tokens[0].word == "stop" and not (clause.verbs or clause.core.has("it")):
        return False  # "`ABORT`: stop at once"
    if clause.core.has("instead") and not clause.core.has("it"):
        return False  # "`x` (use this instead of running files)" recommends x
    if [token.word for token in clause.tokens] == ["no"]:
        return False  # an answer, as in a table
    if clause.tokens[0].word == "not" and not clause.of("in"):
        return False  # "x is a parameter, not imported" describes
    return not has_ban or earlier[-1].forbids  # "x: no reading, no editing"
