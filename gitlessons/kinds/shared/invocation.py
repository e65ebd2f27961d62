"""Whether a program that runs is the command that a check names."""

import os

from gitlessons.model.actions import UNKNOWN, Run
from gitlessons.shell import programs, runners
from gitlessons.shell.options import Arguments, Globbed, is_lookup, program_name, read_arguments
from gitlessons.shell.wrappers import runner_of, without_version
from gitlessons.startup.on_use import fnmatch

# Subcommands' options that are written like git's own.
_SHARED_WITH_GIT = {
    "branch": "-c -C",
    "commit": "-c -C -p",
    "grep": "-c -C -p -P",
    "switch": "-c -C",
} | dict.fromkeys(("add", "checkout", "fetch", "log", "reset", "restore", "stash"), "-p")


def is_invocation(
    run: Run, program: str, args: list[str], flags: list[str], exact: bool = False
) -> bool:
    """`run` has these subcommands and paths, and all of these flags.

    With `exact`, it has no other operand.
    """
    program = program_name(program)
    # People write options among the `args` too, as in [push, --force].
    named = read_arguments(program, [word for word in args if word != "--"])
    if "--" in (*args, *flags) and "--" not in run.args:
        return False
    if named.options:
        run, flags = without_dashes(run), [flag for flag in flags if flag != "--"]
    wanted, flags, given = named.operands, [*flags, *named.flags()], given_to(program, run)
    if is_lookup(run.args, given) or (wanted and _only_looks(program, wanted, flags, given)):
        return False
    # In `find -name x`, a check may have x among its operands.
    values = given.values(*flags)
    for flag in (flag for flag in flags if flag not in values):
        own = _side_of_git(run, given, wanted, flag) if program == "git" else given
        if not has_flag(program, own, flag) and flag not in variables_of(run):
            return False
    left = _operands_left(program, given, [word for word in wanted if word not in values], run.path)
    return left is not None and not (exact and left)


def without_dashes(run: Run) -> Run:
    """So that the options after `--` count, as in `cargo clippy -- -D warnings`."""
    return run._replace(args=tuple(word for word in run.args if word != "--"))


def _side_of_git(run: Run, given: Arguments, wanted: list[str], flag: str) -> Arguments:
    """The -C of `git -C app switch` is git's own, and that of `git switch -C` is not."""
    if flag not in programs.GIT_OWN_OPTIONS:
        return given
    own = read_arguments("git", run.args, stop_after=0)
    if wanted and flag in _SHARED_WITH_GIT.get(wanted[0], "").split():
        return given._replace(options=given.options[len(own.options) :])
    return given if wanted else own._replace(operands=[])


def given_to(program: str, run: Run) -> Arguments:
    """A runner's arguments end where the command that it runs begins."""
    runner = runners.RUNNERS.get(program)
    stop_after = runner.own if runner and not runner.after else None
    given = read_arguments(program, run.args, stop_after=stop_after)
    is_push = program == "git" and given.operands[:1] == ["push"]
    if is_push and any(word[:1] == "+" for word in given.operands):
        given.options.append(("-f", None))
    return given


def variables_of(run: Run) -> set[str]:
    return {
        spelling for name, value in run.variables for spelling in (f"{name}={value}", f"{name}=")
    }


def has_flag(program: str, given: Arguments, flag: str) -> bool:
    # A flag's meaning can depend on the subcommand: -n is --no-verify only for git commit.
    wanted = read_arguments(program, [*_subcommands(given), flag]).options
    pairs = {
        *given.options,
        *((name, given.operands[at]) for at, name in given.after_option.items()),
    }
    switched_on = {name for name, value in given.options if value != "false"}

    def is_given(name: str, value: str | None) -> bool:
        if not value:
            return name in switched_on
        if "?*" in value:
            return any(
                each == name and fnmatch.fnmatchcase(text or "", value) for each, text in pairs
            )
        # Version 0.2 read `docker system prune -f -a` as one option with a value.
        are_two = value.startswith("-") and {name, value} <= switched_on
        return (name, value) in pairs or are_two

    return bool(wanted) and all(is_given(name, value) for name, value in wanted)


def _subcommands(given: Arguments) -> list[str]:
    return [word for word in given.operands[:2] if not word.startswith("-")]


