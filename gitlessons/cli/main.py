"""The entry point of git-lessons."""

from gitlessons.startup.gc_tuning import collect_garbage_seldom


def main() -> int:
    collect_garbage_seldom()
    try:
        # Imported here, so that Ctrl-C while the program loads is as quiet as at any other moment.
        from gitlessons.cli.program import run

        return run()
    except KeyboardInterrupt:
        return 130
