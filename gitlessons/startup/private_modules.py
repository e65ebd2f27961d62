"""Python's own inner modules.

The public ones around them take a third of a Python start to import.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from hashlib import blake2b
else:
    try:
        import _signal as signal  # without wrapping its numbers in enums
        from _blake2 import blake2b  # without loading OpenSSL
    except ImportError:
        import signal
        from hashlib import blake2b

__all__ = ["blake2b", "signal"]
