"""Path patterns, against git's own reading of them."""

import random

import pytest
from gitlessons.model.globs import covers, includes

NAMES = ["a", "b", "t1", "A.log", "tmp.log", "app.log", "]", "-", "^x", "\u8cc7\u6599"]
PIECES = [
    *NAMES[:4],
    "*",
    "**",
    "*.log",
    "a*",
    "t?",
    "[ab]",
    "[^t]*",
    "[!a-s]*.log",
    "[[:upper:]]*",
    "t[[:digit:]]",
    "[]a]",
]
PIECES += ["[a-]", "[^[:alpha:]]*x", "[[:punct:]]", "***", "\u8cc7*"]


def pattern_from(generator):
    middle = "/".join(generator.choices(PIECES, k=generator.randint(1, 3)))
    return generator.choice(["", "", "/"]) + middle + generator.choice(["", "", "/"])


def paths_from(generator):
    return sorted({"/".join(generator.choices(NAMES, k=generator.randint(1, 4))) for _ in range(300)})


@pytest.mark.parametrize("seed", range(3))
def test_a_pattern_covers_the_files_that_git_would_ignore_by_it(plain, seed):
    generator = random.Random(seed)
    paths = paths_from(generator)
    for pattern in ("logs/[^t]*.log", *(pattern_from(generator) for _ in range(100))):
        plain.write({".gitignore": f"{pattern}\n"})
        listed = plain.git("check-ignore", "-z", "--stdin", "--no-index", stdin="\0".join(paths), code=None).out
        assert [path for path in paths if covers([pattern], path)] == listed.split("\0")[:-1], pattern


def test_one_pattern_includes_another_only_if_it_covers_all_of_its_files():
    generator = random.Random(0)
    paths, patterns = paths_from(generator), [pattern_from(generator) for _ in range(150)]
    covered = {pattern: {path for path in paths if covers([pattern], path)} for pattern in patterns}
    pairs = [(wide, narrow) for wide in patterns for narrow in patterns if includes([wide], [narrow])]
    assert len(pairs) > 2 * len(patterns)
    assert [(wide, narrow) for wide, narrow in pairs if not covered[narrow] <= covered[wide]] == []


def test_a_negated_set_leaves_out_what_it_names():
    assert [covers(["logs/[^t]*.log"], f"logs/{name}.log") for name in ("app", "tmp")] == [True, False]
