"""Proposals that were shared on other branches."""

from contextlib import suppress
from pathlib import Path

from gitlessons.decisions.drafts import Draft, draft_of
from gitlessons.files.reader import MAX_BYTES, FileError, read_yaml
from gitlessons.model.lesson import PROPOSED
from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.branches import files_elsewhere
from gitlessons.repo.git import Git
from gitlessons.trust.ledger import Ledger
from gitlessons.trust.sealed_files import is_yaml

_MOST = 200


def drafts_on_branches(git: Git, ledger: Ledger) -> list[Draft]:
    found = files_elsewhere(git, PROPOSED, ledger.default_ref)
    files = [file for file in found if is_yaml(file.path)][:_MOST]
    texts = cat_objects(git, [file.blob for file in files], MAX_BYTES)
    drafts = []
    for file in files:
        with suppress(FileError):
            draft = draft_of(
                read_yaml(texts[file.blob] or b"", file.path), "shared", Path(file.path)
            )
            drafts.append(draft._replace(path="", elsewhere=file))
    return [draft for draft in drafts if not _was_decided(draft, ledger)]


def _was_decided(draft: Draft, ledger: Ledger) -> bool:
    """A branch outlives its squash merge, and the new lesson may have been reworded since."""
    return draft.after_version == 0 and draft.id in ledger.states
