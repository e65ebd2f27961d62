"""The ways to name the copy of gitlessons that CI and cloud agents install."""

import re

from gitlessons.model.errors import LessonsError
from gitlessons.model.text import listing

_ACTION = re.compile(r"(?P<repository>[\w-]+/[\w.-]+)(?P<folder>(/[\w.-]+)*)@(?P<ref>[\w./+-]+)")
# In capitals, as the docs and the hints write them.
_PLACEHOLDER = re.compile(r"(?<![^/@])(HOST|OWNER|REPO|URL|COMMIT|REF)(?=$|[/@]|\.git@)")


def is_plain(source: str) -> bool:
    """Whether it can stand in YAML and in a script as it is."""
    return re.fullmatch(r"[\w@:/.+~-]*", source) is not None


def source_for(service: str, source: str) -> str:
    """GitHub names an action, and everything else gives pip a URL."""
    if service != "github":
        return as_url(source)
    _refuse_placeholders(source)
    action = re.sub(r"\.git(?=@)", "", re.sub(r"^(git\+)?https://[^/]+/", "", source))
    if _ACTION.fullmatch(action) or action.startswith("./"):
        return action
    raise LessonsError(f"GitHub cannot use {source} as an action", "give it as OWNER/REPO@COMMIT")


def as_url(source: str) -> str:
    """Never a bare name: whoever has that name in a package index is not us."""
    _refuse_placeholders(source)
    if "://" in source and is_plain(source):
        return source.removeprefix("git+")
    if action := _ACTION.fullmatch(source):
        url = f"https://github.com/{action['repository']}.git@{action['ref']}"
        return url + (f"#subdirectory={action['folder'][1:]}" if action["folder"] else "")
    raise LessonsError(
        f"gitlessons cannot be installed from {source}",
        "give OWNER/REPO@COMMIT on GitHub, or https://HOST/OWNER/REPO.git@COMMIT",
    )


def _refuse_placeholders(source: str) -> None:
    if left := _PLACEHOLDER.findall(source):
        raise LessonsError(
            f"{source} is an example, and nothing can be installed from it",
            f"replace {listing(left, 'and')}, to name the copy of gitlessons that you trust",
        )
