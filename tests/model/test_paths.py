import pytest
from gitlessons.model.paths import Paths

PATHS = Paths(["src/app/main.py", "docs/cafe\u0301.md", "build/"])


@pytest.mark.parametrize("pattern", ["src/", "*.py", "./src/*/main.*", "m[a-z]in.py", "*", "café.md", "build/out/a.js"])
def test_a_pattern_that_matches_is_found(pattern):
    assert PATHS.has(pattern)


@pytest.mark.parametrize("pattern", ["app/main.py", "*.js", "ain.py", "main.py/", "out/a.js"])
def test_a_pattern_that_matches_nothing_is_not(pattern):
    assert not PATHS.has(pattern)
