"""Where a forbidding clause says that it holds, and on what conditions."""

from dataclasses import dataclass, field
from itertools import pairwise

from gitlessons.wording.grammar.clause import TIMES, Clause, Phrase, UnreadError
from gitlessons.wording.grammar.commands import commands, is_flag
from gitlessons.wording.grammar.paths import is_system_folder, of_tests
from gitlessons.wording.grammar.things import branch, is_thing
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

_PARTS_OF_CODE = ("function", "functions", "method", "methods", "helpers", "macros")


@dataclass
class Setting:
    paths: list[str] = field(default_factory=list)
    exceptions: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # "outside /tmp"
    branches: list[str] = field(default_factory=list)
    channels: set[str] = field(default_factory=set)  # reply, message, commit, file
    programs: list[Token] = field(default_factory=list)  # "to cargo", "into sh"
    means: list[Token] = field(default_factory=list)  # "with sed"
    without: list[Token] = field(default_factory=list)  # "without --check"
    modules: list[Token] = field(default_factory=list)  # "import from lodash"
    purposes: list[Phrase] = field(default_factory=list)  # "to measure time"
    needs_operand: bool = False  # "without a file"
    at_root: bool = False
    asks: bool = False  # "unless I say so"


def setting_of(clause: Clause) -> Setting:
    setting = Setting()
    for phrase in clause.phrases:
        if phrase.role in ("unless", "before") and phrase.has("permission"):
            setting.asks = True
        elif phrase.role in ("unless", "except"):
            _add_exception(setting, phrase)
        elif phrase.role == "from" and clause.core.has("import"):
            setting.modules += phrase.things
        elif phrase.role == "with" and phrase.things:
            setting.means += phrase.things
        elif phrase.role == "to" or (phrase.role == "for" and _is_a_purpose(phrase, clause)):
            setting.purposes.append(phrase)
        elif phrase.role == "when" and _has_no_place(clause, phrase):
            raise UnreadError
        elif phrase.role not in TIMES or (phrase.role == "when" and _names_a_place(phrase)):
            _add_place(setting, phrase, clause)
        elif not phrase.has("commit", "push", "finish") or _is_of_running(clause):
            raise UnreadError  # "before committing" only says when a text or a file is noticed
    return setting


def _has_no_place(clause: Clause, time: Phrase) -> bool:
    """As in "leave x alone when editing y", and "never run x when editing y"."""
    return bool(clause.core.paths or (time.paths and _is_of_running(clause)))


def _is_of_running(clause: Clause) -> bool:
    return clause.core.has("run") or bool(_programs(clause.core))


def _is_a_purpose(phrase: Phrase, clause: Clause) -> bool:
    """To use a program for tests is not to name it in their files."""
    return bool(_programs(clause.core)) or not _names_a_place(phrase)


def _names_a_place(phrase: Phrase) -> bool:
    return phrase.has("reply", "commit", "message", "push") or bool(phrase.paths)


def _programs(phrase: Phrase) -> list[Token]:
    return [token for token in phrase.things if commands(token)]


def _add_exception(setting: Setting, phrase: Phrase) -> None:
    if any(is_thing(a) and not is_flag(a) and b.has("end") for a, b in pairwise(phrase.tokens)):
        raise UnreadError  # "unless x is there"
    if _programs(phrase):
        setting.without += _programs(phrase)
    elif folders := [token.text for token in phrase.tokens if is_system_folder(token.text)]:
        setting.outside += folders
    elif phrase.paths and (phrase.role == "except" or phrase.has("in", "it")):
        setting.exceptions += phrase.paths  # not so "without a migration"
    elif phrase.has("any"):
        setting.needs_operand = True
    else:
        raise UnreadError


def _add_place(setting: Setting, phrase: Phrase, clause: Clause) -> None:
    if phrase.has("new") or any(token.word in _PARTS_OF_CODE for token in phrase.tokens):
        raise UnreadError
    if branches := _branches(phrase, clause):
        setting.branches += branches
        return
    is_for_program = clause.core.has("pipe") or any(map(is_flag, clause.core.tokens))
    patterns = phrase.paths or ([] if is_for_program else phrase.languages)
    setting.paths += patterns
    if not patterns:
        setting.programs += _programs(phrase)
    setting.channels |= {tag for tag in ("reply", "message", "commit", "file") if phrase.has(tag)}
    if phrase.has("description"):
        setting.channels.add("message")
    if phrase.has("shipped"):
        setting.exceptions += of_tests()
    setting.at_root |= phrase.has("root")


def _branches(phrase: Phrase, clause: Clause) -> list[str]:
    names = [name for token in phrase.tokens if (name := branch(token))]
    is_named = phrase.has("branch") or set(names) & known("branches")
    is_about_git = is_named or clause.core.has("push", "force")
    if phrase.has("file") or not (is_about_git or (clause.core.has("commit") and not phrase.paths)):
        return []
    return [f"{name}*" if name == "release" and phrase.has("branch") else name for name in names]
