"""The git-lessons-hook program. Each branch imports only what it needs, since one runs before every tool call."""

import _signal as signal  # type: ignore[import-not-found]  # the public module is slow to wrap its numbers in enums
import gc
import os
import sys

from gitlessons.gates.bundles import Bundles


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback for Ctrl-C; every write of ours is atomic
    match sys.argv[1:]:
        case ["claude" | "codex" | "gemini" | "copilot" | "cursor" as host, *entry] if len(entry) < 2:
            gc.set_threshold(200_000)  # as in model.brevity, which would be one more file to find
            bundles = Bundles()
            bundles.start()
            from gitlessons.gates import agent

            agent.main(host, " ".join(sys.argv[1:]))
            sys.stdout.flush()
            bundles.renew_stale()
            os._exit(0)  # taking the interpreter apart would be a tenth of the call
        case ["git", "pre-commit" | "prepare-commit-msg" | "commit-msg" | "pre-push" as hook, *args]:
            from gitlessons.model.brevity import spare_the_collector

            spare_the_collector()
            from gitlessons.gates import git_hooks

            return git_hooks.main(hook, args)
    print("usage: git-lessons-hook AGENT | git HOOK [ARG]...", file=sys.stderr)
    print("Hooks call this program. The one for people is: git lessons", file=sys.stderr)
    return 2
