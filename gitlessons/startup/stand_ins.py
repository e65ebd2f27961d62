"""What the bundle puts in place of five helpers of `contextlib` and `functools`.

Importing those two, and all that they import, takes a quarter of a Python start.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from contextlib import contextmanager, suppress
    from functools import cache, cached_property, lru_cache
else:
    from _functools import _lru_cache_wrapper  # the C code behind `functools.lru_cache`

    def lru_cache(*, maxsize):
        return lambda function: _lru_cache_wrapper(function, maxsize, False, tuple)

    cache = lru_cache(maxsize=None)

    class cached_property:
        def __init__(self, function):
            self._function = function

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = vars(instance)[self._function.__name__] = self._function(instance)
            return value

    class suppress:
        def __init__(self, *kinds):
            self._kinds = kinds

        def __enter__(self):
            pass

        def __exit__(self, kind, error, trace):
            return isinstance(error, self._kinds)

    def contextmanager(function):
        return lambda *args, **named: _Managed(function(*args, **named))

    class _Managed:
        def __init__(self, generator):
            self._generator = generator

        def __enter__(self):
            return next(self._generator)

        def __exit__(self, kind, error, trace):
            try:
                self._generator.throw(error) if kind else next(self._generator)
            except StopIteration:
                return True  # it has ended, and so has handled any error
            raise RuntimeError("generator didn't stop")


__all__ = ["cache", "cached_property", "contextmanager", "lru_cache", "suppress"]
