"""Other ways to write a call, which a check that bans one of them bans too."""

from collections.abc import Iterator, Sequence

from gitlessons.model.actions import Action, Discard, Run
from gitlessons.shell.options import read_arguments

# The start of a call, and another that does the same.
_SAME = [
    ("docker-compose", "docker compose"),
    ("docker container rm", "docker rm"),
    ("docker container exec", "docker exec"),
    ("docker container run", "docker run"),
    ("docker container kill", "docker kill"),
    ("docker container stop", "docker stop"),
    ("docker container remove", "docker rm"),
    ("docker image remove", "docker rmi"),
    ("docker image rm", "docker rmi"),
    ("docker image push", "docker push"),
    ("apt-get", "apt"),
]
# The subcommands that a call may count as having, though it is written without them.
IMPLIED_WORDS = {"add", "checkout", "destroy", "install", "push", "run", "switch"}
IMPLIED_WORDS.update(word for pair in _SAME for call in pair for word in call.split())
_MOST_REFSPECS = 100
_OTHER_NAMES = {
    "apt": "apt-get",
    "apt-get": "apt",
    "docker": "docker-compose",
    "docker-compose": "docker",
}


def other_name(program: str, args: list[str]) -> str:
    """Of the program that does what a check on this one bans.

    A check on the whole of `docker-compose` is about the name, so it has none.
    """
    return _OTHER_NAMES.get(program, "") if args not in ([], ["compose"]) else ""


def respellings(
    run: Run, effects: Sequence[Action], args: list[str], flags: list[str]
) -> Iterator[Run]:
    """`args` and `flags` are the check's."""
    if run.program == "git" and args in (["checkout"], ["switch"]) and flags == ["-f"]:
        given = read_arguments("git", run.args)
        if (
            given.has("-f")
            and not given.has("--help")
            and given.operands[:1] in (["checkout"], ["switch"])
        ):
            yield run._replace(args=(*args, "-f", *given.operands[1:]))
    elif run.program == "git":
        yield from _of_git(run, effects, args)
    elif run.program == "rm" and args:  # where a path is named, -f only spares a question
        yield run._replace(args=("-f", *run.args))
    elif run.program in ("terraform", "tofu") and {"apply", "-destroy"} <= set(run.args):
        yield _with(run, "apply", "destroy")
    elif run.program in ("bun", "pnpm") and len(_operands(run)) > 1:
        yield from _installing(run)
    elif other_name(run.program, args):
        yield from _renamed(run)


def _operands(run: Run) -> list[str]:
    return read_arguments(run.program, run.args).operands


def _with(run: Run, word: str, *words: str) -> Run:
    """With `words` in place of the first `word`."""
    if word not in run.args:
        return run
    at = run.args.index(word)
    return run._replace(args=(*run.args[:at], *words, *run.args[at + 1 :]))


def _of_git(run: Run, effects: Sequence[Action], args: list[str]) -> Iterator[Run]:
    command = "".join(args[:1])
    if command == "checkout" and "--" not in run.args:
        for effect in effects:
            if isinstance(effect, Discard) and effect.paths:
                yield _with(run, effect.paths[0], "--", effect.paths[0])
    elif command == "push":
        for word in _operands(run)[2:_MOST_REFSPECS]:
            source, _, destination = word.removeprefix("+").partition(":")
            if destination and not source:
                yield _with(run, word, "-d", destination)
    elif command == "stash" and (_operands(run) == ["stash"] or "--" in run.args):
        yield _with(run, "stash", "stash", "push")


def _installing(run: Run) -> Iterator[Run]:
    """Given a package, `install` is `add`."""
    arguments = read_arguments(run.program, run.args)
    command, *packages = arguments.operands
    if command == "install" and (1 not in arguments.after_option or arguments.has("-g", "-D")):
        yield run._replace(args=("add", *arguments.flags(), *packages))
    elif command == "add" and arguments.has("-g"):
        yield run._replace(args=("install", *arguments.flags(), *packages))


def _renamed(run: Run) -> Iterator[Run]:
    words = [run.program, *run.args]
    for pair in _SAME:
        for start, other in (pair, pair[::-1]):
            length = len(start.split())
            if words[:length] == start.split():
                program, *args = [*other.split(), *words[length:]]
                yield run._replace(program=program, args=tuple(args))
