"""Where `git push` really goes."""

from collections.abc import Iterator

from gitlessons.model.actions import EVERY_BRANCH, UNKNOWN, Push
from gitlessons.shell.options import Arguments

Config = dict[str, list[str]]

_OFF = ("false", "no", "off", "0")


def pushes(arguments: Arguments, directory: str, branch: str, config: Config) -> Iterator[Push]:
    if arguments.has("-n"):
        return
    remote = arguments.operands[0] if arguments.operands else _push_remote(branch, config)
    configured = config.get(f"remote.{remote}.push", [])
    refspecs = [_mapped(refspec, configured) for refspec in arguments.operands[1:]]
    mirrors = arguments.has("--mirror") or _is_on(config, f"remote.{remote}.mirror")
    force = mirrors or arguments.has("-f", "--force-with-lease")
    if mirrors or arguments.has("--all"):
        refspecs = [EVERY_BRANCH]
    elif not refspecs and not arguments.has("--tags"):
        refspecs = configured or _default_refspecs(branch, config)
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


def tracks_by_itself(config: Config) -> bool:
    """Whether a new branch follows the remote one that it starts from, whatever their names."""
    return _last(config, "branch.autosetupmerge").lower() not in (*_OFF, "simple")


def _is_on(config: Config, key: str) -> bool:
    return key in config and _last(config, key).lower() not in _OFF


def remotes(config: Config) -> set[str]:
    return {key[len("remote.") : -len(".url")] for key in config if key.startswith("remote.") and key.endswith(".url")}


def _last(config: Config, key: str) -> str:
    return config.get(key, [""])[-1]


def _push_remote(branch: str, config: Config) -> str:
    keys = (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote")
    known = remotes(config)
    return next((_last(config, key) for key in keys if key in config), known.pop() if len(known) == 1 else "origin")


def _mapped(refspec: str, configured: list[str]) -> str:
    """A branch that is named with no destination gets the one that remote.NAME.push has for it."""
    ref = f"refs/heads/{refspec.removeprefix('refs/heads/')}"
    for each in [] if ":" in refspec or refspec[:1] == "+" else configured:
        source, _, destination = each.removeprefix("+").partition(":")
        start, star, end = source.partition("*")
        if destination and (ref.startswith(start) and ref.endswith(end) if star else ref == source):
            middle = ref.removeprefix(start).removesuffix(end)
            return f"{'+' if each[0] == '+' else ''}{refspec}:{destination.replace('*', middle)}"
    return refspec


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
