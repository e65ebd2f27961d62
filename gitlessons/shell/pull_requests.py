"""The text that `gh` and `glab` give a pull request, or the commit that merges it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping

from gitlessons.model.actions import MERGE, PULL_REQUEST, UNKNOWN, Message, Write
from gitlessons.shell.options import read_arguments
from gitlessons.shell.trace import Trace
from gitlessons.shell.world import resolve

# By program and noun: the verbs, then the options for the title, the body, and a file of the body.
_COMMANDS = {
    ("gh", "pr"): (
        ("create new edit", "-t --title", "-b --body", "-F --body-file", PULL_REQUEST),
        ("merge", "-t --subject", "-b --body", "-F --body-file", MERGE),
    ),
    ("glab", "mr"): (
        ("create new update", "-t --title", "-d --description", "", PULL_REQUEST),
        ("merge accept", "", "-m --message --squash-message", "", MERGE),
    ),
}
_ENDPOINT = r"/(?:pulls|merge_requests)(?:/[^/]+(?P<merge>/merge)?)?/?$"
# The fields of GitHub's and GitLab's interfaces, which their MCP servers have too.
# The title comes first.
_FIELDS = {
    PULL_REQUEST: ("title", "body", "description"),
    MERGE: ("commit_title", "commit_message", "merge_commit_message", "squash_commit_message"),
}

Reader = Callable[[str], str]


def requested(
    program: str, args: list[str], directory: str, stdin: str, trace: Trace
) -> Iterator[Message]:
    def read(name: str) -> str:
        return stdin if name in ("-", "/dev/stdin") else _text_of(resolve(directory, name), trace)

    noun, verb, *_ = [*read_arguments(program, args).operands, "", ""]
    if noun == "api":
        yield from _through_api(args, directory, read)
    for verbs, of_title, of_body, of_files, sort in _COMMANDS.get((program, noun), ()):
        if verb in verbs.split() and "--dry-run" not in args:
            given = list(_given(args, f"{of_title} {of_body} {of_files}"))
            title = ["", *_of(of_title, given)][-1]
            body = [*_of(of_body, given), *map(read, _of(of_files, given))]
            yield from _message(title, body, directory, sort)


def _text_of(path: str, trace: Trace) -> str:
    """Unknown if the same line first changes it in a way that we cannot follow, as `cp` does."""
    writes = [each for each in trace.actions if isinstance(each, Write) and each.path == path]
    return trace.text(path) + (UNKNOWN if writes and path not in trace.files else "")


def in_fields(fields: Mapping[str, object], directory: str, sort: str) -> Iterator[Message]:
    values = (fields.get(name) for name in _FIELDS[sort])
    title, *body = (value if isinstance(value, str) else "" for value in values)
    return _message(title, body, directory, sort)


def _message(title: str, body: list[str], directory: str, sort: str) -> Iterator[Message]:
    """A title or a body that is left out comes from the commits, or stays as it was."""
    text = "\n\n".join(filter(None, [title, *body]))
    is_whole = bool(title) and any(body) and UNKNOWN not in text
    known_title = "" if UNKNOWN in title else title.strip()
    if text := text.replace(UNKNOWN, " ").strip():
        yield Message(directory, text, partial=not is_whole, sort=sort, title=known_title)


def _through_api(args: list[str], directory: str, read: Reader) -> Iterator[Message]:
    endpoints = (re.search(_ENDPOINT, word) for word in args if "=" not in word)
    if endpoint := next(filter(None, endpoints), None):
        sort = MERGE if endpoint["merge"] else PULL_REQUEST
        yield from in_fields(_sent_fields(args, read), directory, sort)


def _sent_fields(args: list[str], read: Reader) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name in _values(args, "--input"):
        fields |= _json_object(read(name))
    for pair in _values(args, "-f --raw-field"):
        name, _, value = pair.partition("=")
        fields[name] = value
    for pair in _values(args, "-F --field"):
        name, _, value = pair.partition("=")
        fields[name] = read(value[1:]) if value.startswith("@") else value
    return fields


def _json_object(text: str) -> dict[str, object]:
    try:
        found = json.loads(text, strict=False)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def _values(args: list[str], options: str) -> list[str]:
    return [value for _, value in _given(args, options)]


def _of(options: str, given: list[tuple[str, str]]) -> list[str]:
    return [value for name, value in given if name in options.split()]


def _given(args: list[str], options: str) -> Iterator[tuple[str, str]]:
    """One letter takes a value in one subcommand and none in the next, so no table can tell."""
    names = options.split()
    words = iter(args)
    for word in words:
        name, _, value = word.partition("=")
        if word in names:
            yield word, next(words, "")
        elif name in names:
            yield name, value
        elif word[:2] in names:
            yield word[:2], word[2:]
