"""The entry point of git-lessons."""

from gitlessons.model.brevity import spare_the_collector


def main() -> int:
    spare_the_collector()
    try:
        # Imported here, so that Ctrl-C while the program loads is as quiet as at any other moment.
        from gitlessons.cli.program import run

        return run()
    except KeyboardInterrupt:
        return 130
