"""The entry point of git-lessons."""

from gitlessons.startup.gc_tuning import collect_garbage_seldom
from gitlessons.system import posix


def main() -> int:
    collect_garbage_seldom()
    try:
        posix.interrupt_only_once()
        # Imported here, so that Ctrl-C while the program loads is as quiet as at any other moment.
        from gitlessons.cli.program import run

        return run()
    except KeyboardInterrupt:
        return 130
