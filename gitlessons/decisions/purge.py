"""Taking a deleted lesson's text out of git's history. Seals do not depend on commits, so the others stay valid."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import FOLDER
from gitlessons.model.names import id_in, slug
from gitlessons.repo import history
from gitlessons.repo.diffs import Entry
from gitlessons.trust.seal import Verifier
from gitlessons.trust.shelf import Shelf

_REFS = ("refs/heads", "refs/tags")


def require_rewritable(workspace: Workspace) -> None:
    git = workspace.git
    if git.text("status", "--porcelain", "--untracked-files=no"):
        raise LessonsError("rewriting history would discard your uncommitted changes", "commit or stash them first")
    if len(history.worktree_heads(git)) > 1:
        raise LessonsError("rewriting history would strand the other work trees", "remove them: git worktree remove")
    if history.shallow_boundary(workspace.clone):
        raise LessonsError("this clone is shallow", "fetch the whole history first: git fetch --unshallow")


def purge(workspace: Workspace, lesson_id: str) -> int:
    """Rewrites local branches and tags from the lesson's first appearance on. Returns how many files went."""
    git = workspace.git
    entries, rules = _traces(workspace, lesson_id)
    if not entries:
        return 0
    # filter-repo strips the signature of every commit that it handles, so it gets none from before the lesson.
    first = git.lines("merge-base", "--octopus", *{entry.commit for entry in entries})[0]
    refs = git.lines("for-each-ref", "--format=%(refname)", f"--contains={first}", *_REFS)
    earlier = [f"^{parent}" for parent in git.lines("rev-parse", f"{first}^@")]
    # Whole names only: the slug of a one-word rule is also an ordinary word in other commits.
    patterns = [rf"(?:(?<=lesson )|(?<=lessons/)){slug(rule)}(?![\w-])" for rule in rules if slug(rule)]
    patterns += [re.escape(rule) for rule in rules if " " in rule and "\n" not in rule]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "blobs").write_text("".join(f"{entry.new}\n" for entry in entries))
        Path(folder, "words").write_text("".join(f"regex:{p}==>{lesson_id}\n" for p in patterns), encoding="utf-8")
        options = ["--force", "--strip-blobs-with-ids", f"{folder}/blobs", "--replace-message", f"{folder}/words"]
        command = [sys.executable, "-P", "-m", "git_filter_repo", *options, "--refs", *refs, *earlier]
        done = subprocess.run(command, cwd=git.directory, input=b"n\n", capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise LessonsError(
            f"git-filter-repo failed: {cause}", f"try again: git lessons delete {lesson_id} --purge-history"
        )
    return len({entry.new for entry in entries})


def _traces(workspace: Workspace, lesson_id: str) -> tuple[list[Entry], set[str]]:
    """Its versions, and drafts of it, which may have had no id."""
    written = history.files_written(workspace.git, ["--branches", "--tags"], FOLDER)
    documents = Shelf(workspace.git, Verifier()).documents(entry.new for entry in written)
    own = [e for e in written if lesson_id in (documents[e.new].get("id"), id_in(e.path))]
    rules = {str(documents[entry.new]["rule"]) for entry in own if "rule" in documents[entry.new]}
    drafts = [e for e in written if "id" not in documents[e.new] and str(documents[e.new].get("rule")) in rules]
    return [entry for entry in own + drafts if documents[entry.new].get("status") != "deleted"], rules
