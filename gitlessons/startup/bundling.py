"""Writing the bundle, in a process of its own."""

import __future__

import ast
import marshal
import os
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from gitlessons.startup import bundle

_ROOT = Path(__file__).parents[1]
# Click makes its help of the docstrings in the first two, and no hook loads the others.
_LEFT_OUT = ("cli/commands/", "cli/program.py", "data/", "install/", "page/", "server/", "workers/")
_STANDARD = """
    collections collections.abc contextlib copy copyreg enum fnmatch functools glob json
    json.decoder json.encoder json.scanner keyword operator re re._casefix re._compiler
    re._constants re._parser reprlib shlex types weakref _weakrefset
""".split()
# For a module of Python's, one that loads sooner and has some of its names.
_QUICKER = {
    "collections.abc": "_collections_abc",
    "contextlib": "gitlessons.startup.stand_ins",
    "functools": "gitlessons.startup.stand_ins",
    "operator": "_operator",
}


def _our_sources() -> Iterator[tuple[str, str]]:
    for source in sorted(_ROOT.glob("*/**/*.py")):
        parts = source.relative_to(_ROOT.parent).with_suffix("").parts
        if not source.relative_to(_ROOT).as_posix().startswith(_LEFT_OUT):
            yield ".".join(parts).removesuffix(".__init__"), str(source)


def _standard_sources() -> Iterator[tuple[str, str]]:
    for name in _STANDARD:
        spec = find_spec(name)
        if spec and spec.name == name and spec.origin and spec.origin.endswith(".py"):
            yield name, spec.origin


def _use_quicker_modules(tree: ast.Module) -> None:
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module in _QUICKER:
            quicker = _QUICKER[statement.module]
            if all(hasattr(import_module(quicker), alias.name) for alias in statement.names):
                statement.module = quicker


def _imports(tree: ast.Module, sources: dict[str, str]) -> list[str]:
    """Those of our modules that it imports as it loads, each after its packages."""
    names = []
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                parts = f"{statement.module}.{alias.name}".split(".")
                names += [".".join(parts[:end]) for end in range(2, len(parts) + 1)]
    ours = (name for name in names if name.startswith("gitlessons.") and name in sources)
    return list(dict.fromkeys(ours))


def _record(source: str, sources: dict[str, str]) -> bytes:
    stamp = bundle.stamp(source)  # first, so that a change meanwhile shows
    tree = ast.parse(Path(source).read_bytes())
    if Path(source).is_relative_to(_ROOT):
        _use_quicker_modules(tree)
    # As by `python -OO`, and with annotations left as text, since nothing reads them.
    code = compile(tree, source, "exec", __future__.annotations.compiler_flag, optimize=2)
    return marshal.dumps((source, stamp, _imports(tree, sources), code))


def main() -> None:
    sources = dict([*_our_sources(), *_standard_sources()])
    places: bundle.Index = {}
    records = bytearray()
    for name, source in sources.items():
        record = _record(source, sources)
        places[name] = (len(records), len(record))
        records += record
    index = marshal.dumps((bundle.MADE_FOR, len(records), places))
    temporary = Path(f"{bundle.path()}.{os.getpid()}")
    temporary.parent.mkdir(parents=True, exist_ok=True)
    temporary.write_bytes(len(index).to_bytes(bundle.SIZE_BYTES) + index + records)
    temporary.replace(bundle.path())


if __name__ == "__main__":
    main()
