"""Where a clause says that its rule holds, and on what conditions."""

import re
from dataclasses import dataclass, field

from gitlessons.wording import things
from gitlessons.wording.clauses import Clause, Phrase
from gitlessons.wording.lexicon import THINGS, known
from gitlessons.wording.tokens import Token

TESTS = next(patterns.split() for patterns in THINGS["paths"] if patterns.startswith("test/"))


class Unread(Exception):
    """The clause limits its rule in a way that no check can follow."""


@dataclass
class Setting:
    paths: list[str] = field(default_factory=list)
    exceptions: list[str] = field(default_factory=list)
    branches: list[str] = field(default_factory=list)
    channels: set[str] = field(default_factory=set)  # reply, message; files, if it says "in code"
    commands: list[Token] = field(default_factory=list)  # "with cargo", "on git push"
    means: list[Token] = field(default_factory=list)  # what follows "with"
    without: list[Token] = field(default_factory=list)
    root: bool = False
    asks: bool = False
    has_purpose: bool = False


def setting_of(clause: Clause) -> Setting:
    setting = Setting()
    for phrase in clause.phrases:
        if phrase.role in ("unless", "before") and phrase.has("permission"):
            setting.asks = True
        elif phrase.role in ("unless", "except"):
            _exception(phrase, setting)
        elif phrase.role == "with" and phrase.things:
            setting.means += phrase.things
        elif phrase.role == "for" and not (_names_a_place(phrase) and not phrase.has("edit", "read", "run", "use")):
            setting.has_purpose |= bool(phrase.loose or phrase.things or phrase.has("file"))
        elif phrase.role in ("before", "after") and phrase.has("commit", "push", "finish") and not phrase.loose:
            continue  # "remove debugger statements before committing"
        elif phrase.role in ("before", "after", "which") or (phrase.role == "when" and not _names_a_place(phrase)):
            raise Unread
        else:
            _place(phrase, setting, clause)
    return setting


def _names_a_place(phrase: Phrase) -> bool:
    return phrase.has("reply") or (
        not phrase.loose and (phrase.has("commit", "message", "push", "file") or bool(phrase.things))
    )


def _exception(phrase: Phrase, setting: Setting) -> None:
    if commands := [token for token in phrase.things if things.commands(token) and not things.paths(token)]:
        setting.without += commands
    elif (found := paths_in(phrase)) and len(phrase.loose) < 3:
        setting.exceptions += found
    elif phrase.has("file") and not phrase.loose:
        setting.without.append(Token("", tags=frozenset({"bare"})))  # "pytest without a file"
    else:
        raise Unread


def _place(phrase: Phrase, setting: Setting, clause: Clause) -> None:
    branches = [name for token in phrase.tokens if (name := things.branch(token))]
    is_about_git = clause.core.has("push", "force") or phrase.has("branch") or set(branches) & known("branches")
    if (
        branches
        and (is_about_git or (clause.core.has("commit") and not paths_in(phrase)))
        and not phrase.has("shipped", "file")
    ):
        setting.branches += [f"{name}*" if name == "release" and phrase.has("branch") else name for name in branches]
        return
    is_for_program = clause.core.has("pipe") or any(map(things.is_flag, clause.core.tokens))
    found = paths_in(phrase) or [
        path for token in phrase.tokens for path in things.language(token) if not is_for_program
    ]
    commands = [token for token in phrase.things if things.commands(token) and not things.paths(token)]
    channels = {"reply": phrase.has("reply"), "message": phrase.has("message", "commit"), "files": phrase.has("file")}
    setting.paths += found
    setting.commands += [] if found else commands
    setting.channels |= {name for name, said in channels.items() if said}
    setting.exceptions += TESTS if phrase.has("shipped") else []
    setting.root |= phrase.has("root")
    is_named = found or commands or phrase.has("reply", "message", "commit", "mcp")
    # A setting such as verify=False is wrong on whatever it is set.
    is_setting = phrase.role == "in" and any(
        re.fullmatch(r"\w+ ?[=:] ?\w+", token.text) for token in clause.core.things
    )
    if (
        len(phrase.loose) > (2 if is_named else int(is_setting))
        or (phrase.things and not is_named)
        or (phrase.has("branch") and not phrase.has("filler"))
    ):
        raise Unread


def paths_in(phrase: Phrase) -> list[str]:
    """A path that is spelled out wins over a kind of file, as in "the lock file (uv.lock)"."""
    spelled = [path for token in phrase.tokens if not token.means for path in _paths(token, phrase)]
    kinds = [path for token in phrase.tokens if token.means for path in things.paths(token)]
    return list(dict.fromkeys(within(spelled) or kinds))


def _paths(token: Token, phrase: Phrase) -> list[str]:
    if found := things.paths(token):
        return [f"{path}/" if phrase.has("folder") and not re.search(r"[./*]", path) else path for path in found]
    is_name = re.fullmatch(r"[\w.-]+", token.text) and (token.quote or token.word in known("folders"))
    return (
        [f"{token.text}/"]
        if is_name
        and (phrase.has("folder") or (phrase.role == "in" and not token.tags and token.word in known("folders")))
        else []
    )


def within(patterns: list[str], folders: list[str] | None = None) -> list[str]:
    """`.sql` files in `db/` are db/**/*.sql."""
    if not folders:
        return patterns
    roots = [re.sub(r"/?\**$", "", folder) for folder in folders]
    return [f"{root}/**/{pattern}" for root in roots for pattern in patterns]


def describes_files(phrase: Phrase, patterns: list[str]) -> bool:
    """Whether the phrase means whole files: "the fixtures in x/" does, and "the version in x.json" does not."""
    nouns = [
        token
        for token in phrase.tokens
        if token in phrase.loose or token.has("file", "folder") or "paths" in token.means
    ]
    if not phrase.loose:
        return True
    head, spelled = nouns[-1], " ".join(patterns).lower()
    return len(phrase.loose) < 4 and (head not in phrase.loose or head.word[:5].removesuffix("s") in spelled)
