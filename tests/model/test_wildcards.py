from fnmatch import fnmatchcase
from itertools import product

from gitlessons.model import wildcards


def words(letters, longest):
    return ["".join(word) for length in range(longest + 1) for word in product(letters, repeat=length)]


def test_a_pattern_with_only_stars_matches_as_fnmatch_does():
    for name, pattern in product(words("ab", 4), words("ab*", 5)):
        assert wildcards.matches(name, pattern) == fnmatchcase(name, pattern), (name, pattern)
