"""As in "shop/core must not import from shop/web"."""

import re

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.clause import Checks
from gitlessons.wording.grammar.paths import of_tests
from gitlessons.wording.grammar.stock.shapes import NAME, Shape, listed
from gitlessons.wording.lexicon import known

_ONE = rf"(?:the )?{NAME}(?: (?:layer|package|module|crate|folder|directory))?"
_PLACES = rf"(?P<places>{listed(_ONE)})"
_TARGETS = rf"(?P<targets>{listed(_ONE)})"
_THINGS = r"(?:anything|code|files?|modules?|packages?)"
_IN = r"(?:in|under|inside|within)"
_IMPORT = rf"(?:import(?:s|ing)?(?:(?: {_THINGS})? (?:from|{_IN}))?|depend(?:s|ing)? (?:on|upon))"
_NAMES = rf"(?:import (?P<names>{listed(NAME)}) from|{_IMPORT})"
_BUT = rf"(?:(?: ,)? except(?: in| for)? (?P<but>{listed(f'{NAME}|tests')}))?"
_SENTENCES = (
    rf"(?:{_THINGS} {_IN} )?{_PLACES} NOT {_NAMES} {_TARGETS}{_BUT}",
    rf"NOT (?:{_THINGS} )?{_IN} {_PLACES} (?:should|may|can|must) {_NAMES} {_TARGETS}{_BUT}",
    rf"NOT {_NAMES} {_TARGETS}(?: (?:{_IN}|into) {_PLACES})?{_BUT}",
    rf"{_IN} {_PLACES}(?: ,)? NOT {_NAMES} {_TARGETS}{_BUT}",
)


def read(shape: Shape) -> Checks:
    found = next(filter(None, (re.fullmatch(each, shape.line) for each in _SENTENCES)), None)
    if not found:
        return []
    places, targets = shape.names(found["places"]), shape.names(found["targets"])
    names = shape.names(found["names"])
    if not all(re.fullmatch(r"[\w@./*:-]+", name) for name in (*places, *targets, *names)):
        return []
    if any("/" in name for name in names):
        return []  # in "never import server/ from client/", the second is the importer
    folders = [target for target in targets if _may_be_folder(target, places)]
    modules = [target for target in targets if not _is_surely_folder(target, places)]
    if not (places or folders or names) or "*" in names:
        return []  # a `text` check bans a module in languages that this kind cannot read, too
    fields: Document = {
        "in": list(map(_as_path, places)),
        "from": list(map(_as_path, folders)),
        "modules": modules,
        "names": names,
        "except": shape.names(found["but"])
        + (of_tests() if "tests" in (found["but"] or "") else []),
    }
    return [{"imports": {field: value for field, value in fields.items() if value}}]


def _may_be_folder(target: str, places: list[str]) -> bool:
    """`next/router` and `shop/web` look alike."""
    if _is_surely_folder(target, places):
        return True
    if not places or target.startswith("@") or target in known("modules", "code"):
        return False
    return "/" in target or all(map(str.isidentifier, [target, *places]))


def _is_surely_folder(target: str, places: list[str]) -> bool:
    top, slash, _ = target.partition("/")
    tops = {place.partition("/")[0] for place in places}
    is_of_the_project = bool(slash) and (top in tops or top in known("folders"))
    return target.endswith(("/", "*")) or is_of_the_project


def _as_path(name: str) -> str:
    """shop.core is the folder shop/core."""
    is_dotted = re.fullmatch(r"\w+(\.\w+)+", name)
    if is_dotted and name.rpartition(".")[2] not in known("extensions"):
        return f"**/{name.replace('.', '/')}"
    return name
