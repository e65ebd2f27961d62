"""The files that a few lines of Python, JavaScript or Ruby plainly open. Anything subtler shows in the diff later."""

import re
from collections.abc import Iterator

from gitlessons.model.actions import Read, Write
from gitlessons.shell.world import World, resolve

_STRING = r"""(?:"[^"\n]{1,500}"|'[^'\n]{1,500}')"""
_TARGET = rf"({_STRING}|\w{{1,80}})"
# Strings and comments come first, so that a call which is only mentioned in one is passed over.
_CALL = rf"""(?x) \#[^\n]* | \"\"\"(?s:.*?)(?:\"\"\"|\Z) | '''(?s:.*?)(?:'''|\Z) | {_STRING}
    | \b(?P<name>\w{{1,80}})\ ?=\ ?(?:(?:pathlib\.)?Path\()?(?P<value>{_STRING})\)?(?=[;\n]|\Z)
    | \b(?P<function>open|readFile|readFileSync|File\.read|writeFile|writeFileSync|appendFileSync|File\.write)
      \({_TARGET}(?=[,)])(?:,\ ?(?:mode=)?["'](?P<mode>[rwaxbt+]{{1,3}})["'])?
    | \b(?:Path\({_TARGET}\)|(\w{{1,80}}))\.(?P<method>read_text|read_bytes|write_text|write_bytes|unlink)\(
"""


def opened(code: str, directory: str, world: World) -> Iterator[Read | Write]:
    held: dict[str, str] = {}
    for found in re.finditer(_CALL, code):
        if found["name"]:
            held[found["name"]] = found["value"]
        elif call := found["function"] or found["method"]:
            target = found[4] or found[6] or found[7]
            if (quoted := held.get(target, target))[0] in "\"'":
                path = resolve(directory, quoted[1:-1])
                writes = re.search("write|append|unlink", call) or set(found["mode"] or "") & set("wax+")
                age = "settled" if world.exists(path) else "absent"
                yield Write(path, removes=call == "unlink", age=age) if writes else Read(path)
