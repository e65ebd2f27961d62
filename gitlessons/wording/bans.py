"""Reading a clause that forbids something. Each reader gives checks, or none if that is not what the words say."""

import re
from dataclasses import replace
from typing import NamedTuple

from gitlessons.model.globs import covers
from gitlessons.model.lesson import Document
from gitlessons.shell.programs import SHELLS
from gitlessons.wording import things
from gitlessons.wording.clauses import Clause, Phrase
from gitlessons.wording.lexicon import known, listed
from gitlessons.wording.places import Setting, Unread, describes_files, paths_in, setting_of, within
from gitlessons.wording.tokens import Token

Checks = list[Document]
_ON_FILES = {"edit", "create", "delete", "read"}


class Ban(NamedTuple):
    clause: Clause
    setting: Setting
    verbs: set[str]
    objects: list[Token]
    is_described: bool  # other words say what is forbidden, and the objects only name it: "don't deploy (`fly deploy`)"


def read_ban(clause: Clause) -> tuple[Checks, bool]:
    """The checks, and whether the clause lets a person permit the action."""
    if clause.has("hedge"):
        return [], False
    try:
        ban = _ban(clause)
        found = (reader(ban) for reader in (_tools, _git, _files, _commands, _texts))
        return next(filter(None, found), []), ban.setting.asks
    except Unread:
        return [], False


def plain_ban(objects: list[Token]) -> Checks:
    """For things so particular that a rule which forbids something, and names nothing else, can only mean them."""
    never = Token("", tags=frozenset({"not", "no"}))
    return read_ban(Clause([], 0, "", Phrase("core", [never, *objects])))[0]


def _ban(clause: Clause) -> Ban:
    core, setting = clause.core, setting_of(clause)
    at = next(at for at, token in enumerate(core.tokens) if token.has("not", "banned"))
    subject, predicate = Phrase("core", core.tokens[:at]), Phrase("core", core.tokens[at:])
    objects = core.things
    if subject.things and predicate.things and not core.has("banned") and not all(t.aside for t in predicate.things):
        if not (scope := paths_in(subject)) and not _is_always_wrong(predicate.things):
            raise Unread  # "`make build` won't run `make gen`"
        setting.paths, objects = setting.paths + scope, predicate.things
    elif subject.loose and not subject.things and not core.has("banned", "mcp") and not _is_always_wrong(objects):
        raise Unread  # "controllers must not call db.query" holds only for controllers
    setting.channels |= {name for name in ("reply", "message") if core.has(name)}
    if subject.has("commit") and predicate.has("write"):
        setting.channels.add("message")
    named = [token for token in objects if token.aside]
    first = next((token for token in predicate.tokens[1:] if not token.has("filler")), Token(""))
    has_verb = clause.verbs or core.has("no", "banned") or first in objects
    is_means = not any(map(things.commands, objects)) or not any(map(things.commands, setting.means))
    if setting.means and is_means and not clause.verbs & {"push", "commit"}:
        return Ban(clause, replace(setting, means=[]), clause.verbs & {"run"}, setting.means, True)
    if (
        not has_verb
        and (core.loose or core.has("skip"))
        and not any("tools" in t.means or "text" in t.means for t in objects)
    ):
        return Ban(clause, setting, set(), named, True)
    return Ban(
        clause,
        setting,
        clause.verbs or ({"edit"} if clause.has("hand") and paths_in(core) else set()),
        objects,
        bool(named),
    )


def _is_always_wrong(objects: list[Token]) -> bool:
    return bool(objects) and all(
        t.text in known("words", "code")
        or "dangerous" in t.text
        or (t.means.get("text") or {}).get("code")
        or (t.aside and things.is_flag(t))
        for t in objects
        if t.quote or "paths" not in t.means
    )


def _trailing(ban: Ban) -> int:
    """How many unknown words follow the first object. "Don't make `utils.py` a dumping ground" has two."""
    tokens = ban.clause.core.tokens
    start = next((at for at, token in enumerate(tokens) if token in ban.objects), len(tokens))
    return len(Phrase("core", tokens[start:]).loose)


