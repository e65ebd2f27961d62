"""The files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# The wheel carries them inside the package; a checkout has them beside it.
_FOLDER = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


def resource(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
