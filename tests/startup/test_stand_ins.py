"""Each has to do just what Python's own does, so every test runs on both."""

import contextlib
import functools

import pytest
from gitlessons.startup import stand_ins

for_contextlib = pytest.mark.parametrize("module", [contextlib, stand_ins])
for_functools = pytest.mark.parametrize("module", [functools, stand_ins])


@for_contextlib
def test_only_the_named_errors_are_suppressed(module):
    with module.suppress(KeyError, OSError):
        raise FileNotFoundError
    with pytest.raises(ValueError), module.suppress(KeyError, OSError):
        raise ValueError


@for_contextlib
@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (None, ["in", "given", "after", "out"]),
        (KeyError, ["in", "given", "handled", "out"]),
        (ValueError, ["in", "given", "out", "raised"]),
        (KeyboardInterrupt, ["in", "given", "out", "raised"]),
    ],
)
def test_a_managed_block_hands_its_error_to_the_generator(module, error, expected):
    steps = []

    @module.contextmanager
    def managed(first, *, value):
        steps.append(first)
        try:
            yield value
            steps.append("after")
        except KeyError:
            steps.append("handled")
        finally:
            steps.append("out")

    try:
        with managed("in", value="given") as value:
            steps.append(value)
            if error:
                raise error
    except (ValueError, KeyboardInterrupt):
        steps.append("raised")
    assert steps == expected


@for_functools
def test_a_function_runs_once_for_the_arguments_that_are_kept(module):
    calls, latest_calls = [], []
    kept, latest = module.cache(calls.append), module.lru_cache(maxsize=1)(latest_calls.append)
    for argument in "aaba":
        kept(argument)
        latest(argument)
    assert (calls, latest_calls) == (list("ab"), list("aba"))


@for_functools
def test_a_property_is_worked_out_once_for_each_object(module):
    class Box:
        @module.cached_property
        def content(self):
            return []

    one, other = Box(), Box()
    assert one.content is one.content is not other.content
