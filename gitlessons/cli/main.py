"""The entry point of git-lessons."""

import sys

from gitlessons.startup.bundle import Bundle
from gitlessons.startup.gc_tuning import collect_garbage_seldom


def main() -> int:
    if sys.platform == "win32":
        from gitlessons.system import windows

        return windows.command()
    collect_garbage_seldom()
    sys.meta_path.insert(0, Bundle())  # if a hook has had one made
    from gitlessons.system import posix

    try:
        posix.interrupt_only_once()
        # Imported here, so that Ctrl-C while the program loads is as quiet as at any other moment.
        from gitlessons.cli.program import run

        return run()
    except KeyboardInterrupt:
        return 130
