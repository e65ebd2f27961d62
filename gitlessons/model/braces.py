"""A glob with choices in braces, as the plain globs that it stands for."""

import re

# One choice counts only as an ending, since a template's folder is named like {{name}}.
_CHOICES = r"\{([^{}]*,[^{}]*|(?<=\.\{)\w+)\}"
_MOST_GLOBS = 100  # from one, since each pair of braces multiplies them
_MOST_PAIRS = 20


def without_braces(glob: str) -> list[str]:
    """*.{js,ts} as *.js and *.ts."""
    globs = [glob]
    for _ in range(min(glob.count("{"), _MOST_PAIRS)):
        found = (each for one in globs for each in _with_a_choice_made(one))
        globs = list(dict.fromkeys(found))[:_MOST_GLOBS]
    return globs


def _with_a_choice_made(glob: str) -> list[str]:
    found = re.search(_CHOICES, glob)
    if not found:
        return [glob]
    start, end = glob[: found.start()], glob[found.end() :]
    return [start + choice.strip() + end for choice in found[1].split(",")[:_MOST_GLOBS]]
