"""Bans on changing, reading and committing files."""

import re
from itertools import pairwise

from gitlessons.model.globs import covers
from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.bans.ban import Ban
from gitlessons.wording.grammar.clause import Checks, Phrase, UnreadError
from gitlessons.wording.grammar.paths import are_folders, paths, within
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.lexicon import known, listed

_ON_FILES = {"edit", "create", "delete", "read"}
_OF_OLD_FILES = r"\b(?:edit|modify|modified|immutable)\b"
_READERS = ("cat", "echo", "grep", "print", "source")  # "never cat .env"


def read(ban: Ban) -> Checks:
    own = _own_paths(ban)
    named = (token for token in ban.objects if not paths(token) and token.text not in own)
    others = [] if ban.core.has("folder") else list(named)
    readers = _READERS if own else ()  # in "never use print in src/" nothing is printed
    verbs = ban.verbs | ({"read"} if any(token.text in readers for token in others) else set())
    has_other = any(token.text not in readers for token in others)
    if has_other or not _is_about_files(ban, verbs, own):
        return []
    patterns = _patterns(own, ban)
    # In "don't write to logs/ from tests", the second place only says who may not.
    is_about_a_writer = ban.clause.with_core("in").paths and any(
        p.paths for p in ban.clause.of("from")
    )
    if ban.core.has("branch") or _is_one_of_a_kind(ban) or is_about_a_writer:
        raise UnreadError
    check = _accesses(ban, verbs, patterns)
    templates = listed("env_templates") if {".env.*", ".env*"} & set(patterns) else []
    exceptions = ban.setting.exceptions or templates
    return [{"path": check | ({"except": exceptions} if exceptions else {})}] if check else []


def _is_one_of_a_kind(ban: Ban) -> bool:
    """As "the test" is. No pattern tells it from the others."""
    if Phrase(ban.core.tokens[:-1]).has("generated"):
        return not any(token.is_spelled for token in ban.objects)  # "generated YAML"
    if ban.core.has("folder") and "create" in ban.verbs and any(t.means for t in ban.objects):
        return True  # a new test is no new "test directory"
    pairs = pairwise(token.word for token in ban.core.tokens)
    is_singled = any(a == "the" and b in known("kinds_of_file") for a, b in pairs)
    return is_singled and not ban.core.has("file", "folder")


def _own_paths(ban: Ban) -> list[str]:
    found = Phrase([t for t in ban.core.tokens if t in ban.objects or not is_thing(t)]).paths
    if found == [".env"] and any(token.word == "files" for token in ban.core.tokens):
        return [".env", ".env.*"]
    if found or ban.setting.paths or "edit" not in ban.verbs:
        return found
    # Whatever can be edited and has a dot is a file, even with an ending that we do not know.
    names = (token.text for token in ban.objects if token.quote)
    return [name for name in names if re.fullmatch(r"[\w-]+(\.[a-z0-9]{1,8})+", name)]


def _is_about_files(ban: Ban, verbs: set[str], own: list[str]) -> bool:
    core, setting = ban.core, ban.setting
    if not own:
        is_placed = setting.paths or ((setting.at_root or setting.exceptions) and core.has("any"))
        # "Never hardcode in x" and "don't put it in x" are about some content.
        is_any = core.has("any") or any(token.word == "write" for token in core.tokens)
        if not is_placed or core.has("it") or not (verbs & _ON_FILES or is_any):
            return False
    if not verbs:
        return core.has("banned", "any", "new")
    return not verbs & {"run", "import", "say"} and verbs != {"use"}


def _patterns(own: list[str], ban: Ban) -> list[str]:
    folders = ban.setting.paths
    if ban.setting.at_root:
        return [f"/{pattern}" for pattern in own if "/" not in pattern] or ["/*.*"]
    if not own or not folders:
        return own or folders or ["*"]
    is_put = not ban.verbs & {"edit", "read", "delete"}  # "don't put tests in src/"
    if are_folders(folders) and (is_put or not any("/" in pattern for pattern in own)):
        return within(own, folders)
    return own


def _are_secret(patterns: list[str]) -> bool:
    return all(covers(listed("secret_files"), pattern.strip("/*")) for pattern in patterns)


def _accesses(ban: Ban, verbs: set[str], patterns: list[str]) -> Document:
    check: Document = {}
    if verbs == {"write"} and "commit" in ban.setting.channels:
        return {"commit": patterns}  # "don't include x in commits"
    is_written = "write" in verbs and "commit" not in verbs
    if not verbs or is_written or verbs & {"edit", "create", "delete", "use"}:
        is_clutter = ban.setting.at_root and "edit" not in verbs
        only = ["creating"] if is_clutter else _only(ban.core, verbs, patterns)
        are_locks = all(covers(listed("lock_files"), pattern) for pattern in patterns)
        has_another_way = any(token.word == "directly" for token in ban.clause.tokens)
        is_made = are_locks or has_another_way or ban.clause.has("hand", "generated")
        check["write"] = patterns
        if only:
            check["only"] = only
        if is_made and "delete" not in verbs and only in ([], ["creating"]):
            check["generated"] = True
    if "read" in verbs or (not verbs and _are_secret(patterns)):
        check["read"] = patterns
    if verbs & {"commit", "push"}:
        check["commit"] = patterns
    return check


def _only(core: Phrase, verbs: set[str], patterns: list[str]) -> list[str]:
    words = " ".join(token.word for token in core.tokens)
    creates = (
        "create" in verbs or core.has("new") or bool(re.search(r"\badd (?:any )?files", words))
    )
    if "edit" in verbs:
        # Whoever calls migrations immutable still wants new ones.
        are_migrations = all("migrat" in each or "alembic" in each for each in patterns)
        says_only_edit = verbs == {"edit"} and re.search(_OF_OLD_FILES, words)
        is_of_old = core.has("existing") or (are_migrations and says_only_edit)
        return ["existing"] if is_of_old and not creates else []
    deleting = ["deleting"] if "delete" in verbs else []
    if creates:
        return ["creating", *deleting]
    return [] if "write" in verbs else deleting


def as_generated(entry: Document) -> Document:
    check = entry.get("path", {})
    is_any_write = "write" in check and check.get("only", ["creating"]) == ["creating"]
    return {"path": check | {"generated": True}} if is_any_write else entry
