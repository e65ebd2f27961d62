"""The git-lessons-hook program.

Each branch imports only what it needs, since one runs before every tool call.
"""

import os
import sys

from gitlessons.startup.bundle import Bundle

_GIT_HOOKS = ("pre-commit", "prepare-commit-msg", "commit-msg", "pre-push")


def main() -> int:
    if sys.platform == "win32" and sys.argv[1:]:
        return _on_windows(sys.argv[1:])
    match sys.argv[1:]:
        case ["git", hook, *args] if hook in _GIT_HOOKS:
            return _git_hook(hook, args)
        case [agent] | [agent, _]:
            _agent_hook(agent)
    print("usage: git-lessons-hook AGENT | git HOOK [ARG]...", file=sys.stderr)
    print("Hooks call this program. The one for people is: git lessons", file=sys.stderr)
    return 2


def _on_windows(args: list[str]) -> int:
    from gitlessons.system import windows

    match args:
        case ["git", hook, *_]:
            return windows.git_hook(hook)
    return windows.agent_hook()


def _git_hook(hook: str, args: list[str]) -> int:
    bundle = _start()
    from gitlessons.gates import git_hooks

    return _end(bundle, git_hooks.main(hook, args))


def _agent_hook(agent: str) -> None:
    """It returns only if there is no such agent."""
    bundle = _start()
    from gitlessons.gates.agent import hook
    from gitlessons.hosts.table import HOSTS

    if agent in HOSTS:
        hook.main(agent, " ".join(sys.argv[1:]))
        _end(bundle, 0)


def _start() -> Bundle:
    bundle = Bundle()
    sys.meta_path.insert(0, bundle)
    from gitlessons.startup.gc_tuning import collect_garbage_seldom
    from gitlessons.system import posix

    collect_garbage_seldom()
    posix.end_quietly_on_interrupt()  # every write of ours is atomic
    return bundle


def _end(bundle: Bundle, status: int) -> int:
    sys.stdout.flush()
    if bundle.claim_renewal():
        _renew_bundle()
    os._exit(status)  # taking the interpreter apart would be a tenth of the call


def _renew_bundle() -> None:
    from contextlib import suppress

    from gitlessons.state import workers

    with suppress(OSError):
        workers.start("startup.bundling")