def _is_crowded(ban: Ban) -> bool:
    """Whether so much is unread that the objects may not be what is forbidden."""
    loose = ban.clause.core.loose
    has_unknown_item = any(
        a.has("or", "comma") and b in loose
        for a, b in zip(ban.clause.core.tokens, ban.clause.core.tokens[1:], strict=False)
    )
    return _trailing(ban) > 2 or (
        not ban.is_described and (len(loose) > 3 or (has_unknown_item and bool(_trailing(ban))))
    )


def _tools(ban: Ban) -> Checks:
    tokens = [
        token for phrase in (ban.clause.core, *ban.clause.of("with", "in", "from", "of")) for token in phrase.tokens
    ]
    said_tool = any(token.has("tool", "mcp") for token in tokens)
    named = [token for token in tokens if things.tools(token)] or [
        token for token in tokens if said_tool and things.tools(token, surely=True) and not things.commands(token)
    ]
    servers = _servers(tokens)
    names = [
        name
        for token in _spelled_first(named)
        if token.text.lower() not in servers
        for name in things.tools(token, True)
    ]
    if names:
        return [{"tool": {"tools": [f"{name}__*" if name.count("__") == 1 else name for name in names]}}]
    # "Don't merge with the GitHub server" is about some of its tools, and nothing says which.
    return [{"tool": {"servers": servers}}] if servers and not ban.verbs & {"delete", "create", "edit", "write"} else []


def _servers(tokens: list[Token]) -> list[str]:
    at = next((at for at, token in enumerate(tokens) if token.has("mcp")), None)
    if at is None:
        return []
    for side in (tokens[:at][::-1], tokens[at + 1 :]):
        words = [token for token in side if not token.has("of", "end", "tool", "close")]
        end = next(
            (
                end
                for end, token in enumerate(words)
                if token.tags - {"typed", "or", "and", "comma"} and token.word not in ("github", "git")
            ),
            len(words),
        )
        if names := [
            token.text.lower() for token in words[:end] if not token.has("or", "and", "comma") and not token.is_mark
        ]:
            return names[:1] if len(names) == end else names
    return [] if Phrase("core", tokens).loose else ["*"]


def _spelled_first(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.quote or not token.means] or tokens


def _git(ban: Ban) -> Checks:
    setting, core = ban.setting, ban.clause.core
    verbs = ban.verbs - {"run", "use", "write", "create"}
    flags = {token.text for token in (*ban.objects, *setting.means) if things.is_flag(token)}
    others = [
        t
        for t in ban.objects
        if not (t.has("push", "commit") or things.branch(t) in known("branches") or t.text in flags)
    ]
    branches = setting.branches + [name for token in core.tokens if (name := things.branch(token)) in known("branches")]
    forces = "force" in verbs or ("push" in verbs and bool(flags & {"-f", "--force"}))
    if not verbs & {"push", "force", "commit"} and not (branches and verbs == {"edit"}):
        return []
    if (
        (others and not forces)
        or (flags and not forces)
        or setting.paths
        or setting.without
        or "message" in setting.channels
    ):
        return []
    if [token for token in core.loose if not things.branch(token)] or (core.has("file") and not branches):
        return []  # "never push broken code", "never commit secrets"
    to = {"to": branches} if branches else {}
    checks: Checks = [{"push": to | {"force": True}}] if forces else []
    if "push" in verbs and not flags:
        # With no branch named, only agents are held, or nobody could ever push.
        checks.append({"push": to} if to else {"command": {"program": "git", "args": ["push"]}})
    if verbs & {"commit", "edit"} and not (forces or (core.tokens[-1].word == "commits" and checks)):
        checks.append({"branch": {"commit": branches}} if to else {"command": {"program": "git", "args": ["commit"]}})
    return checks + [
        {"command": things.command_check(argv)}
        for t in others
        if "--force" not in t.text
        for argv in things.commands(t)
    ]