def is_dry_run(program: str, given: Arguments) -> bool:
    command = " ".join([program, *given.operands[:1]])
    own = programs.DRY_RUNS.get(command) or programs.DRY_RUNS.get(program, "")
    return any(
        name in ("--dry-run", "--dryrun", *own.split()) and value != "none"
        for name, value in given.options
    )


def _only_looks(program: str, wanted: list[str], flags: list[str], given: Arguments) -> bool:
    """A ban on `git stash` is not about `git stash list`, nor one on publishing about a dry run."""
    name = " ".join([program, *wanted])
    following = "".join(given.operands[len(wanted) : len(wanted) + 1])
    lists_tags = name == "git tag" and not following
    lists = lists_tags or given.has(*programs.LOOKING_OPTIONS.get(name, "").split())
    only_tries = is_dry_run(program, given) and "--dry-run" not in flags
    return only_tries or lists or following in programs.LOOKING_SUBCOMMANDS.get(name, ())


def _operands_left(
    program: str, given: Arguments, wanted: list[str], directory: str
) -> list[str] | None:
    """None unless subcommands come first and in order.

    A path or a task may stand anywhere after them, and a word such as +nightly anywhere at all.
    """
    if any(word[:1] == "+" and word not in given.operands for word in wanted):
        return None
    wanted = [word for word in wanted if word[:1] != "+"]
    left = [
        (word, at in given.after_option)
        for at, word in enumerate(given.operands)
        if word[:1] != "+"
    ]
    if program in ("npm", *runners.RUNS_BINARIES) and wanted != ["run"]:
        if _runs_script([word for word, _ in left]):
            left = left[1:]
        if _runs_script(wanted):
            wanted = wanted[1:]
    if program == "yarn" and not left and not given.has("--version"):
        left = [("install", False)]
    for index, word in enumerate(wanted):
        anywhere = _is_path(word) or index >= _depth(program)
        at = _position(left, word, anywhere, directory)
        if at is None:
            return None
        left = [*left[:at], *left[at + 1 :]] if anywhere else left[at + 1 :]
    return [word for word, may_be_value in left if not may_be_value]


def _runs_script(words: list[str]) -> bool:
    return words[:1] == ["run"] and len(words) > 1


def _is_path(word: str) -> bool:
    return "/" in word or "*" in word or word[:1] in (".", "~")


def _depth(program: str) -> int:
    """How many operands can be subcommands."""
    if program in programs.TASK_RUNNERS or program in programs.REMOVERS or program == "find":
        return 0
    return 1 if program in ("npm", "pip", "pnpm", "yarn") else 99


def _position(
    left: list[tuple[str, bool]], wanted: str, anywhere: bool, directory: str
) -> int | None:
    for at, (word, may_be_value) in enumerate(left):
        if word and (_is_same_place(word, wanted, directory) or _is_like(word, wanted)):
            return at
        if not (anywhere or may_be_value or word == "."):
            break
    return None


def _is_same_place(word: str, wanted: str, directory: str) -> bool:
    """All that is in a folder, as in out/*, counts as the folder."""
    pattern = word.pattern if isinstance(word, Globbed) else word
    spellings = [word, pattern]
    if os.path.basename(pattern) == "*":
        spellings.append(os.path.dirname(pattern) or ".")
    start = "" if UNKNOWN in directory else directory
    places = {_placed(start, wanted), _placed(start, os.path.expanduser(wanted))}
    return any(_placed(start, spelling) in places for spelling in spellings)


def _placed(directory: str, path: str) -> str:
    return os.path.normpath(os.path.join(directory, path))


def _is_like(word: str, wanted: str) -> bool:
    if "*" in wanted[1:] and fnmatch.fnmatchcase(word, wanted):
        return True
    return word.endswith(f":{wanted}") and word[:1] == ":"


def unwrapped(argv: list[str]) -> list[str]:
    """`npx prisma generate` as `prisma generate`, since any runner will do to start it."""
    name, rest = runner_of(program_name(argv[0]), argv[1:])
    if name == "python" and rest[:1] == ["-m"]:
        rest = rest[1:]
    elif name not in runners.PACKAGE_RUNNERS and not _names_script(name, rest):
        return argv
    if not rest or rest[0][:1] == "-":
        return argv
    return unwrapped([without_version(rest[0]), *rest[1:]])


def _names_script(program: str, args: list[str]) -> bool:
    first = "".join(args[:1])
    is_script = "." in first[1:] or first == "artisan"
    return is_script and program in {*runners.INTERPRETERS, *programs.SHELLS}
