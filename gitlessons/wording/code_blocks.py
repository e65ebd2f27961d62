"""A fenced block of code, as the end of the sentence that introduces it."""

import re

from markdown_it.token import Token as Node

from gitlessons.model.text import shorten

_SHELLS = ("", "sh", "bash", "shell", "zsh", "console")
_MOST_COMMANDS = 8
_LONGEST_EXAMPLE = 300
# Such a block sets what to do against what not to, and only its comments say which is which.
_CONTRAST = r"(?i)#.*\b(?:bad|good|wrong|right|correct|not|never|don't|instead)\b|[\u274c\u2705]"


def is_commands(block: Node) -> bool:
    if block.type != "fence" or block.info.strip().lower() not in _SHELLS:
        return False
    lines = commands_of(block)
    are_commands = all(re.match(r"[a-z./]|[A-Z_]+=", line) and "`" not in line for line in lines)
    is_short = 0 < len(lines) <= _MOST_COMMANDS
    return is_short and are_commands and not re.search(_CONTRAST, block.content)


def in_words(block: Node) -> str:
    if is_commands(block):
        return ", ".join(f"`{line}`" for line in commands_of(block))
    code = " ".join(block.content.replace("`", "'").split())
    return f"`{shorten(code, _LONGEST_EXAMPLE)}`"


def commands_of(block: Node) -> list[str]:
    text = re.sub(r"(?m)(?:^|[ \t])#.*", "", block.content.replace("\\\n", " "))
    return [" ".join(line.split()).removeprefix("$ ") for line in text.split("\n") if line.strip()]
