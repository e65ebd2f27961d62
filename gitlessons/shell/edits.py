"""The text that a sed script or a patch puts into a file."""

from collections.abc import Iterator

from gitlessons.model.record import Record
from gitlessons.shell.options import Arguments
from gitlessons.startup.on_use import re

_ADDRESS = r"(?:\d+(?:~\d+)?|\$|[+~]\d+|/(?:[^/\\]|\\.)*+/I?)"
_PART = r"((?:(?!\1)[^\\]|\\.)*+)\1"
_SED_COMMAND = rf"""(?sx)
    [\s;{{}}]*+ (?:{_ADDRESS}(?:,{_ADDRESS})?)? [\s!{{]*+
    (?: s([^\w\s\\]){_PART}{_PART}\w* | [aic](?:\\\n|\\|[ \t]*)((?:[^\\\n]|\\.)*+) | [^;\n]* )
"""


class Edit(Record):
    added: str
    removed: str


def sed_edit(arguments: Arguments) -> Edit:
    """Perl's s/// is read the same way."""
    script = "\n".join(arguments.values("-e", "-E") or arguments.operands_given()[:1])
    if set(script).isdisjoint("saic"):  # the commands that put text in
        return Edit("", "")
    added, removed = [], []
    for command in re.finditer(_SED_COMMAND, script):
        _, pattern, replacement, inserted = command.groups()
        if text := replacement or inserted:
            added.append(_plain(text))
        if pattern:
            removed.append(_plain(pattern))
    return Edit("\n".join(added), "\n".join(removed))


def _plain(text: str) -> str:
    return re.sub(
        r"(?s)\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), text
    )


def patched(patch: str) -> Iterator[tuple[str, str, Edit]]:
    """Each file of a unified diff: its old name, its new name, and the lines.

    A missing file is /dev/null.
    """
    _, *parts = re.split(r"(?m)^--- (?:a/)?([^\t\n]+).*\n\+\+\+ (?:b/)?([^\t\n]+).*\n", patch)
    for old, new, hunks in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        yield old, new, Edit(_lines_marked("+", hunks), _lines_marked("-", hunks))


def _lines_marked(sign: str, hunks: str) -> str:
    return "\n".join(line[1:] for line in hunks.split("\n") if line.startswith(sign))
