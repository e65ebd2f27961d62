"""Modules that are imported at their first use.

Each needs `re`, which takes a third of a Python start, and most tool calls need no pattern.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import fnmatch
    import re
    import shlex
else:

    class _OnUse:
        def __init__(self, name):
            self._name = name

        def __getattr__(self, attribute):
            value = getattr(__import__(self._name), attribute)
            setattr(self, attribute, value)
            return value

    fnmatch, re, shlex = map(_OnUse, ("fnmatch", "re", "shlex"))

__all__ = ["fnmatch", "re", "shlex"]
