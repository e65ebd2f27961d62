"""The files that ripgrep's options make it skip."""

import os

from gitlessons.model.braces import without_braces
from gitlessons.model.globs import covers
from gitlessons.shell.options import Arguments
from gitlessons.startup.on_use import fnmatch

# Any other type is taken to be the files that end in its name.
_TYPES = {
    "config": "*.cfg *.conf *.config *.ini",
    "js": "*.cjs *.js *.jsx *.mjs *.vue",
    "markdown": "*.md *.mdx",
    "python": "*.py *.pyi",
    "ruby": "*.rb *.rake",
    "rust": "*.rs",
    "sh": "*.sh *.bash *.zsh *.env .env",
    "tf": "*.tf *.tfvars *.tf.json *.tfvars.json",
    "ts": "*.cts *.mts *.ts *.tsx",
    "yaml": "*.yaml *.yml",
}


def skips(arguments: Arguments, path: str, is_folder: bool) -> bool:
    """Leaving ignore files aside. A glob decides first, then a type, then being hidden."""
    name = os.path.basename(path)
    if glob := _last_glob(arguments, path, is_folder):
        return glob.startswith("!")
    if not is_folder:
        has_choice = any(not glob.startswith("!") for glob in _globs(arguments))
        if has_choice or _is_of_type(name, arguments.values("-T")):
            return True
        if types := arguments.values("-t"):
            return not _is_of_type(name, types)
    return name.startswith(".") and not arguments.has("--hidden") and _liberties(arguments) < 2


def is_chosen(arguments: Arguments, path: str) -> bool:
    return _last_glob(arguments, path, is_folder=False)[:1] not in ("", "!")


def heeds_ignore_files(arguments: Arguments) -> bool:
    return not arguments.has("--no-ignore") and not _liberties(arguments)


def _liberties(arguments: Arguments) -> int:
    return sum(name == "-u" for name, _ in arguments.options)


def _globs(arguments: Arguments) -> list[str]:
    return [each for glob in arguments.values("-g", "--iglob") for each in without_braces(glob)]


def _last_glob(arguments: Arguments, path: str, is_folder: bool) -> str:
    for glob in reversed(_globs(arguments)):
        pattern = glob.removeprefix("!")
        if is_folder:
            pattern = pattern.removesuffix("/")
        if _names(pattern, path):
            return glob
    return ""


def _names(pattern: str, path: str) -> bool:
    """As `covers`, but a folder does not stand for what is in it."""
    last = pattern.rpartition("/")[2]
    return fnmatch.fnmatchcase(os.path.basename(path), last) and covers([pattern], path)


def _is_of_type(name: str, types: list[str]) -> bool:
    patterns = [each for kind in types for each in _TYPES.get(kind, f"*.{kind}").split()]
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