def _files(ban: Ban) -> Checks:
    core, setting, verbs = ban.clause.core, ban.setting, ban.verbs
    own = paths_in(
        Phrase(
            "core",
            [
                token
                for token in core.tokens
                if token in ban.objects or token.has("folder") or not things.is_thing(token)
            ],
        )
    )
    others = [token for token in ban.objects if not things.paths(token) and not core.has("folder")]
    if "edit" in verbs and not own and not setting.paths:  # an ending that we do not know
        own = [token.text for token in others if token.quote and re.fullmatch(r"[\w-]+(\.[a-z0-9]{1,8})+", token.text)]
    readers = [token for token in others if token.text in ("cat", "print", "grep", "source", "echo")]
    verbs = verbs | ({"read"} if readers and (own or setting.paths) else set())
    if (others != readers and not verbs & _ON_FILES) or not (
        own or setting.paths or (setting.root and core.has("file"))
    ):
        return []
    if (others != readers or core.has("it")) and not own:
        return []  # "don't change `parse()` in src/"
    if (verbs & {"run", "import", "say"} and not verbs & _ON_FILES) or (verbs == {"use"} and not core.has("file")):
        return []
    patterns = _patterns(own, ban)
    is_whole = (
        any(token.aside for token in ban.objects)
        or describes_files(core, patterns)
        or (own and not _trailing(ban) and len(core.loose) < 3)
    )
    if (
        not is_whole
        or (setting.has_purpose and not all(covers(listed("secret_files"), p) for p in patterns))
        or setting.branches
    ):
        raise Unread
    if not verbs and not (core.has("banned") and own) and not core.has("file", "new", "instead"):
        return []
    return [{"path": check} for check in _accesses(ban, verbs, patterns)]


def _patterns(own: list[str], ban: Ban) -> list[str]:
    folders, is_kind = ban.setting.paths, all(token.means for token in ban.objects)
    if ban.setting.root:
        return [f"/{pattern}" for pattern in own if "/" not in pattern] or ["/*.*"]
    if (
        own
        and folders
        and all(folder.endswith(("/", "*")) for folder in folders)
        and not any("/" in p for p in own)
        and not is_kind
    ):
        return within(own, folders)
    return folders if folders and (is_kind or not own) else own


def _accesses(ban: Ban, verbs: set[str], patterns: list[str]) -> Checks:
    core = ban.clause.core
    exceptions = ban.setting.exceptions or (listed("env_templates") if {".env.*", ".env*"} & set(patterns) else [])
    check: Document = {}
    is_secret = all(covers(listed("secret_files"), pattern.strip("/*") or "x") for pattern in patterns)
    if verbs & {"edit", "create", "delete", "write", "use"} - ({"write"} if verbs & {"commit"} else set()) or not verbs:
        check["write"] = patterns
        only = _only(core, verbs)
        is_made = ban.clause.has("hand", "generated") or all(covers(listed("lock_files"), p) for p in patterns)
        check |= {"only": only} if only else {"generated": True} if is_made else {}
    if "read" in verbs or (not verbs and is_secret):
        check["read"] = patterns
    if verbs & {"commit", "push"}:
        check["commit"] = patterns
    return [check | ({"except": exceptions} if exceptions else {})] if check else []


def _only(core: Phrase, verbs: set[str]) -> list[str]:
    creates = "create" in verbs or (core.has("new") and "edit" not in verbs)
    if "edit" in verbs:
        return ["existing"] if core.has("existing") and not creates else []
    if "write" in verbs and not creates:
        return []
    return ["creating"] * creates + ["deleting"] * ("delete" in verbs)


