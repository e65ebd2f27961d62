"""What a change does to tests, in one word a harm."""

from gitlessons.syntax.suites.change import Versions
from gitlessons.syntax.suites.harms import harms_in
from gitlessons.syntax.suites.signs import may_turn_tests_off


def done_by(path, before, after):
    """Every case also tries the signs by which a new file goes unparsed."""
    assert may_turn_tests_off(path, after) or not list(harms_in([Versions(path, "", path, after)]))
    return " ".join(harm.how for harm in harms_in([Versions(path, before, path, after)]))


def done_by_replacing(path, text, old, new):
    assert old in text
    return done_by(path, text, text.replace(old, new, 1))
