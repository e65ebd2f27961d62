"""Following links in many paths at once."""

import os

_LONGEST = 400  # a longer path could have more folders than Python has stack for


class RealPaths(dict[str, str]):
    """By an absolute path, its real one. A folder that several share is looked at only once."""

    def __missing__(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        is_plain = folder and name not in ("", ".", "..") and len(path) < _LONGEST
        inside = f"{self[folder].rstrip('/')}/{name}" if is_plain else path
        is_real = is_plain and not os.path.islink(inside)
        self[path] = inside if is_real else os.path.realpath(inside)
        return self[path]
