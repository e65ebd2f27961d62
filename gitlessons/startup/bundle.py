"""Loading modules from one compiled file, the bundle.

Finding and opening a hook's modules one by one takes longer than starting Python. A module that
the bundle lacks, or whose source has changed since, is imported as usual.
"""

import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.abc import Loader
    from importlib.machinery import ModuleSpec
    from types import ModuleType
else:
    Loader, ModuleSpec, ModuleType = object, type(sys.__spec__), type(sys)  # without importlib

# The file has its index, and then a record for each module: its source file, the stamp of that, the
# modules that it imports, and its code. The index gives the start and the length of each record.
Index = dict[str, tuple[int, int]]
MADE_FOR = (sys.version, __file__)
SIZE_BYTES = 4  # the file starts with the length of its index
_RETRY_SECONDS = 60


class Bundle(Loader):
    """Put one first in `sys.meta_path`."""

    def __init__(self) -> None:
        self._index: Index = {}
        self._is_stale = False
        try:
            self._open()
        except (OSError, EOFError, ValueError, TypeError):
            self._is_stale = True

    def _open(self) -> None:
        self._file = os.open(path(), os.O_RDONLY)
        status = os.fstat(self._file)
        # Under sudo, the cache folder may be one that another user can write.
        if status.st_uid not in (os.geteuid(), os.stat(__file__).st_uid):
            raise PermissionError(path())
        index_size = int.from_bytes(os.read(self._file, SIZE_BYTES))
        made_for, records_size, index = marshal.loads(os.read(self._file, index_size))
        self._records_start = SIZE_BYTES + index_size
        if made_for != MADE_FOR or status.st_size != self._records_start + records_size:
            raise ValueError("it is another program's, or cut short")
        self._index = index

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        """Python asks this before each import. With no answer, it loads the module itself."""
        if name not in self._index:
            return None
        start, size = self._index[name]
        record = os.pread(self._file, size, self._records_start + start)
        source, stamp_then, imports, code = marshal.loads(record)
        if stamp(source) != stamp_then:
            self._is_stale = True
            return None
        return ModuleSpec(name, self, origin=source, loader_state=(imports, code))

    def create_module(self, spec: "ModuleSpec") -> "ModuleType":
        assert spec.origin
        module = ModuleType(spec.name)
        module.__spec__, module.__file__ = spec, spec.origin
        if spec.origin.endswith("/__init__.py"):
            module.__path__ = spec.submodule_search_locations = [os.path.dirname(spec.origin)]
        return module

    def exec_module(self, module: "ModuleType") -> None:
        assert module.__spec__
        imports, code = module.__spec__.loader_state
        for name in imports:
            if name not in sys.modules:
                self._import(name)
        exec(code, vars(module))

    def _import(self, name: str) -> None:
        """What an import statement would do, without the locks and searches that double it."""
        package, _, own_name = name.rpartition(".")
        spec = self.find_spec(name)
        if spec is None or package not in sys.modules:
            return
        module = sys.modules[name] = self.create_module(spec)
        try:
            self.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        setattr(sys.modules[package], own_name, module)

    def claim_renewal(self) -> bool:
        """Whether to have the bundle made anew. A file's time keeps all hooks from doing so."""
        if not self._is_stale:
            return False
        claim = f"{path()}.claim"
        try:
            if os.path.exists(claim) and os.path.getmtime(claim) > time.time() - _RETRY_SECONDS:
                return False
            os.makedirs(os.path.dirname(claim), mode=0o700, exist_ok=True)
            with open(claim, "ab"):
                os.utime(claim)
        except OSError:
            return False
        return True


def path() -> str:
    """Beside Python's own caches or, for an install that is read-only, in the person's."""
    name = f"hook.{sys.implementation.cache_tag}.bundle"
    beside = f"{os.path.dirname(__file__)}/__pycache__"
    if os.access(f"{beside}/.", os.W_OK):
        return f"{beside}/{name}"
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return f"{caches}/gitlessons{os.path.dirname(__file__)}/{name}"


def stamp(source: str) -> tuple[int, int]:
    try:
        status = os.stat(source)
    except OSError:
        return 0, 0
    return status.st_ctime_ns, status.st_ino
