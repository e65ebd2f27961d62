"""A glob with choices in braces, as the plain globs that it stands for."""

import re
from itertools import islice, product

# One choice counts only as an ending, since a template's folder is named like {{name}}.
_CHOICES = r"\{([^{}]*,[^{}]*|(?<=\.\{)\w+)\}"
_MOST_GLOBS = 100  # from one, since each pair of braces multiplies them


def without_braces(glob: str) -> list[str]:
    """*.{js,ts} as *.js and *.ts."""
    parts = re.split(_CHOICES, glob)
    choices = [
        [each.strip() for each in part.split(",")] if at % 2 else [part]
        for at, part in enumerate(parts)
    ]
    return ["".join(each) for each in islice(product(*choices), _MOST_GLOBS)]
