"""Programs that run other programs."""

from collections.abc import Callable, Iterator

from gitlessons.model.actions import UNKNOWN
from gitlessons.model.record import Record
from gitlessons.shell import programs, runners
from gitlessons.shell.listing import listed
from gitlessons.shell.options import Arguments, read_arguments
from gitlessons.shell.world import World
from gitlessons.startup.on_use import re

_LEADING_TO_RUNNERS = {
    name.rsplit(" ", at)[0] for name in runners.RUNNERS for at in range(1, name.count(" ") + 1)
}
_ASSIGNMENT = r"[A-Za-z_]\w*="


class Inner(Record):
    """A command that another starts."""

    words: list[str]  # may begin with NAME=value; with `script`, its arguments
    runner: str = ""
    script: str | None = None
    directory: str = "."
    options: frozenset[str] = frozenset()
    file: bool = False  # the first word names a shell script
    in_place: bool = False  # in the same shell, as with eval
    elsewhere: bool = False  # in a container, or on another machine
    wrapper: str = ""  # the program that starts it, if that is one of a project's wrappers


def started_by(
    program: str, args: list[str], stdin: str, directory: str, world: World
) -> Iterator[Inner]:
    if program in programs.SHELLS:
        yield from _shell(args, stdin)
    elif program == "eval":
        yield Inner([], script=" ".join(args), in_place=True)
    elif program == "trap":
        yield Inner([], script="".join(args[:1]))
    elif program in ("source", ".") and args:
        yield Inner(args, file=True, in_place=True)
    elif program in ("find", "fd"):
        yield from map(
            Inner,
            _for_each_found(program, args, lambda own: listed(program, own, directory, world)),
        )
    elif program in ("xargs", "parallel"):
        yield from map(
            Inner, _fed(args, stdin) if program == "xargs" else _in_parallel(args, stdin)
        )
    elif program in runners.INTERPRETERS:
        yield from _interpreted(program, args)
    elif program in ("concurrently", "hyperfine", "tmux"):
        # Each operand with a space in it is a command line.
        yield from (
            Inner([], program, word)
            for word in read_arguments(program, args).operands
            if " " in word
        )
    elif program == "ssh":
        words = read_arguments(program, args, stop_after=1).operands[1:]
        yield Inner([], program, " ".join(words) or stdin, elsewhere=True)
    else:
        yield from _by_wrapper(program, args)


def _by_wrapper(program: str, args: list[str]) -> list[Inner]:
    if program not in runners.PROJECT_WRAPPERS:
        return list(_wrapped(program, args))
    from gitlessons.shell.project_wrappers import passed_on

    inners = passed_on(program, args) or _wrapped(program, args)
    return [inner._replace(wrapper=program) for inner in inners]


def inline_code(program: str, args: list[str], stdin: str) -> str:
    """The code that an interpreter is given by an option or on its input."""
    own = read_arguments(program, args, stop_after=0)
    if program == "deno":
        return "".join(own.operands[-1:]) if own.operands[:1] == ["eval"] else ""
    edits_lines = program in ("perl", "ruby") and own.has("-n", "-p")
    if edits_lines or own.has("-m"):
        return ""
    if given := own.values(*runners.INLINE_LANGUAGES[program].split()):
        return "\n".join(given)
    return stdin if own.operands[:1] in ([], ["-"]) and stdin != UNKNOWN else ""


