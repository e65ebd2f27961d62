"""What somebody is about to do, or has done. Every gate translates its input into these; paths are absolute."""

from typing import NamedTuple

# Stands for text that is known only once a command runs. No argument or path can hold a NUL.
UNKNOWN = "\0"
EVERY_BRANCH = "*"


class Run(NamedTuple):
    path: str  # the working directory
    program: str
    args: tuple[str, ...]
    variables: tuple[tuple[str, str], ...] = ()  # those that the command line itself sets


class Push(NamedTuple):
    path: str  # a directory in the repository
    branch: str  # the destination; a tag keeps its refs/tags/ prefix
    force: bool = False


class Write(NamedTuple):
    path: str
    after: str | None = None  # None where the new text is unknown, binary or of no interest
    before: tuple[str, ...] = ()  # text counts as added only if it is new to each of these
    tree: bool = False  # a directory, with all that is in it
    renamed_from: str = ""
    partial: bool = False  # `after` is only the part that is written, so its line numbers mean nothing
    found: bool = False  # seen afterwards in a diff, so nothing says what made it


class Read(NamedTuple):
    path: str
    tree: bool = False


class Message(NamedTuple):
    path: str  # a directory in the repository
    text: str
    commit: str = ""


class Unseen(NamedTuple):
    """Something that could not be looked into."""

    path: str
    reason: str
    is_file: bool = False  # only the text at `path` is hidden, rather than everything a command does


Action = Run | Push | Write | Read | Message | Unseen
