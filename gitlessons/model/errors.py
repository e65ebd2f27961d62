"""Failures that a user can act on."""


class LessonsError(Exception):
    """A request was refused. The message names the cause and the hint the next step."""

    exit_code = 1

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint


class CannotCheckError(LessonsError):
    """No verdict could be reached, which scripts must be able to tell from a broken lesson."""

    exit_code = 3


class OtherOwnerError(CannotCheckError):
    """Git will not work in another user's repository until the person says that it is safe."""

    def __init__(self, hint: str) -> None:
        super().__init__("another user owns this repository, so git will not read it", hint)


def in_words(error: Exception) -> str:
    """For a place that has one line for the cause and the way out."""
    if isinstance(error, OtherOwnerError):
        return f"{error}; {error.hint}"
    if isinstance(error, (LessonsError, OSError)):
        return str(error)
    return f"this is a bug ({type(error).__name__}: {error})"
