"""Reading a token as path patterns."""

import re

from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known, lexicon, things

_VOWEL_SIGNS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0eff"  # not in Python's \w
_SHAPE = re.compile(rf"[\w.*/\[\]+][\w.*/@\[\]+^!{_VOWEL_SIGNS}-]*")


def paths(token: Token) -> list[str]:
    if "paths" in token.means:
        return list(token.means["paths"])
    name = token.text.replace("\\", "/")
    if braces := re.fullmatch(r"([^\s{]*)\{([\w.,-]+)\}([^\s{]*)", name):
        names = (braces[1] + choice + braces[3] for choice in braces[2].split(","))
        return [path for each in names for path in paths(Token(each, "code"))]
    if re.match(r"\.env |\*\.\w+ ", name):  # lines of a .gitignore
        found = [paths(Token(word, "code")) for word in name.split()]
        return [path for each in found for path in each] if all(found) else []
    if _is_spaced_folder(name):
        return [name]
    return _patterns(name, bool(token.quote)) if _may_be_path(name) else []


def _is_spaced_folder(name: str) -> bool:
    """As `my docs/` is, and `ls docs/` is not."""
    is_program = name.partition(" ")[0] in known("programs") | known("word_programs")
    return bool(re.fullmatch(r"\w[\w./-]*(?: \w[\w./-]*)+/", name)) and not is_program


def is_system_folder(name: str) -> bool:
    return name.startswith("/") and name.split("/")[1] in known("system_folders")


def _may_be_path(name: str) -> bool:
    """In the repository, which is all that checks see."""
    is_outside = ".." in name or is_system_folder(name)
    has_its_shape = _SHAPE.fullmatch(name) and re.search(r"[^\W\d]", name)
    return bool(has_its_shape) and not is_outside and name not in known("not_files")


def _patterns(name: str, is_quoted: bool) -> list[str]:
    if name in known("folders") or (is_quoted and re.fullmatch(r"__\w+__", name)):
        return [f"{name}/"] if is_quoted or "_" in name else []
    has_extension = "." in name and name.rpartition(".")[2] in known("extensions")
    if has_extension and re.fullmatch(r"[._][\w.]+", name) and not _is_dotfile(name):
        return [f"*{name}"]
    are_words = not is_quoted and re.fullmatch(r"[A-Za-z]+/([A-Za-z]+|[A-Z]+/[\w/-]*\w)", name)
    if are_words and name.partition("/")[0] not in known("folders"):
        return []  # CI/CD
    is_file = has_extension or name.partition(".")[0] in known("file_names") or _is_dotfile(name)
    return [name] if is_file or "/" in name or "*" in name else []


def _is_dotfile(name: str) -> bool:
    """.env and .golangci.yml are files; .py and .d.ts are endings, and .only is a method."""
    stem, _, ending = name[1:].partition(".")
    others = known("extensions") | known("infixes") | known("methods", "code")
    return (
        name.startswith(".") and stem not in others and ending not in known("compiled_extensions")
    )


def language(token: Token) -> list[str]:
    """After "in", the name of a program such as python stands for its files."""
    return list(things()["languages"].get(token.text.lower(), "").split())


def of_tests() -> list[str]:
    return list(lexicon("en")["tests",].means["paths"])


def within(patterns: list[str], folders: list[str]) -> list[str]:
    """`.sql` files in `db/` are db/**/*.sql."""
    starts = [folder.rstrip("*").rstrip("/") for folder in folders]
    return [f"{start}/**/{pattern}" for start in starts for pattern in patterns]


def are_folders(patterns: list[str]) -> bool:
    return all(pattern.endswith(("/", "*")) for pattern in patterns)
