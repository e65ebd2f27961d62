"""The paths that find and its like print. What cannot be known of a path is left unknown."""

from gitlessons.model.actions import UNKNOWN
from gitlessons.shell.options import Arguments, read_arguments
from gitlessons.shell.world import World, resolve


def listed(program: str, args: list[str], directory: str, world: World) -> list[str]:
    """Empty for a program that prints no paths."""
    if program == "find":
        return _found(args, directory, world)
    arguments = read_arguments(program, args)
    if program == "ls":  # it prints the names in a folder without the folder
        return [
            name for name in arguments.operands if not world.is_directory(resolve(directory, name))
        ]
    return [_path_under(place, directory, world) for place in _places_searched(program, arguments)]


def _places_searched(program: str, arguments: Arguments) -> list[str]:
    operands = arguments.operands
    if program == "fd":
        return operands[1:] or ["."]
    if program in ("grep", "rg", "git grep") and arguments.has("-l", "--files-with-matches"):
        places = operands if arguments.values("-e") else operands[1:]
        return places or ["."]
    is_rg_listing = program == "rg" and arguments.has("--files")
    if program in ("git ls-files", "realpath", "readlink") or is_rg_listing:
        return operands
    return []


def _path_under(place: str, directory: str, world: World) -> str:
    is_folder = place.endswith("/") or not world.is_file(resolve(directory, place))
    return f"{place}/{UNKNOWN}" if is_folder and "*" not in place else place


def _found(args: list[str], directory: str, world: World) -> list[str]:
    first_test = next((at for at, word in enumerate(args) if word[:1] in "-(!"), len(args))
    starts = args[:first_test] or ["."]
    name = _name_sought(args)
    at_any_depth = [f"{start}/{UNKNOWN}/{name}" for start in starts]
    at_top: list[str] = []
    if "*" in name:
        for start in starts:
            at_top += world.glob(f"{start}/{name}", directory)
    return at_any_depth + at_top[:100]


def _name_sought(args: list[str]) -> str:
    has_other_matches = not {"!", "-not", "-o", "-or"}.isdisjoint(args)
    if has_other_matches or "-name" not in args[:-1]:
        return UNKNOWN
    return args[args.index("-name") + 1]
