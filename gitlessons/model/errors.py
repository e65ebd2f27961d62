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
