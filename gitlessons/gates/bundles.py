"""Loading a module together with all that it imports, from one compiled file beside Python's own caches.

Finding and reading a hundred small files would take half as long as starting Python. Without a bundle, as where none
can be written, the modules are imported as usual.
"""

import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
else:
    ModuleSpec = type(os.__spec__)  # without importing importlib

_AGENT = "gitlessons.gates.agent"
# Each module that has a bundle: the one whose imports it leaves out, and those that it takes along.
ROOTS = {
    "re": ["sys"],  # apart, since pip's launcher imported it until 25.2
    _AGENT: ["re", "gitlessons.hosts.claude"],
    "gitlessons.shell.actions": [_AGENT, "gitlessons.checks.command"],
    "gitlessons.gates.turn": [_AGENT],
    "gitlessons.gates.listening": [_AGENT],
}
_RETRY_SECONDS = 60


class Importer:
    """For the front of `sys.meta_path`."""

    def __init__(self) -> None:
        self._modules: dict[str, CodeType] = {}
        self._stale = ""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in ROOTS:
            self._modules |= (found := _read(name))
            self._stale = self._stale if found else name
        if name not in self._modules:
            return None
        spec = ModuleSpec(name, self, origin=self._modules[name].co_filename)  # type: ignore[arg-type]
        folder, _slash, file = self._modules[name].co_filename.rpartition("/")
        spec.submodule_search_locations = [folder] if file == "__init__.py" else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        module.__file__ = self._modules[module.__name__].co_filename
        exec(self._modules[module.__name__], vars(module))

    def renew_stale(self) -> None:
        """For later calls. The file's time keeps hooks that run at once, or a full disk, from starting this again."""
        from contextlib import suppress

        path = path_of(self._stale)
        with suppress(OSError):
            if self._stale and not (os.path.exists(path) and os.path.getmtime(path) > time.time() - _RETRY_SECONDS):
                with open(path, "ab"):
                    os.utime(path)
                from gitlessons.state import workers

                workers.start("gates.bundling")


def path_of(root: str) -> str:
    return f"{os.path.dirname(__file__)}/__pycache__/{root}.{sys.implementation.cache_tag}.bundle"


def stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_ctime_ns, status.st_ino


def _read(root: str) -> "dict[str, CodeType]":
    """Nothing if the bundle is missing or cut short, or if Python or one of the source files has changed."""
    try:
        with open(path_of(root), "rb") as file:
            made_for, modules = marshal.loads(file.read())
        if made_for == (sys.version, __file__) and all(stamp(code.co_filename) == at for code, at in modules.values()):
            return {name: code for name, (code, _) in modules.items()}
    except (OSError, EOFError, ValueError, TypeError):
        pass
    return {}