def _commands(ban: Ban) -> Checks:
    setting, core = ban.setting, ban.clause.core
    if any(token.text.endswith(")") for token in ban.objects):
        return []
    objects = [
        token
        for token in _spelled_first(ban.objects)
        if not things.paths(token) or things.commands(token, "run" in ban.verbs)
    ]
    is_sure = "run" in ban.verbs or any(map(things.commands, objects))
    lines = [argv for token in objects for argv in things.commands(token, is_sure)]
    in_files = setting.channels & {"message", "reply"} or (
        setting.paths and not all(p.endswith("/") for p in setting.paths)
    )
    if not lines and (verb := ban.verbs & {"push", "commit"}) and (setting.means or setting.without):
        lines = [["git", name] for name in sorted(verb)]
    if not lines or in_files or ban.verbs & {"say", "import"} or ("write" in ban.verbs and setting.paths):
        return []
    if (
        _is_crowded(ban)
        or setting.branches
        or (core.has("skip") and not all(any(w[0] == "-" or "=" in w for w in argv) for argv in lines))
    ):
        raise Unread
    if (
        ban.verbs & {"edit", "delete", "read"}
        and not core.has("banned")
        and not ban.is_described
        and not ban.verbs & {"run", "use"}
        and not objects[0].means
    ):
        raise Unread  # "don't change `make test`"
    found = _piped(ban, lines) if "pipe" in ban.verbs else _combined(ban, _completed(lines))
    return [{"command": check | _limits(ban, check)} for check in found]


def _piped(ban: Ban, lines: list[list[str]]) -> Checks:
    into = {argv[0] for token in (*ban.setting.commands, *ban.setting.means) for argv in things.commands(token)}
    if not into and not any(token.word in ("shell", "bash", "sh") for token in ban.clause.tokens):
        return [things.command_check(argv) for argv in lines if "|" in argv]
    return [things.command_check(argv) | {"into": sorted(into if into - SHELLS else SHELLS)} for argv in lines]


def _completed(lines: list[list[str]]) -> list[list[str]]:
    """In "terraform apply or destroy" the second shares the first's program."""
    whole: list[list[str]] = []
    for argv in lines:
        is_program = argv[0] in known("programs") | known("word_programs")
        if whole and not is_program and (argv[0] in known("subcommands") or ":" in argv[0]):
            argv = [word for word in whole[-1] if not word.startswith("-")][:-1] + argv
        whole.append(argv)
    return whole


def _combined(ban: Ban, lines: list[list[str]]) -> Checks:
    """Flags that are named apart from their program are put back with it."""
    nearby = [argv for token in (*ban.setting.means, *ban.setting.commands) for argv in things.commands(token)]
    if len(nearby) < len(ban.setting.means):
        raise Unread
    is_flag = [things.is_flag(Token(argv[0])) and (len(argv) == 1 or argv[0][0] == "-") for argv in lines + nearby]
    flags = [argv for argv, flag in zip(lines + nearby, is_flag, strict=True) if flag]
    programs = [argv for argv, flag in zip(lines + nearby, is_flag, strict=True) if not flag]
    programs = programs or [["git", verb] for verb in sorted(ban.verbs & {"commit", "push"})]
    if (
        flags
        and programs
        and (nearby or not ban.clause.core.has("or", "comma", "and") or len(programs) == 1 < len(flags))
    ):
        return [
            things.command_check(flag + argv if "=" in flag[0] and flag[0][0] != "-" else argv + flag)
            for argv in programs
            for flag in flags
        ]
    if any(len(flag[0]) < 3 for flag in flags):
        raise Unread  # -f means something else to each program
    return [things.command_check(argv) for argv in lines]


def _limits(ban: Ban, check: Document) -> Document:
    setting = ban.setting
    without = [word for token in setting.without for argv in things.commands(token) for word in extras(check, argv)]
    is_exact = any(token.has("bare") for token in setting.without)
    limits = {"without": without, "exact": is_exact, "in": setting.paths, "except": setting.exceptions}
    return {key: value for key, value in limits.items() if value}


def extras(check: Document, argv: list[str]) -> list[str]:
    """What sets a permitted command apart from a forbidden one that would catch it."""
    if (runner := things.runner(argv)) and runner.partition(" ")[0] != check.get("program"):
        return [runner]
    if runner == "python -m" or (
        argv[0].rpartition("/")[2] != check.get("program") and argv[0][0] != "-" and "=" not in argv[0]
    ):
        return [argv[0].rpartition("/")[2]]
    own = things.command_check(
        argv if argv[0][0] != "-" else [check.get("program", "x"), *check.get("args", []), *argv]
    )
    flags = [flag for flag in own.get("flags", []) if flag not in check.get("flags", [])]
    return flags or [word for word in own.get("args", []) if word not in check.get("args", []) and word != "run"][:1]


