"""The files that a few lines of Python, JavaScript or Ruby plainly open.

Anything subtler shows in the diff later.
"""

import re
from collections.abc import Iterator

from gitlessons.model.actions import Read, Write
from gitlessons.shell.world import World, resolve

_STRING = r"""(?:"[^"\n]{1,500}"|'[^'\n]{1,500}')"""
_TARGET = rf"{_STRING}|\w{{1,80}}"
# Strings and comments come first, so that a call which is only mentioned in one is passed over.
_CALL = rf"""(?x) \#[^\n]* | \"\"\"(?s:.*?)(?:\"\"\"|\Z) | '''(?s:.*?)(?:'''|\Z) | {_STRING}
    | \b(?P<name>\w{{1,80}})\ ?=\ ?(?:(?:pathlib\.)?Path\()?(?P<value>{_STRING})\)?(?=[;\n]|\Z)
    | \b(?P<function>open|readFile|readFileSync|File\.read
                    |writeFile|writeFileSync|appendFileSync|File\.write)
      \((?P<argument>{_TARGET})(?=[,)])(?:,\ ?(?:mode=)?["'](?P<mode>[rwaxbt+]{{1,3}})["'])?
    | \b(?:Path\((?P<path>{_TARGET})\)|(?P<variable>\w{{1,80}}))
      \.(?P<method>read_text|read_bytes|write_text|write_bytes|unlink)\(
"""


def opened(code: str, directory: str, world: World) -> Iterator[Read | Write]:
    held: dict[str, str] = {}
    for found in re.finditer(_CALL, code):
        if found["name"]:
            held[found["name"]] = found["value"]
        elif found["function"] or found["method"]:
            target = found["argument"] or found["path"] or found["variable"]
            quoted = held.get(target, target)
            if quoted[0] in "\"'":
                yield _effect(found, resolve(directory, quoted[1:-1]), world)


def _effect(found: re.Match[str], path: str, world: World) -> Read | Write:
    call = found["function"] or found["method"]
    has_writing_mode = not set("wax+").isdisjoint(found["mode"] or "")
    if has_writing_mode or re.search("write|append|unlink", call):
        return Write(
            path, removes=call == "unlink", age="settled" if world.exists(path) else "absent"
        )
    return Read(path)
