"""The pre-commit and pre-push gates for a command line that has not run yet, played on a copy of the index."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress

from gitlessons.changes.staging import Staging
from gitlessons.gates import git_hooks
from gitlessons.gates.verdict import Verdict
from gitlessons.model.actions import EVERY_BRANCH, UNKNOWN
from gitlessons.model.actor import Actor
from gitlessons.model.errors import LessonsError
from gitlessons.model.findings import Problem
from gitlessons.model.lesson import Document
from gitlessons.repo import refs, walks
from gitlessons.repo.commits import commit_index_unnamed
from gitlessons.repo.git import Git
from gitlessons.shell.git import GitCall
from gitlessons.snapshot.load import Snapshots
from gitlessons.state.clone import Clone

_AS_THINGS_STAND = "This was judged before it ran. If an earlier part of the line mends it, run that part by itself first."


class DryRun:
    def __init__(self, clone: Clone, asked: list[str], actor: Actor) -> None:
        self.clone, self.git, self.actor = clone, Git(clone.root), actor
        snapshot = Snapshots(patience=None).of(clone)
        self.snapshot = snapshot._replace(
            lessons=[lesson for lesson in snapshot.lessons if lesson.id not in asked]
        )
        self.tip = self.git.commit("HEAD") or ""
        self.call, self.staging = GitCall.of([], clone.root), Staging(self.git)
        self.results: list[tuple[str, Verdict, list[Problem]]] = []

    def follow(self, directory: str, args: list[str]) -> None:
        self.call = GitCall.of(args, directory)
        self.staging.follow(self.call)

    def commit(self, branch: str) -> None:
        if (
            self.call.command != "commit"
        ):  # git runs no pre-commit hook for a merge or a cherry-pick either
            return
        self.results.append(
            ("commit", *git_hooks.staged(self.clone, self.snapshot, branch, self.actor))
        )
        parents = (
            walks.parents(self.git, self.tip)
            if self.call.arguments().has("--amend")
            else [self.tip]
        )
        self.tip = commit_index_unnamed(self.git, list(filter(None, parents)))

    def push(self, branch: str) -> None:
        local = refs.local_branches(self.git)
        names = local if branch == EVERY_BRANCH else [] if UNKNOWN in branch else [branch]
        updates = [update for name in names if (update := self._update(name)).new]
        findings = git_hooks.push_findings(self.clone, self.snapshot, updates)
        # The call itself shows where it pushes, and how.
        unseen = [
            finding for finding in findings if finding.match.subject.verb not in ("push", "force")
        ]
        self.results.append(("push", Verdict.of(self.clone, unseen, "push", actor=self.actor), []))

    def _update(self, branch: str) -> git_hooks.Update:
        remote, *refspecs = self.call.arguments().operands or ["origin"]
        sources = (
            spec.lstrip("+").partition(":")[0]
            for spec in refspecs
            if spec.endswith((f":{branch}", f"/{branch}"))
        )
        source = next(
            sources,
            branch if refspecs or self.call.arguments().has("--all", "--mirror") else "HEAD",
        )
        is_here = source in ("HEAD", "@", self.git.branch()) or UNKNOWN in source
        new = self.tip if is_here else self.git.commit(source) or self.tip
        old = (UNKNOWN not in remote and self.git.commit(f"refs/remotes/{remote}/{branch}")) or ""
        return git_hooks.Update(
            source, new, branch if branch.startswith("refs/") else f"refs/heads/{branch}", old
        )


def refusal(plan: Document) -> str:
    dry_run = DryRun(Clone(*plan["clone"]), plan["asked"], Actor(*plan["actor"]))
    steps: dict[str, Callable[..., None]] = {
        "Run": dry_run.follow,
        "Write": dry_run.staging.write,
        "Commit": dry_run.commit,
        "Push": dry_run.push,
    }
    with tempfile.TemporaryDirectory() as folder:
        with suppress(FileNotFoundError):
            shutil.copy2(dry_run.git.path("index"), folder)
        os.environ["GIT_INDEX_FILE"] = os.path.join(folder, "index")
        for kind, *fields in plan["steps"]:
            steps[kind](*fields)
    refused = [result for result in dry_run.results if result[1].held or result[2]][:1]
    for _, verdict, _ in refused or dry_run.results:
        verdict.record(bool(refused))
    return "".join(f"{git_hooks.refusal(*result)}\n{_AS_THINGS_STAND}" for result in refused)


if __name__ == "__main__":
    try:
        json.dump(refusal(json.load(sys.stdin)), sys.stdout)
    except (LessonsError, OSError) as error:
        sys.exit(str(error))
