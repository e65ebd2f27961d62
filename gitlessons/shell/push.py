"""Where `git push` really goes."""

from collections.abc import Iterator

from gitlessons.model.actions import EVERY_BRANCH, UNKNOWN, Push
from gitlessons.shell.options import Arguments

Config = dict[str, list[str]]


def pushes(arguments: Arguments, directory: str, branch: str, config: Config) -> Iterator[Push]:
    if arguments.has("-n"):
        return
    remote = arguments.operands[0] if arguments.operands else _push_remote(branch, config)
    refspecs = arguments.operands[1:]
    mirrors = arguments.has("--mirror") or _last(config, f"remote.{remote}.mirror") == "true"
    force = mirrors or arguments.has("-f", "--force-with-lease")
    if mirrors or arguments.has("--all"):
        refspecs = [EVERY_BRANCH]
    elif not refspecs and not arguments.has("--tags"):
        refspecs = config.get(f"remote.{remote}.push") or _default_refspecs(branch, config)
    elif not refspecs and force:
        refspecs = [f"refs/tags/{UNKNOWN}"]
    if refspecs[:1] == ["tag"]:
        refspecs = [f"refs/tags/{name}" for name in refspecs[1:]]
    for refspec in refspecs:
        destination = _destination(refspec.removeprefix("+"), branch, config)
        removes = arguments.has("-d") or (refspec[:1] == ":" and refspec != ":")
        yield Push(directory, destination, force or refspec[:1] == "+", removes=removes)


def steers_pushes(config: Config) -> bool:
    """False if `pushes` gives the same without this configuration, on any branch and whatever a file includes."""
    is_usual = _last(config, "push.default") in ("", "simple", "current")
    varies = any(key.startswith(("include", "extensions.worktreeconfig")) for key in config)
    return (
        not is_usual
        or varies
        or any(key.startswith("remote.") and key.endswith((".push", ".mirror")) for key in config)
    )


def _last(config: Config, key: str) -> str:
    return config.get(key, [""])[-1]


def _push_remote(branch: str, config: Config) -> str:
    keys = (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote")
    return next((_last(config, key) for key in keys if key in config), "origin")


def _default_refspecs(branch: str, config: Config) -> list[str]:
    mode = _last(config, "push.default")
    if mode == "matching":
        return [EVERY_BRANCH]
    return [branch] if branch and mode != "nothing" else []


def _destination(refspec: str, branch: str, config: Config) -> str:
    if refspec == ":":
        return EVERY_BRANCH
    source, _, destination = refspec.partition(":")
    if not destination and source in ("HEAD", "@"):
        destination = branch
    elif not destination and UNKNOWN not in source and _last(config, "push.default") in ("upstream", "tracking"):
        destination = _last(config, f"branch.{source}.merge")
    return (destination or source).removeprefix("refs/heads/").removeprefix("heads/")
