"""Making up text that a pattern matches, for examples."""

from gitlessons.startup.on_use import re

_ATOM = r"(?s)\\p\{\w+\}|\\.|\[\^?(?:\\.|[^\]\\])+\]|\(\?[a-zA-Z]*[:)]|\{\d+[,\d]*\}|[*+?]\??|."
_CLASSES = {
    r"\d": "1",
    r"\w": "x",
    r"\s": " ",
    r"\S": "x",
    r"\W": " ",
    r"\b": "",
    r"\p{Lu}": "F",
    r"\p{Ll}": "f",
}
_CLASSES |= {".": "x", "^": "", "$": ""}


def text_like(pattern: str) -> str:
    """The first of each choice, and nothing that is optional.

    Callers test the result, since this is only a guess.
    """
    groups: list[list[str]] = [[]]
    for atom in re.findall(_ATOM, pattern):
        parts = groups[-1]
        if atom[0] == "(":
            if not atom.endswith(")"):  # which only sets flags
                groups.append([])
        elif atom == ")" and len(groups) > 1:
            closed = groups.pop()
            groups[-1].append(_first_choice(closed))
        elif atom[0] in "*+?{" and parts:
            least = re.sub(r"\D.*", "", atom[1:]) or ("1" if atom[0] == "+" else "0")
            parts[-1] *= min(int(least), 100)
        else:
            parts.append("\0" if atom == "|" else _character(atom))
    return _first_choice(groups[0])


def _first_choice(parts: list[str]) -> str:
    return "".join(parts).partition("\0")[0]


def _character(atom: str) -> str:
    is_set = atom[0] == "[" and len(atom) > 1
    if not is_set:
        return _CLASSES.get(atom, atom[-1])
    if atom[1] == "^":
        return "x"
    return _character(atom[1:3]) if atom[1] == "\\" else atom[1]
