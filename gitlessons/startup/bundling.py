"""Writing the bundles, in a process of its own."""

import ast
import json
import marshal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import CodeType

from gitlessons.startup import bundles

_FALLBACK_PATTERNS = ("NUMBER_RE", "ESCAPE", "ESCAPE_ASCII", "HAS_UTF8")
_NEW_MODULES = """
import sys, gitlessons.gates.main, {}
old = set(sys.modules)
import {}
new = [name for name in sys.modules if name not in old]
print(*(name for name in new if isinstance(sys.modules[name], type(sys))))  # typing.io is a class
"""


def _sources(root: str) -> dict[str, str]:
    """This process has imported too much to tell by itself."""
    before, *companions = bundles.ROOTS[root]
    code = _NEW_MODULES.format(before, ", ".join([root, *companions]))
    names = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    paths = {}
    for name in names:
        spec = find_spec(name)
        if spec and spec.name == name and spec.origin and spec.origin.endswith(".py"):
            paths[name] = spec.origin
    return paths


def _compiled(path: str) -> CodeType:
    """As by `python -OO`, and without annotations, whose values the hook never reads."""
    tree = ast.parse(Path(path).read_bytes())
    tree.body = [statement for statement in tree.body if not _is_unused(statement, path)]
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign):  # a record needs the names of its fields
            node.annotation = ast.copy_location(ast.Constant(None), node.annotation)
    return _without_positions(compile(tree, path, "exec", optimize=2))


def _is_unused(statement: ast.stmt, path: str) -> bool:
    """json compiles patterns that it uses only where Python lacks its C part."""
    is_of_json = Path(path).parent == Path(json.__file__).parent and bool(find_spec("_json"))
    if not (is_of_json and isinstance(statement, ast.Assign)):
        return False
    return ast.unparse(statement.targets[0]) in _FALLBACK_PATTERNS


def _without_positions(code: CodeType) -> CodeType:
    """They are a quarter of a bundle, and the hook prints no traceback."""
    constants = tuple(
        _without_positions(each) if isinstance(each, CodeType) else each for each in code.co_consts
    )
    return code.replace(co_consts=constants, co_linetable=b"", co_qualname=code.co_name)


def main() -> None:
    for root in bundles.ROOTS:
        paths = _sources(root)
        stamps = {path: bundles.stamp(path) for path in paths.values()}
        modules = {name: _compiled(path) for name, path in paths.items()}
        made_for = (sys.version, bundles.__file__)
        # A hook that meets a half-written bundle takes it for a stale one.
        Path(bundles.path_of(root)).write_bytes(marshal.dumps((made_for, stamps, modules)))


if __name__ == "__main__":
    main()
