"""Git for a command that changes no setting, and so reads them all once."""

from functools import cached_property

from gitlessons.repo.git import Git


class ReadingGit(Git):
    @cached_property
    def _settings(self) -> dict[str, list[str]]:
        return super().settings()

    def settings(self) -> dict[str, list[str]]:
        return self._settings

    def setting(self, key: str, *options: str) -> str:
        """Most are not set at all, and then need no process."""
        is_set = key.lower() in map(str.lower, self._settings)
        return super().setting(key, *options) if is_set else ""
