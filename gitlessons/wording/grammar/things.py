"""What else a token may name: text, tools or a branch.

The words around it choose among its readings.
"""

import re

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.commands import commands, is_flag
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

_CODE = re.compile(
    r"[A-Za-z_$]\w+(?:(?:\.|::)\w\w+)+!?(?:\(\))?|\.?\w+!?\(\)|[@!][a-z][\w-]+(?:\.\w+)*|[a-z]+_\w+|[a-z]+(?:[A-Z]\w+)+|\w+!"
)
_NOT_CODE = re.compile(r"(?i)\w+\.(?:js|net|com|org|io)")
_ATTRIBUTION = re.compile(r"(?i)[a-z-]+-by\b.*|\W*generated (?:with|by) .*")
_SUSPECT = r"(?i)dangerous|ignore|disable|skip|console\.|print|^!|^# ?\w| -"
_SILENCING = r"(?i)[@ -](?:ignore|disable)\b|noqa|nolint|nocheck|no-verify"


def is_thing(token: Token) -> bool:
    is_named = token.quote or token.means or is_flag(token)
    return bool(is_named or paths(token) or text(token) or tools(token))


def text(token: Token) -> Document | None:
    """An entry like those of [[texts]] in things.toml."""
    name = token.text
    if name == "Any":
        return None  # Python's, which the vocabulary would take for TypeScript's
    if "text" in token.means:
        return dict(token.means["text"])
    if not name.strip():
        return None
    if _ATTRIBUTION.fullmatch(name):
        return {"check": _in_any_case(re.sub(r"^\W+|[\s:.]+$", "", name)), "message": True}
    if token.quote == "text":
        return {"check": _in_any_case(re.sub(r"(?<=\w)[.,!?\u2026]+$", "", name))}
    module = name.lower().removesuffix(".js")
    is_a_word = not token.quote and name in known("word_modules", "code")
    if module in known("modules", "code") and not is_a_word:
        return {"check": {"imports": [module]}}
    is_code = _is_known_code(name) or (_CODE.fullmatch(name) and not _NOT_CODE.fullmatch(name))
    return _code(name) if token.quote or (is_code and not paths(token)) else None


def _in_any_case(words: str) -> Document:
    return {"contains": [words], "ignore_case": True}


def _is_known_code(name: str) -> bool:
    return name in known("words", "code") or name in known("calls", "code")


def _code(name: str) -> Document | None:
    name = re.sub(r"(?<=\w)\[(?:[A-Z]|\.\.\.)\]$", "[", name)
    if name in known("keywords", "code") or re.fullmatch("[a-z]{1,2}|[A-Z]", name):
        return None
    if name.isascii() and not re.search(r"\w", name):
        # An operator means something else in each language.
        operator = {"check": {"contains": name.split()[:1]}, "code": True, "needs_place": True}
        return operator if len(name) > 1 else None
    # print() stands for any call of print, and <img> for any such tag.
    name = re.sub(r"^(<\w+) ?/?>$", r"\1", re.sub(r"\((?:\.\.\.|\u2026)?\)$", "(", name))
    if re.search(r"\.\.\.|\u2026|/\*/", name):
        return None  # it stands for text that nobody would write so
    if name.removesuffix("(") in known("built_ins"):
        return {"check": {"contains": [f"{name.removesuffix('(')}("], "bare": True}, "code": True}
    if name.removesuffix("(") in known("common", "code"):
        return {"check": {"contains": [name]}, "code": True, "plain": True, "needs_place": True}
    is_sql = re.fullmatch(r"[A-Z]+ [A-Z* ]+", name)
    is_plain = re.fullmatch(r"[a-z]+", name) and name not in known("words", "code")
    check = _in_any_case(name) if is_sql else {"contains": [name]}
    return {"check": check, "code": True, "plain": is_plain}


def is_bad_anywhere(token: Token) -> bool:
    """Such as a debugger statement or a forcing flag: whoever uses it, for whatever."""
    name = token.text.removesuffix("()")
    is_known = _is_known_code(name) or is_flag(token)
    return is_known or bool(re.search(_SUSPECT, name))


def only_silences(token: Token) -> bool:
    """It is good for nothing but getting past a check."""
    return bool(re.search(_SILENCING, token.text))


def is_deed(token: Token) -> bool:
    """It says by itself what is done, as `fly deploy` does and `python` does not."""
    has_arguments = any(argv[1:] for argv in commands(token))
    return has_arguments or bool(tools(token)) or is_bad_anywhere(token)


def tools(token: Token, surely: bool = False) -> list[str]:
    """Tools such as Read and Task are ordinary words unless the sentence speaks of tools."""
    if "tools" in token.means:
        return list(token.means["tools"])
    is_no_word = surely or token.quote or re.search(r"[a-z][A-Z]", token.text)
    is_named = is_no_word and token.text in known("tools")
    is_called = surely and token.quote == "code" and re.fullmatch(r"[A-Za-z_*-]+", token.text)
    return [token.text] if is_named or is_called or token.text.startswith("mcp__") else []


def branch(token: Token) -> str:
    name = token.text.removeprefix("origin/")
    if name.lower() in known("branches"):
        return name.lower()
    is_ref = token.quote and re.fullmatch(r"[\w*][\w./*-]*", name)
    is_name = is_ref and name not in ("origin", "upstream", "HEAD")
    return re.sub("/$", "/*", name) if is_name or re.fullmatch(r"\w+/\*", name) else ""


def spelled_first(tokens: list[Token]) -> list[Token]:
    """Where a rule both describes a thing and spells it out, the spelling counts."""
    return [token for token in tokens if token.is_spelled] or tokens
