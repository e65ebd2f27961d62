"""The paths that find and its like print. What cannot be known of a path is left unknown."""

from gitlessons.model.actions import UNKNOWN
from gitlessons.shell.options import read_arguments
from gitlessons.shell.world import World, resolve


def listed(program: str, args: list[str], directory: str, world: World) -> list[str]:
    """Empty for a program that prints no paths."""
    if program == "find":
        return _found(args, directory, world)
    arguments = read_arguments(program, args)
    if program == "fd" or (program in ("grep", "rg", "git grep") and arguments.has("-l", "--files-with-matches")):
        places = arguments.operands[not arguments.values("-e") or program == "fd" :] or ["."]
    elif program in ("git ls-files", "realpath", "readlink") or (program == "rg" and arguments.has("--files")):
        places = arguments.operands
    elif program == "ls":  # it prints the names in a folder without the folder
        return [name for name in arguments.operands if not world.is_directory(resolve(directory, name))]
    else:
        return []
    is_folder = (place.endswith("/") or not world.is_file(resolve(directory, place)) for place in places)
    return [
        f"{place}/{UNKNOWN}" if folder and "*" not in place else place
        for place, folder in zip(places, is_folder, strict=True)
    ]


def _found(args: list[str], directory: str, world: World) -> list[str]:
    count = next((at for at, word in enumerate(args) if word[:1] in "-(!"), len(args))
    is_plain = "-name" in args[:-1] and not {"!", "-not", "-o", "-or"} & set(args)
    name = args[args.index("-name") + 1] if is_plain else UNKNOWN
    starts = args[:count] or ["."]
    at_top = [path for start in starts for path in world.glob(f"{start}/{name}", directory)] if "*" in name else []
    return [*(f"{start}/{UNKNOWN}/{name}" for start in starts), *at_top[:100]]
