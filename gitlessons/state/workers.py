"""Running one of our modules as a process of its own, which keeps its imports out of the hook's."""

import json
import os
import subprocess
import sys

from gitlessons.model.errors import CannotCheckError
from gitlessons.model.record import Any
from gitlessons.system import posix

Environment = dict[str, str] | None


def command(module: str, *args: str) -> list[str]:
    # -P: a gitlessons folder in the working directory must not be imported in our place.
    return [sys.executable, "-P", "-m", f"gitlessons.{module}", *args]


def start(module: str, *args: str) -> None:
    """It outlives the hook, and shares no pipe with it, or the host would wait."""
    nowhere = subprocess.DEVNULL
    posix.start_apart(command(module, *args), stdin=nowhere, stdout=nowhere, stderr=nowhere)


def start_holding(lock: int, module: str, *args: str, given: object = None) -> None:
    """The same, but it keeps the locked file open, whose number is its last argument.

    What is `given` is its input, as JSON.
    """
    nowhere = subprocess.DEVNULL
    reading, writing = os.pipe()
    with open(writing, "w", encoding="ascii") as pipe:
        with open(reading, "rb") as its_input:
            words = command(module, *args, str(lock))
            posix.start_apart(
                words, stdin=its_input, stdout=nowhere, stderr=nowhere, pass_fds=[lock]
            )
        if given is not None:
            json.dump(given, pipe)


def ask(
    module: str, *args: str, question: object, seconds: float | None = None, env: Environment = None
) -> Any:
    """The question and the answer travel as JSON."""
    given = json.dumps(question).encode()
    try:
        done = subprocess.run(
            command(module, *args), input=given, capture_output=True, timeout=seconds, env=env
        )
    except subprocess.TimeoutExpired as error:
        raise CannotCheckError(f"it took more than {seconds} seconds") from error
    if done.returncode:
        raise CannotCheckError(cause_in(done.stderr))
    return json.loads(done.stdout)


def cause_in(errors: bytes) -> str:
    return errors.decode(errors="replace").strip().rpartition("\n")[2]
