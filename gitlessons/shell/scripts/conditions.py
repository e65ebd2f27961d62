"""The outcome of a test in a script, as far as the call and the files tell it."""

from operator import eq, ge, gt, le, lt, ne

from gitlessons.model.actions import UNKNOWN
from gitlessons.model.record import Record
from gitlessons.shell.world import World, resolve
from gitlessons.startup.on_use import fnmatch

_NUMERIC = {
    "-eq": eq,
    "-ne": ne,
    "-lt": lt,
    "-le": le,
    "-gt": gt,
    "-ge": ge,
}
_MOST_DIGITS = 18
_MOST_WORDS = 100


class Outcome(Record):
    """Whether a command succeeds."""

    succeeds: bool | None = None  # None if only running it would tell
    is_sure: bool = False  # or else only likely, as where a variable is taken to be unset

    def negated(self) -> "Outcome":
        return self if self.succeeds is None else self._replace(succeeds=not self.succeeds)


OPEN = Outcome()
SUCCEEDS = Outcome(True, is_sure=True)
FAILS = Outcome(False, is_sure=True)
LIKELY = Outcome(True)
UNLIKELY = Outcome(False)


def both(left: Outcome, right: Outcome) -> Outcome:
    if FAILS in (left, right):
        return FAILS
    if UNLIKELY in (left, right):
        return UNLIKELY
    return OPEN if OPEN in (left, right) else Outcome(True, left.is_sure and right.is_sure)


def either(left: Outcome, right: Outcome) -> Outcome:
    return both(left.negated(), right.negated()).negated()


def of_command(words: list[str], directory: str, world: World) -> Outcome:
    program, *args = words
    if program in ("true", ":", "false"):
        return Outcome(program != "false", is_sure=True)
    if program in ("[", "test"):
        return of_test(args[:-1] if program == "[" else args, directory, world)
    if program in ("hash", "type", "which") or words[:2] == ["command", "-v"]:
        return LIKELY  # the project's tools are installed
    if program == "getopts" or program == UNKNOWN:  # as in `if $DEPLOY`
        return UNLIKELY
    return LIKELY if program in ("echo", "printf") else OPEN


def of_test(words: list[str], directory: str, world: World) -> Outcome:
    """The words between [ and ], or [[ and ]]."""
    if "(" in words or len(words) > _MOST_WORDS:
        return UNLIKELY
    for joiners, join in ((("||", "-o"), either), (("&&", "-a"), both)):
        for at in range(1, len(words) - 1):
            if words[at] in joiners:
                left, right = words[:at], words[at + 1 :]
                return join(of_test(left, directory, world), of_test(right, directory, world))
    if words[:1] == ["!"]:
        return of_test(words[1:], directory, world).negated()
    if len(words) == 2 and words[0] not in ("-n", "-z"):
        return _of_file(words[0], resolve(directory, words[1]), world)
    holds = _holds([word.replace(UNKNOWN, "") for word in words])
    return OPEN if holds is None else Outcome(holds, is_sure=UNKNOWN not in "".join(words))


def _of_file(test: str, path: str, world: World) -> Outcome:
    """Never sure, since the script may have made or removed it by then."""
    if UNKNOWN in path or test not in ("-d", "-e", "-f", "-r", "-s", "-x"):
        return OPEN
    return Outcome(world.is_directory(path) if test == "-d" else world.exists(path))


def _holds(words: list[str]) -> bool | None:
    if len(words) < 3:
        is_empty = not "".join(words[-1:])
        return is_empty if len(words) == 2 and words[0] == "-z" else not is_empty
    left, test, right = words[:3]
    if test in ("=", "==", "!="):
        return (left == right or fnmatch.fnmatchcase(left, right)) == (test != "!=")
    if test in _NUMERIC:
        return bool(_NUMERIC[test](_number(left), _number(right)))
    return _starts_like(left, right) if test == "=~" else None


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else 0


def _starts_like(text: str, pattern: str) -> bool | None:
    """A script's regular expression is not run here, so only a plain one is known."""
    plain = pattern.strip("^$")
    return plain in text if plain.replace("-", "").isalnum() else None
