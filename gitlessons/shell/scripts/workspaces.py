"""Which packages of a JavaScript workspace a command is for."""

import os

from gitlessons.shell.scripts.tasks import Disk, strings, table
from gitlessons.shell.world import resolve
from gitlessons.startup.on_use import fnmatch, re

MANIFEST = "package.json"
MAX_PACKAGES = 100
_LIST_ITEM = r"""(?m)^\s*-\s*["']?([^"'\s#]+)"""


def chosen_manifests(filters: list[str], directory: str, disk: Disk) -> list[str]:
    """With no filter, the nearest."""
    if not filters:
        return list(filter(None, [disk.nearest(directory, MANIFEST)]))
    wanted = [each for each in filters if not each.startswith("!")] or ["*"]
    unwanted = [each[1:] for each in filters if each.startswith("!")]

    def is_among(manifest: str, selectors: list[str]) -> bool:
        return any(_selects(each, manifest, directory, disk) for each in selectors)

    members = _members(directory, disk)
    return [each for each in members if is_among(each, wanted) and not is_among(each, unwanted)]


def _members(directory: str, disk: Disk) -> list[str]:
    for folder in disk.upwards(directory):
        if patterns := _patterns(folder, disk):
            found = []
            for pattern in patterns[:MAX_PACKAGES]:
                found += disk.world.glob(os.path.join(pattern, MANIFEST), folder)
            return [resolve(folder, path) for path in found[:MAX_PACKAGES]]
    return []


def _patterns(folder: str, disk: Disk) -> list[str]:
    if settings := disk.text(os.path.join(folder, "pnpm-workspace.yaml")):
        return re.findall(_LIST_ITEM, settings)
    listed = disk.json(os.path.join(folder, MANIFEST)).get("workspaces")
    return strings(table(listed).get("packages", listed))


def _selects(selector: str, manifest: str, directory: str, disk: Disk) -> bool:
    """By name, with or without its scope, or by folder. pnpm's ... adds packages that we omit."""
    selector = selector.removeprefix("...").removesuffix("...").strip("{}")
    name = str(disk.json(manifest).get("name", ""))
    if fnmatch.fnmatchcase(name, selector) or fnmatch.fnmatchcase(
        name.rpartition("/")[2], selector
    ):
        return True
    return fnmatch.fnmatchcase(os.path.dirname(manifest), resolve(directory, selector))
