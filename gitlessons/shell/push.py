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
    mirrors = arguments.has("--mirror") or _is_on(config, f"remote.{remote}.mirror")
    force = mirrors or arguments.has("-f", "--force-with-lease")
    if mirrors or arguments.has("--all"):
        refspecs = [EVERY_BRANCH]
    elif arguments.has("--tags") and not arguments.operands[1:]:
        refspecs = [f"refs/tags/{UNKNOWN}"] if force else []
    else:
        refspecs = _refspecs(arguments.operands[1:], remote, branch, config)
    for refspec in refspecs:
        destination = _destination(refspec.removeprefix("+"), branch, config)
        has_no_source = refspec.startswith(":") and refspec != ":"
        removes = arguments.has("-d") or has_no_source
        yield Push(directory, destination, force or refspec.startswith("+"), removes=removes)


def _refspecs(given: list[str], remote: str, branch: str, config: Config) -> list[str]:
    configured = config.get(f"remote.{remote}.push", [])
    if given:
        refspecs = [_mapped(refspec, configured) for refspec in given]
    else:
        refspecs = configured or _default_refspecs(branch, config)
    if refspecs[:1] == ["tag"]:
        return [f"refs/tags/{name}" for name in refspecs[1:]]
    return refspecs


def steers_pushes(config: Config) -> bool:
    """False if `pushes` gives the same without this configuration.

    That must hold on any branch, and whatever a file includes.
    """
    if _last(config, "push.default") not in ("", "simple", "current"):
        return True
    if any(key.startswith(("include", "extensions.worktreeconfig")) for key in config):
        return True
    return any(key.startswith("remote.") and key.endswith((".push", ".mirror")) for key in config)


def tracks_by_itself(config: Config) -> bool:
    """Whether a new branch follows the remote one that it starts from, whatever their names."""
    return _last(config, "branch.autosetupmerge").lower() not in (*_OFF, "simple")


def _is_on(config: Config, key: str) -> bool:
    return key in config and _last(config, key).lower() not in _OFF


def remotes(config: Config) -> set[str]:
    return {
        key[len("remote.") : -len(".url")]
        for key in config
        if key.startswith("remote.") and key.endswith(".url")
    }


def _last(config: Config, key: str) -> str:
    return config.get(key, [""])[-1]


def _push_remote(branch: str, config: Config) -> str:
    for key in (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote"):
        if key in config:
            return _last(config, key)
    known = remotes(config)
    return known.pop() if len(known) == 1 else "origin"


def _mapped(refspec: str, configured: list[str]) -> str:
    """A branch that is named with no destination gets the one that remote.NAME.push has for it."""
    if ":" in refspec or refspec.startswith("+"):
        return refspec
    ref = "refs/heads/" + refspec.removeprefix("refs/heads/")
    for mapping in configured:
        source, _, destination = mapping.removeprefix("+").partition(":")
        start, star, end = source.partition("*")
        matches = (ref.startswith(start) and ref.endswith(end)) if star else ref == source
        if destination and matches:
            middle = ref.removeprefix(start).removesuffix(end)
            force = "+" if mapping.startswith("+") else ""
            return f"{force}{refspec}:{destination.replace('*', middle)}"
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
    elif (
        not destination
        and UNKNOWN not in source
        and _last(config, "push.default") in ("upstream", "tracking")
    ):
        destination = _last(config, f"branch.{source}.merge")
    return (destination or source).removeprefix("refs/heads/").removeprefix("heads/")
