"""The person's yes, given once in a clone, to comparing lessons without a model."""

from gitlessons.repo import config
from gitlessons.repo.git import Git

_SETTING = "lessons.askWithoutModel"


def is_agreed(git: Git) -> bool:
    return git.setting(_SETTING, "--type=bool") == "false"


def agree(git: Git) -> None:
    config.set_value(git, _SETTING, "false")


def notice(git: Git) -> str:
    """For `status`."""
    if not is_agreed(git):
        return ""
    from gitlessons.llm import models  # slow to load

    if git.setting(models.SETTING):
        return ""
    return f"new lessons are compared only by their checks: {models.why_unusable('')}"