def split_assignments(words: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    count = next((at for at, word in enumerate(words) if not _is_assignment(word)), len(words))
    pairs = (word.partition("=") for word in words[:count])
    return {name: [value] for name, _, value in pairs}, words[count:]


def _is_assignment(word: str) -> bool:
    return "=" in word and bool(re.match(_ASSIGNMENT, word))


def _shell(args: list[str], stdin: str) -> Iterator[Inner]:
    own = read_arguments("bash", args, stop_after=0)
    options = frozenset([*own.values("-o"), "errexit" if own.has("-e") else ""])
    if own.has("-n"):
        return
    if own.has("-c"):
        yield Inner(own.operands[2:], script="".join(own.operands[:1]), options=options)
    elif own.has("-s") or own.operands in ([], ["-"]):
        yield Inner(own.operands, script=stdin, options=options)
    else:
        yield Inner(own.operands, file=True, options=options)


def _interpreted(program: str, args: list[str]) -> Iterator[Inner]:
    """`python -m pip` runs pip, and `python manage.py` is `./manage.py`."""
    if program == "python" and (words := _module_run(args)) is not None:
        yield Inner(words, "python -m")
        return
    own = read_arguments(program, args, stop_after=0)
    names_a_file = own.operands and re.search(r"\.\w+$|/|^artisan$", own.operands[0])
    if names_a_file and not own.has("-c", "-e", "-p", "-r"):
        yield Inner(own.operands, program)


def _module_run(args: list[str]) -> list[str] | None:
    """The module that Python's -m names, and its arguments."""
    at = next((at for at, word in enumerate(args) if _has_option_m(word)), None)
    if at is None or read_arguments("python", args[:at]).operands:
        return None
    attached = args[at].partition("m")[2]  # as in -mpip
    rest = args[at + 1 :]
    return [attached, *rest] if attached else rest


def _has_option_m(word: str) -> bool:
    return word.startswith("-") and word[1:].lstrip("BEIOPSbqsu").startswith("m")


def runner_of(program: str, args: list[str]) -> tuple[str, list[str]]:
    """The program with the subcommands that lead to a runner, as in "uv tool run", and the rest."""
    while program in _LEADING_TO_RUNNERS:
        first, *rest = read_arguments(program, args, stop_after=0).operands or [""]
        if not any(f"{name} ".startswith(f"{program} {first} ") for name in runners.RUNNERS):
            break
        program, args = f"{program} {first}", rest
    return program, args


def _wrapped(program: str, args: list[str]) -> Iterator[Inner]:
    name, rest = runner_of(program, args)
    runner = runners.RUNNERS.get(name)
    own = read_arguments(name, rest, stop_after=runner.own if runner else 0)
    directory = _chosen_directory(program, args[: len(args) - len(own.operands)])
    if runner:
        inner = Inner(
            own.operands[runner.own :], name, directory=directory, elsewhere=runner.elsewhere
        )
        yield from _run_by(runner, inner, rest, own)
    elif (
        name in runners.RUNS_BINARIES
        and own.operands
        and own.operands[0] not in runners.PACKAGE_COMMANDS
    ):
        # `pnpm prisma` runs the project's own copy of prisma, unless a script has that name.
        yield Inner(own.operands, name, directory=directory)
    elif "--" in args and not programs.is_known(program):
        # By custom, the command that it runs comes next.
        yield Inner(args[args.index("--") + 1 :], name)


def _chosen_directory(program: str, own_args: list[str]) -> str:
    options = runners.DIRECTORY_OPTIONS.get(program, ())
    places = read_arguments(program, own_args).values(*options)
    return places[-1] if places else "."


def _run_by(
    runner: runners.Runner, inner: Inner, args: list[str], own: Arguments
) -> Iterator[Inner]:
    """`inner` has the operands that are not the runner's own: for most runners, the command."""
    name = inner.runner
    leading = read_arguments(name, args, stop_after=runner.own + runner.mixed)
    scripts = leading.values(*runner.script.split())
    only_looks_up = name == "command" and own.has("-v", "-V")
    if scripts:
        yield from (inner._replace(words=[], script=script) for script in scripts)
    elif marks := [at for at, word in enumerate(args) if word in runner.after.split()]:
        yield inner._replace(words=args[marks[0] + 1 :])
    elif runner.after:
        return
    elif runner.joins:
        yield inner._replace(words=[], script=" ".join(inner.words))
    elif inner.words and not runner.only_script and not only_looks_up:
        yield inner._replace(words=[without_version(inner.words[0]), *inner.words[1:]])
        if name in ("docker run", "podman run") and "/" in own.operands[0]:
            # An image such as hashicorp/terraform starts its namesake.
            yield inner._replace(words=[_image_name(own.operands[0]), *inner.words])


def _image_name(image: str) -> str:
    return re.split("[:@]", image.rpartition("/")[2])[0]


def without_version(package: str) -> str:
    is_assignment = "=" in package.replace("==", "")
    return package if is_assignment else re.sub(r"(?<=\w)(?:@|==)[\w.^~-]+$", "", package)


def _fed(args: list[str], stdin: str) -> Iterator[list[str]]:
    own = read_arguments("xargs", args, stop_after=0)
    marks = own.values("-I")
    if marks or own.has("-i"):
        mark = "".join(marks[:1]) or "{}"
        for line in stdin.splitlines():
            yield [word.replace(mark, line) for word in own.operands]
    elif own.operands:
        yield own.operands + stdin.split()


def _in_parallel(args: list[str], stdin: str) -> Iterator[list[str]]:
    words = read_arguments("parallel", args, stop_after=0).operands
    end = words.index(":::") if ":::" in words else len(words)
    line = " ".join(words[:end])
    for item in words[end + 1 :] or stdin.splitlines():
        yield ["sh", "-c", line.replace("{}", item) if "{}" in line else f"{line} {item}"]


def _for_each_found(
    program: str, args: list[str], found: Callable[[list[str]], list[str]]
) -> Iterator[list[str]]:
    if program == "find":
        marks = ("-exec", "-execdir", "-ok", "-okdir")
    else:
        marks = ("-x", "-X", "--exec", "--exec-batch")
    starts = [at for at, word in enumerate(args) if word in marks][:20]
    paths = found(args[: min(starts, default=len(args))])
    if "-delete" in args:
        yield ["unlink", *paths]
    for at in starts:
        end = next((end for end in range(at, len(args)) if args[end] in (";", "+")), len(args))
        words = args[at + 1 : end]
        if program == "fd" and "{}" not in args:
            words.append("{}")
        for path in paths:
            yield [word.replace("{}", path) for word in words]
