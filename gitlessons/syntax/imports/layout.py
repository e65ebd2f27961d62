"""Paths as people give them in a rule: shop/web for src/main/java/shop/web or src/shop/web.py."""

from collections.abc import Iterable, Iterator

from gitlessons.model.globs import covers, spelled
from gitlessons.syntax.languages import endings_of, language_of

LANGUAGES = ("python", "javascript", "typescript", "tsx", "go", "rust", "java", "kotlin")
SOURCE_ENDINGS = endings_of(*LANGUAGES)
SOURCE_FOLDERS = ("src", "lib")
_JVM_FOLDERS = ("java", "kotlin")


def is_source(path: str) -> bool:
    return language_of(path) in LANGUAGES


def is_named(patterns: Iterable[str], path: str, any_case: bool = False) -> bool:
    """A pattern that starts with a slash leaves nothing out."""
    for pattern in patterns:
        own = [spelled(pattern, any_case)]
        names = _names_for(path, any_case, is_whole=pattern.startswith(("/", "./")))
        if any(covers(own, name) for name in names):
            return True
    return False


def _names_for(path: str, any_case: bool, is_whole: bool) -> Iterator[str]:
    for name in _with_module_names(path):
        yield (whole := spelled(name, any_case))
        if not is_whole:
            yield from shortened(whole)


def _with_module_names(path: str) -> Iterator[str]:
    yield path
    stem = path.rpartition(".")[0]
    if is_source(path) and not stem.endswith("/"):
        yield stem
        if path.endswith(".rs") and f"/{parent(path)}".endswith("/src"):  # the head of web/
            yield anything_in(stem, "rs")


def shortened(path: str) -> Iterator[str]:
    """Without a folder that only holds sources, and without all that leads to it."""
    names = path.split("/")
    for at, name in enumerate(names[:-1]):
        if _is_jvm_root(names[at : at + 3]):
            if "test" not in names[at + 1].lower():
                yield "/".join(names[:at] + names[at + 3 :])
                # Nobody says the com/acme in front of a package.
                yield from ("/".join(names[start:]) for start in range(at + 3, len(names) - 1))
        elif name in SOURCE_FOLDERS:
            if name == "src":  # app/lib/utils is not app/utils
                yield "/".join(names[:at] + names[at + 1 :])
            yield "/".join(names[at + 1 :])


def _is_jvm_root(names: list[str]) -> bool:
    return len(names) == 3 and names[0] == "src" and names[2] in _JVM_FOLDERS


def source_root(folder: str) -> str:
    """The part of it up to src/main/java, src or the like. Empty if it has none."""
    names = folder.split("/")
    for at in range(len(names)):
        if _is_jvm_root(names[at : at + 3]):
            return "/".join(names[: at + 3])
    for name in SOURCE_FOLDERS:
        if name in names:
            return "/".join(names[: names.index(name) + 1])
    return ""


def anything_in(folder: str, ending: str) -> str:
    """A path that patterns for the folder match, and none for a single file."""
    return joined(folder, f".{ending}")


def joined(*parts: str) -> str:
    return "/".join(filter(None, parts))


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def folders_above(path: str) -> list[str]:
    """From the nearest to "", which is the top."""
    names = path.split("/")
    return ["/".join(names[:length]) for length in reversed(range(len(names)))]
