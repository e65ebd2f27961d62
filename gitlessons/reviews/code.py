"""Finding the code that goes with a comment: what was reviewed, and what was merged."""

import posixpath
from fnmatch import fnmatch
from functools import cached_property

from gitlessons.decisions.workspace import Workspace
from gitlessons.judge.examples import is_caught
from gitlessons.model.content import Example
from gitlessons.model.lesson import Document
from gitlessons.proving.merged import default_tip, is_partial
from gitlessons.repo import merges
from gitlessons.reviews import hunks
from gitlessons.reviews.comments import Comment, Pull
from gitlessons.reviews.forge import Forge

_FILES_OF_SECRETS = """
    .env .env.* *.env .envrc .dev.vars *.pem *.key id_*sa id_ed25519 .netrc .npmrc .pypirc .pgpass
    .htpasswd .git-credentials *.tfvars *.tfstate credentials *credentials.json *secret*.json
    *secret*.yml *secret*.yaml *secret*.toml
    """.split()


class Code:
    def __init__(self, workspace: Workspace, forge: Forge | None) -> None:
        self._workspace, self._forge = workspace, forge
        self._checks = [check for lesson in workspace.ledger.lessons() for check in lesson.checks]

    def of(self, comment: Comment) -> tuple[Comment, Example | None]:
        """The comment with its hunk, and the merged code if there is any."""
        if not comment.path or self._is_withheld(comment.path):
            return comment._replace(hunk=""), None
        if self._forge:
            found = self._forge.once(f"code of {comment.id}", lambda: self._find(comment))
        else:
            found = self._find(comment)
        return comment._replace(hunk=found["hunk"]), found["merged"]

    def _is_withheld(self, path: str) -> bool:
        """Its lines go neither to a model nor into a lesson."""
        name = posixpath.basename(path).lower()
        holds_secrets = any(fnmatch(name, pattern) for pattern in _FILES_OF_SECRETS)
        return holds_secrets or is_caught(self._checks, {"read": path})

    def _find(self, comment: Comment) -> Document:
        if comment.line and not comment.hunk:
            reviewed = self._text_of(comment.path, comment.commit)
            comment = comment._replace(hunk=hunks.made_from(reviewed, comment))
        merged = self._text_of(comment.path, self._merged_as(comment)) if comment.hunk else ""
        if comment.hunk and not merged and self._forge and self._forge.failure:
            merged = self._text_of(comment.path, self._merges.get(comment.pull, self._tip))
        return {"hunk": comment.hunk, "merged": hunks.as_merged(comment, merged)}

    def _merged_as(self, comment: Comment) -> str:
        """Where nothing says how it was merged, the default branch has the merged code."""
        pull = self._forge.pull(comment.pull) if self._forge and comment.pull else Pull()
        if pull.state:
            return pull.merged_as
        return self._merges.get(comment.pull, self._tip)

    def _text_of(self, path: str, commit: str) -> str:
        if not commit:
            return ""
        text = None if self._is_partial else merges.text_at(self._workspace.git, commit, path)
        if text is None and self._forge and commit != self._tip:
            return self._forge.text_of(path, commit)
        return text or ""

    @cached_property
    def _is_partial(self) -> bool:
        return is_partial(self._workspace)

    @cached_property
    def _tip(self) -> str:
        return default_tip(self._workspace)

    @cached_property
    def _merges(self) -> dict[int, str]:
        return merges.by_pull_request(self._workspace.git, self._tip) if self._tip else {}
