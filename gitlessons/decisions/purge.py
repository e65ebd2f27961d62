"""Taking a deleted lesson's text out of git's history.

Seals do not depend on commits, so the others stay valid.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import ARCHIVE, FOLDER
from gitlessons.model.names import id_in, slug
from gitlessons.repo import config, history, index, walks
from gitlessons.repo.diffs import Entry
from gitlessons.repo.git import Git
from gitlessons.repo.refs import branches_and_tags_with, rename_branch
from gitlessons.trust.seal import Verifier
from gitlessons.trust.sealed_files import SealedFiles


def require_rewritable(workspace: Workspace) -> None:
    git = workspace.git
    if index.has_changed_tracked_files(git):
        raise LessonsError(
            "rewriting history would discard your uncommitted changes", "commit or stash them first"
        )
    if len(history.worktree_heads(git)) > 1:
        raise LessonsError(
            "rewriting history would strand the other work trees",
            "remove them: git worktree remove",
        )
    if history.shallow_boundary(workspace.clone):
        raise LessonsError(
            "this clone is shallow", "fetch the whole history first: git fetch --unshallow"
        )


def purge(workspace: Workspace, lesson_id: str) -> list[str] | None:
    """Rewrites local branches and tags from the lesson's first appearance on.

    Returns the commands that publish the result, or None if there was nothing to purge.
    """
    git = workspace.git
    _require_tombstone(workspace, lesson_id)
    entries, rules = _traces(workspace, lesson_id)
    if not entries:
        return None
    # filter-repo strips the signature of every commit that it handles, so it gets none from
    # before the lesson.
    first = walks.common_ancestor(git, {entry.commit for entry in entries})
    refs = branches_and_tags_with(git, first)
    earlier = [f"^{parent}" for parent in walks.parents(git, first)]
    _rewrite(git, lesson_id, entries, rules, [*refs, *earlier])
    named = [ref for ref in refs if _is_named_after(ref, rules)]
    for number, ref in enumerate(named, 1):
        rename_branch(git, ref.removeprefix("refs/heads/"), f"lessons/{lesson_id}-{number}")
    return _pushes(git, refs, named)


def _rewrite(
    git: Git, lesson_id: str, entries: list[Entry], rules: set[str], revisions: list[str]
) -> None:
    """Strips the entries' blobs, and puts the id in place of the rules in commit messages."""
    replacements = [f"regex:{pattern}==>{lesson_id}\n" for pattern in _mentions(rules)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "blobs").write_text("".join(f"{entry.new}\n" for entry in entries))
        Path(folder, "words").write_text("".join(replacements), encoding="utf-8")
        command = [sys.executable, "-P", "-m", "git_filter_repo", "--force"]
        command += ["--strip-blobs-with-ids", f"{folder}/blobs"]
        command += ["--replace-message", f"{folder}/words"]
        command += ["--refs", *revisions]
        done = subprocess.run(command, cwd=git.directory, input=b"n\n", capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise LessonsError(
            f"git-filter-repo failed: {cause}",
            f"try again: git lessons delete {lesson_id} --purge-history",
        )


def _mentions(rules: set[str]) -> list[str]:
    """Whole names only: the slug of a one-word rule is also an ordinary word in other commits."""
    slugs = filter(None, map(slug, rules))
    patterns = [rf"(?:(?<=lesson )|(?<=lessons/)){name}(?![\w-])" for name in slugs]
    return patterns + [re.escape(rule) for rule in rules if " " in rule and "\n" not in rule]


def _is_named_after(ref: str, rules: set[str]) -> bool:
    """A longer name that merely starts the same way is another lesson's branch."""
    slugs = filter(None, map(slug, rules))
    return any(re.fullmatch(rf"refs/heads/lessons/{name}(-\d+)?", ref) for name in slugs)


def _pushes(git: Git, rewritten: list[str], named_after_it: list[str]) -> list[str]:
    """Only for branches that a remote has already: the others are private."""
    commands = []
    branches = [ref for ref in rewritten if ref.startswith("refs/heads/")]
    tags = [ref for ref in rewritten if ref.startswith("refs/tags/")]
    for remote in config.remotes(git):
        refspecs = []
        for ref in branches:
            if git.commit(ref.replace("refs/heads/", f"refs/remotes/{remote}/", 1)):
                refspecs.append(f":{ref}" if ref in named_after_it else ref)
        if refspecs:
            commands.append(shlex.join(["git", "push", "--force-with-lease", remote, *refspecs]))
        if refspecs and tags:
            commands.append(shlex.join(["git", "push", "--force", remote, *tags]))
    return commands


def _require_tombstone(workspace: Workspace, lesson_id: str) -> None:
    """On a default branch without it, the lesson would vanish, yet old clones would enforce it."""
    git = workspace.git
    name = history.branch_of(workspace.ledger.default_ref)
    ref = f"refs/heads/{name}"
    was_there = history.files_written(git, [ref], FOLDER) if git.commit(ref) else []
    paths = {entry.path for entry in was_there if id_in(entry.path) == lesson_id}
    if paths and f"{ARCHIVE}/{lesson_id}.yaml" not in paths:
        hint = (
            f"merge the deletion into {name}, then run: "
            f"git lessons delete {lesson_id} --purge-history"
        )
        raise LessonsError(
            f"history was not rewritten, because {name} does not have the tombstone yet", hint
        )


def _traces(workspace: Workspace, lesson_id: str) -> tuple[list[Entry], set[str]]:
    """Its versions, and drafts of it, which may have had no id."""
    written = history.files_written(workspace.git, ["--branches", "--tags"], FOLDER)
    documents = SealedFiles(workspace.git, Verifier()).documents(entry.new for entry in written)
    own = [
        each for each in written if lesson_id in (documents[each.new].get("id"), id_in(each.path))
    ]
    rules = {str(documents[entry.new]["rule"]) for entry in own if "rule" in documents[entry.new]}
    unnamed = [entry for entry in written if "id" not in documents[entry.new]]
    drafts = [entry for entry in unnamed if str(documents[entry.new].get("rule")) in rules]
    traces = [entry for entry in own + drafts if documents[entry.new].get("status") != "deleted"]
    return traces, rules
