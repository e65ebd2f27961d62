"""Where a forbidding clause says that it holds, and on what conditions."""

import re
from dataclasses import dataclass, field

from gitlessons.wording.grammar.clause import Clause, Phrase, UnreadError
from gitlessons.wording.grammar.commands import commands, is_flag
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.things import branch
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known, lexicon


@dataclass
class Setting:
    paths: list[str] = field(default_factory=list)
    exceptions: list[str] = field(default_factory=list)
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
        elif (
            phrase.role == "from"
            and clause.core.has("import")
            and not clause.core.things
            and not clause.core.loose
        ):
            setting.modules += phrase.things
        elif phrase.role == "with" and phrase.things:
            setting.means += phrase.things
        elif phrase.role == "for" and (
            not _names_a_place(phrase) or phrase.has("edit", "read", "run", "use")
        ):
            if phrase.loose or phrase.things or phrase.has("file"):
                setting.purposes.append(phrase)
        elif phrase.role in ("before", "after", "which") or (
            phrase.role == "when" and not _names_a_place(phrase)
        ):
            _require_harmless(phrase, clause)
        else:
            _add_place(setting, phrase, clause)
    return setting


def _names_a_place(phrase: Phrase) -> bool:
    is_named = phrase.has("commit", "message", "push", "file") or bool(phrase.things)
    return phrase.has("reply") or (is_named and not phrase.loose)


def _require_harmless(phrase: Phrase, clause: Clause) -> None:
    """Some conditions only say when the matter comes up.

    As in "before committing", "when you stop the stack".
    """
    is_moment = (
        phrase.role != "which" and phrase.has("commit", "push", "finish") and not phrase.loose
    )
    is_handover = is_moment and not clause.core.has("run")
    names_flag_and_program = any(map(is_flag, clause.things)) and any(
        _programs(each) for each in clause.of("in")
    )
    if not is_handover and not (phrase.role == "when" and names_flag_and_program):
        raise UnreadError


def _programs(phrase: Phrase) -> list[Token]:
    return [token for token in phrase.things if commands(token) and not paths(token)]


def _add_exception(setting: Setting, phrase: Phrase) -> None:
    if _programs(phrase):
        setting.without += _programs(phrase)
    elif phrase.paths and len(phrase.loose) < 3:
        setting.exceptions += phrase.paths
    elif phrase.has("file") and not phrase.loose:
        setting.needs_operand = True
    else:
        raise UnreadError


def _add_place(setting: Setting, phrase: Phrase, clause: Clause) -> None:
    if branches := _branches(phrase, clause):
        setting.branches += branches
        return
    is_for_program = clause.core.has("pipe") or any(map(is_flag, clause.core.tokens))
    patterns = phrase.paths or ([] if is_for_program else phrase.languages)
    is_understood = bool(patterns or _programs(phrase)) or phrase.has(
        "reply", "message", "commit", "mcp"
    )
    if not (len(phrase.loose) <= 2 if is_understood else _is_anywhere(phrase, clause)):
        raise UnreadError
    setting.paths += patterns
    if not patterns:
        setting.programs += _programs(phrase)
    setting.channels |= {tag for tag in ("reply", "message", "commit", "file") if phrase.has(tag)}
    if phrase.has("shipped"):
        setting.exceptions += lexicon("en")["tests",].means["paths"]
    setting.at_root |= phrase.has("root")


def _is_anywhere(phrase: Phrase, clause: Clause) -> bool:
    """As "in this repository" is.

    A setting such as verify=False is also wrong on whatever it is set.
    """
    sets_value = phrase.role == "in" and any(
        re.fullmatch(r"\w+ ?[=:] ?\w+", t.text) for t in clause.core.things
    )
    return (
        len(phrase.loose) <= sets_value
        and not phrase.things
        and (phrase.has("filler") or not phrase.has("branch"))
    )


def _branches(phrase: Phrase, clause: Clause) -> list[str]:
    names = [name for token in phrase.tokens if (name := branch(token))]
    is_about_git = (
        clause.core.has("push", "force") or phrase.has("branch") or set(names) & known("branches")
    )
    if phrase.has("shipped", "file") or not (
        is_about_git or (clause.core.has("commit") and not phrase.paths)
    ):
        return []
    return [f"{name}*" if name == "release" and phrase.has("branch") else name for name in names]
