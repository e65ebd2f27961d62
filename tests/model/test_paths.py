from itertools import product

import pytest
from gitlessons.model.globs import covers
from gitlessons.model.paths import Paths

PATHS = Paths(["src/app/main.py", "docs/cafe\u0301.md", "build/"])


@pytest.mark.parametrize("pattern", ["src/", "*.py", "./src/*/main.*", "m[a-z]in.py", "*", "café.md", "build/out/a.js"])
def test_a_pattern_that_matches_is_found(pattern):
    assert PATHS.has(pattern)


@pytest.mark.parametrize("pattern", ["app/main.py", "*.js", "ain.py", "main.py/", "out/a.js"])
def test_a_pattern_that_matches_nothing_is_not(pattern):
    assert not PATHS.has(pattern)


def test_no_shortcut_changes_an_answer():
    names = ["a", "ab", "b", "*", "a*", "**", "[ab]", "c"]
    middles = ["/".join(parts) for length in (1, 2, 3) for parts in product(names, repeat=length)]
    for path in ["a/", "ab/", "a/b/", "b/a", "c/ab/"]:
        for start, middle, end in product(["", "/", "./"], middles, ["", "/", " "]):
            pattern = start + middle + end
            assert Paths([path]).has(pattern) == covers([pattern], path.rstrip("/"), path.endswith("/")), pattern
