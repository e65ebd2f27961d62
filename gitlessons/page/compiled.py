"""Keeping the compiled templates, as Python keeps compiled modules.

They are code, so they lie beside the bundle, and not in a clone or among temporary files.
"""

import os
from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from gitlessons import __version__
from gitlessons.startup import bundle


class _KeptIfPossible(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def compiled_templates() -> FileSystemBytecodeCache | None:
    """Jinja itself notices a change of a template or of Python."""
    folder = os.path.dirname(bundle.path())
    with suppress(OSError):
        os.makedirs(folder, mode=0o700, exist_ok=True)
        if os.stat(folder).st_uid == os.geteuid():  # under sudo, it may be another user's
            return _KeptIfPossible(folder, f"page-{__version__}-{jinja2.__version__}-%s.cache")
    return None
