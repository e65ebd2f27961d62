"""Modules that are imported at their first use.

`re` takes half of a Python start, and `collections` a tenth. Most tool calls need neither.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import collections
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

    collections, fnmatch, re, shlex = map(_OnUse, ("collections", "fnmatch", "re", "shlex"))

__all__ = ["collections", "fnmatch", "re", "shlex"]
