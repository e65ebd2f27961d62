"""What somebody is about to do, or has done.

Every gate translates its input into these; paths are absolute.
"""

from collections.abc import Callable

from gitlessons.model.globs import PathScope
from gitlessons.model.record import Record

# Stands for text that is known only once a command runs. No argument or path can hold a NUL.
UNKNOWN = "\0"
EVERY_BRANCH = "*"
# What a message is of.
PLAIN_COMMIT, MERGE, PULL_REQUEST = "commit", "merge", "pull request"


class Script(Record):
    """A script on disk, or a named task in a file such as package.json."""

    file: str  # from the top of its repository
    task: str = ""
    runner: str = ""  # the program that runs the task

    @property
    def in_words(self) -> str:
        return f"`{self.task}` in {self.file}" if self.task else self.file


class Run(Record):
    path: str  # the working directory
    program: str
    args: tuple[str, ...]
    variables: tuple[tuple[str, str], ...] = ()  # those that the command line itself sets
    via: tuple[
        str, ...
    ] = ()  # the runners around it, such as "uv run", and then its name as it was typed
    into: tuple[str, ...] = ()  # the programs that its output is piped into
    step: int = 0  # its number within one command line
    given: frozenset[int] = frozenset()  # the steps that have succeeded if this runs
    # "shown" if the line succeeds only when this does; "piped" if a pipe hides its status.
    status: str = "lost"
    background: bool = False  # started with &, so it may outlive the command line
    scripts: tuple[Script, ...] = ()  # the scripts on disk that lead to it, outermost first
    wrapper: str = ""  # the project's wrapper that starts it, such as ddev
    is_ignored: bool = False  # the script that starts it plainly succeeds even if it fails


class Push(Record):
    path: str  # a directory in the repository
    branch: str  # the destination; a tag keeps its refs/tags/ prefix
    force: bool = False
    given: frozenset[int] = frozenset()
    removes: bool = False
    scripts: tuple[Script, ...] = ()


class Commit(Record):
    path: str  # a directory in the repository
    branch: str
    given: frozenset[int] = frozenset()
    scripts: tuple[Script, ...] = ()


class NewBranch(Record):
    path: str
    branch: str


class Write(Record):
    path: str
    after: str | None = None  # None where the new text is unknown, binary or of no interest
    before: tuple[str, ...] = ()  # text counts as added only if it is new to each of these
    tree: bool = False  # a directory, with all that is in it
    renamed_from: str = ""
    partial: bool = (
        False  # `after` is only the part that is written, so its line numbers mean nothing
    )
    found: bool = False  # seen afterwards in a diff, so nothing says what made it
    removes: bool = False
    remade: bool = (
        False  # a removal after which the same command line runs something that may make it anew
    )
    captured: bool = (
        False  # a program's own work: its output sent to a file, a formatting, a new folder
    )
    # "absent" if this creates the file; "fresh" if the default branch does not have it yet.
    age: str = "settled"
    appends: bool = False  # `after` goes at the end of what is there
    scripts: tuple[Script, ...] = ()


class Rewrite(Record):
    """A file's whole text, before and after, for the checks that ask for it.

    Where there is no file, the text is empty. A move is two of these: one that empties the old
    place, and one with `renamed_from`, whose `before` is what the old place held.
    """

    path: str
    before: str
    after: str
    renamed_from: str = ""
    # Its text at other points that the change starts from, such as a merge's second parent. What
    # one of them has is not added, and what one of them lacks is not removed.
    also_before: tuple[str, ...] = ()


class Track(Record):
    """A file that is staged or committed."""

    path: str
    tree: bool = False


class Read(Record):
    path: str
    tree: bool = False
    is_input: bool = False  # of the command that comes next, as with `<`


class Printed(Record):
    """Files that a search would print, and what to add to its command to leave them out."""

    paths: list[str]  # in the work tree
    option: str


class Search(Record):
    """A diff or a recursive search, which prints files that it is not given by name."""

    path: str  # a folder that it covers
    # Given `path`, a work tree and some of its files. It looks at the disk, so checks call it late.
    printed: Callable[[str, str, PathScope], Printed]
    unless_fed: bool = False  # given a pipe or a redirect, it searches only that


class Discard(Record):
    """The git command before it throws away uncommitted changes."""

    path: str  # a directory in the repository
    paths: tuple[str, ...] = ()  # the files that it restores, as they were typed
    scripts: tuple[Script, ...] = ()


class Query(Record):
    """SQL that the program before it gives to a database."""

    path: str
    text: str
    scripts: tuple[Script, ...] = ()


class Message(Record):
    path: str  # a directory in the repository
    text: str
    commit: str = ""
    partial: bool = False  # some of it is known only once the command runs
    sort: str = PLAIN_COMMIT
    scripts: tuple[Script, ...] = ()
    title: str = ""  # a pull request's, if it is given and all of it is known


class Tool(Record):
    path: str
    name: str


class Reply(Record):
    path: str
    text: str


class Finish(Record):
    """Work that is handed over as complete."""

    path: str
    of: str  # "turn" or "branch"


class Unseen(Record):
    """Something that could not be looked into."""

    path: str
    reason: str


Action = (
    Run
    | Push
    | Commit
    | NewBranch
    | Write
    | Rewrite
    | Track
    | Read
    | Search
    | Discard
    | Query
    | Message
    | Tool
    | Reply
    | Finish
    | Unseen
)


# What is kept of a script on disk. Each of these has the field `scripts`.
InScript = Run | Push | Commit | Write | Discard | Query | Message


def scripts_of(action: Action) -> tuple[Script, ...]:
    """Empty for what the call itself spells out."""
    return action.scripts if isinstance(action, InScript) else ()


def may_have_marker(text: str | bytes | None) -> bool:
    """A quick test for `lessons: allow`, so that most texts need no reading."""
    if isinstance(text, bytes):
        return b"essons:" in text or b"ESSONS:" in text
    return text is not None and ("essons:" in text or "ESSONS:" in text)


def may_have_exception(action: Action) -> bool:
    if isinstance(action, Message):
        return "lessons-allow" in action.text.lower()
    return isinstance(action, (Write, Rewrite)) and may_have_marker(action.after)


def may_restore(action: Action) -> bool:
    """A quick test for a git command that may put a file back."""
    return (
        isinstance(action, Run)
        and action.program == "git"
        and not {"checkout", "restore"}.isdisjoint(action.args)
    )
