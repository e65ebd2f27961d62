"""The git-lessons-hook program. Each branch imports only what it needs, since one runs before every tool call."""

import os
import signal
import sys

from gitlessons.model.brevity import spare_the_collector


def main() -> int:
    spare_the_collector()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback for Ctrl-C; every write of ours is atomic
    match sys.argv[1:]:
        case ["claude" | "codex" | "gemini" | "copilot" | "cursor" as host, *entry] if len(entry) < 2:
            from gitlessons.gates import agent

            agent.main(host, " ".join(sys.argv[1:]))
            sys.stdout.flush()
            os._exit(0)  # taking the interpreter apart would be a tenth of the call
        case ["git", "pre-commit" | "commit-msg" | "pre-push" as hook, *args]:
            from gitlessons.gates import git_hooks

            return git_hooks.main(hook, args)
    print("usage: git-lessons-hook AGENT | git (pre-commit | commit-msg | pre-push) [ARG]...", file=sys.stderr)
    print("Hooks call this program. The one for people is: git lessons", file=sys.stderr)
    return 2
