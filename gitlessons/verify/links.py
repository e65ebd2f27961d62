"""Verifying that the copies of linked lessons are what their approvers signed, and all of it."""

from collections.abc import Iterator

from gitlessons.model.findings import Problem
from gitlessons.model.lesson import LINKED
from gitlessons.repo.blobs import files_at
from gitlessons.trust.links import Source
from gitlessons.trust.sealed_files import SealedFiles
from gitlessons.trust.versions import unsuperseded

_HINT = (
    "put the copies back with: git lessons sync; take the source's changes with: git lessons update"
)


def link_problems(
    sealed_files: SealedFiles, before: list[Source], known: list[Source], tip: str
) -> Iterator[Problem]:
    """`before` are the sources as the base has them, and `known` as the commits to `tip` do."""
    files = files_at(sealed_files.git, tip, LINKED)
    if not files and not known:
        return
    from gitlessons.decisions.linking import files_of  # slow to import, and links are rare

    sources = [source.with_files(sealed_files, files.items()) for source in known]
    wanted = {path: document for source in sources for path, document in files_of(source).items()}
    documents = sealed_files.documents(filter(None, files.values()))
    for path in sorted(files.keys() | wanted.keys()):
        if path not in files:
            yield Problem("missing", "This copy of a linked lesson is missing.", _HINT, path)
        elif documents.get(files[path]) != wanted.get(path, ""):
            message = "This is not the latest that a linked repository's approvers signed."
            yield Problem("unsigned", message, _HINT, path)
    for old in before:
        for new in sources:
            if old.link == new.link:
                yield from _taken_out_of_force(old, new)


def _taken_out_of_force(old: Source, new: Source) -> Iterator[Problem]:
    valid = {version.digest for version in new.versions}
    for version in unsuperseded(old.heads, new.versions):
        if version.digest not in valid:
            message = f"This would take linked lesson {version.id} out of force."
            yield Problem("policy", message, _HINT, new.policy_path)