def _texts(ban: Ban) -> Checks:
    core, setting = ban.clause.core, ban.setting
    channels = setting.channels | ({"reply"} if "say" in ban.verbs else set())
    if ban.verbs & {"edit", "delete", "run"} and not ban.verbs & {"use", "write"} and not ban.is_described:
        return []
    entries = [entry for token in _wordings(ban, channels) if (entry := _entry(token, ban, channels))]
    if not entries:
        return []
    if _is_crowded(ban) or _trailing(ban) > 1 or setting.branches or setting.without or setting.means:
        raise Unread
    if any(entry.get("plain") for entry in entries) and (
        setting.has_purpose or _trailing(ban) or (core.loose and not ban.is_described)
    ):
        raise Unread  # "never use `float` for money"
    if any(entry.get("needs_place") for entry in entries) and not setting.paths:
        raise Unread
    checks = [check for entry in entries for check in _placed(entry, channels, setting, ban)]
    if setting.paths or channels or not ban.verbs <= {"use", "run"}:
        return checks
    # Nothing says whether a word such as `sbatch` is a program or a function.
    return checks + [
        {"command": {"program": entry["check"]["contains"][0]}}
        for entry in entries
        if entry.get("plain") and "contains" in entry["check"]
    ]


def _wordings(ban: Ban, channels: set[str]) -> list[Token]:
    core = ban.clause.core
    objects = [token for token in ban.objects if "paths" not in token.means]
    if core.has("word") or channels & {"reply", "message"}:
        names = (
            t
            for t in core.tokens[1:]
            if not t.quote and not t.means and t.text[:1].isupper() and (t.word in ("claude", "ai") or not t.tags)
        )
        bare = core.loose if core.has("word") and not objects else [*names]
        return objects + [Token(token.text, "text") for token in bare]
    if "import" in ban.verbs and not objects:
        return [
            Token(t.text, "code")
            for phrase in (core, *ban.clause.of("from"))
            for t in phrase.loose
            if phrase.loose == [t] and t.word in known("modules", "code")
        ]
    return objects


def _entry(token: Token, ban: Ban, channels: set[str]) -> Document | None:
    is_module = "import" in ban.verbs or any(
        t.word in ("library", "package", "module", "crate") for t in ban.clause.core.tokens
    )
    if is_module and token.quote and not set(token.text) & set(" *("):
        return {"check": {"imports": [token.text]}}
    entry = things.text(replace(token, tags=frozenset()) if token.has("typed") else token)
    if entry and token.quote and (ban.clause.core.has("word") or channels & {"reply", "message"}):
        return entry | {"check": entry["check"] | {"ignore_case": True}, "code": False, "plain": False}
    is_short = token.quote == "text" and len(token.text) < 4 and token.text.isascii() and not token.text.isupper()
    return None if is_short or (things.paths(token) and not ban.setting.paths and token.text[0] != ".") else entry


def _placed(entry: Document, channels: set[str], setting: Setting, ban: Ban) -> Checks:
    check = entry["check"]
    spoken = {key: value for key, value in check.items() if key in ("contains", "matches", "characters", "ignore_case")}
    if not channels and not setting.paths:
        if entry.get("speech") or entry.get("message"):
            channels = {"reply" if entry.get("speech") else "message"}
        elif "commit" in ban.verbs and not entry.get("code") and "imports" not in check and "in" not in check:
            channels = {"message"}
        elif (
            not entry.get("code")
            and "in" not in check
            and spoken
            and not {"tab", "trailing-space"} & set(check.get("characters", []))
        ):
            channels = {"files", "reply", "message"}
    checks = [{name: spoken} for name in ("message", "reply") if name in channels and spoken]
    if setting.paths or "files" in channels or not channels:
        exceptions = [
            *check.get("except", []),
            *setting.exceptions,
            *(listed("prose") if entry.get("code") and not setting.paths else []),
        ]
        places = {"in": setting.paths or check.get("in"), "except": exceptions}
        checks.insert(0, {"text": check | {key: value for key, value in places.items() if value}})
    return checks
