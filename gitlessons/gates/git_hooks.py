"""The git hooks: pre-commit, prepare-commit-msg, commit-msg and pre-push."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gitlessons.changes import repo_facts
from gitlessons.changes.actions import commit_actions, file_actions
from gitlessons.gates.verdict import Verdict, explain, way_out
from gitlessons.hosts import skill
from gitlessons.hosts.presence import running_agent, running_session
from gitlessons.judge.judge import judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.actions import Action, Commit, Finish, Message, NewBranch, Push
from gitlessons.model.actor import Actor
from gitlessons.model.errors import in_words
from gitlessons.model.facts import NO_FACTS, Facts
from gitlessons.model.findings import Finding, Problem
from gitlessons.model.lesson import ACTIVE, FOLDER, Lesson
from gitlessons.model.names import id_in
from gitlessons.model.record import Record
from gitlessons.model.text import plain
from gitlessons.repo import history, index, walks
from gitlessons.repo.diffs import INDEX, tree_files
from gitlessons.repo.git import Git, open_clone
from gitlessons.repo.messages import as_stored
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import activity, personal, turns
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot

# Git does not switch branches in the middle of these. With no conflict, they hold no work of anyone's.
_WAYS_BACK = {
    "merge": "Before that, call the merge off: git merge --abort. Or, once it is allowed, finish it: git commit",
    "cherry-pick": "Before that, call it off: git cherry-pick --abort. Or, once it is allowed, finish it: git commit",
}


_OF_A_PICK = "Its change is staged, so this finishes it there: git switch -c <branch> && git commit"
# Calling it off would lose how its conflicts were resolved.
_OF_A_CONFLICT = (
    "To move the {} to a new branch and finish it there: "
    "git branch <branch> && git symbolic-ref HEAD refs/heads/<branch> && git commit"
)


class Update(Record):
    """One line of the pre-push hook's input. An id is all zeros where there is no such ref."""

    local_ref: str
    new: str
    remote_ref: str
    old: str


def main(hook: str, args: list[str]) -> int:
    if probe := os.environ.get(activity.PROBE):
        Path(probe).write_text(hook)
        return 1  # which also keeps the person's own hooks from running for a self-test
    try:
        if hook == "pre-push" and not Git(".").has_work_tree():
            return 0
        clone = personal.with_lessons(open_clone())
        return _run(clone, hook, args) if clone else 0
    except (
        ImportError
    ) as error:  # CI is the last gate, and a broken installation must lock nobody out
        _say(plain(f"git lessons cannot start, so the lessons were not checked: {error}"))
        _say("hint: install the program again, then run: git lessons install")
        return 0
    except Exception as error:
        _say(plain(f"git lessons could not check this: {in_words(error)}"))
        _say(
            "hint: find the cause with: git lessons doctor (a person can skip the hooks with --no-verify)"
        )
        return 3


def _run(clone: Clone, hook: str, args: list[str]) -> int:
    activity.note_run(clone, f"git-{hook}")
    if hook == "prepare-commit-msg" and not history.is_clean_pick(clone):
        return 0
    snapshots = Snapshots(patience=None)
    snapshot = snapshots.of(clone)
    problems: list[Problem] = []
    if hook == "pre-commit":
        verdict, problems = staged(clone, snapshot)
    elif hook == "commit-msg":
        verdict = _message(clone, snapshot.lessons, args[0])
    elif hook == "prepare-commit-msg":
        verdict = _commit(clone, snapshot.lessons, [Commit(clone.root, Git(clone.root).branch())])
    else:
        lines = os.fsdecode(sys.stdin.buffer.read()).split("\n")
        verdict = _push(clone, snapshot, [Update(*line.rsplit(" ", 3)) for line in lines if line])
    refused = bool(verdict.held or problems)
    verdict.record(refused)
    if hook == "pre-commit" and not refused:
        with suppress(OSError):  # a squash merge leaves no sign of itself once it is committed
            turns.note_merged(clone, running_session(), history.commits_being_merged(clone))
    for notice in snapshots.warnings + (
        snapshot.notices if hook in ("pre-commit", "pre-push") else []
    ):
        _say(plain(f"git lessons: {notice}"))
    if verdict.told:
        _say(f"git lessons: note\n{explain(verdict.told)}")
    if refused:
        _say(refusal("push" if hook == "pre-push" else "commit", verdict, problems))
    return int(refused)


def refusal(what: str, verdict: Verdict, problems: list[Problem]) -> str:
    lines = [f"git lessons: {what} refused", explain(verdict.held, way_out(running_agent()))]
    lines += [f"{plain(f'{p.path}: {p.message}')}\n  {plain(p.hint)}" for p in problems]
    return "\n".join(filter(None, lines))


def _say(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


def staged(
    clone: Clone, snapshot: Snapshot, branch: str | None = None, actor: Actor | None = None
) -> tuple[Verdict, list[Problem]]:
    git = Git(clone.root)
    head = git.commit("HEAD")
    parents = [head, *history.commits_being_merged(clone)] if head else []
    # Putting a file back as it was where the branch began undoes a violation, and must not count as another.
    start = (
        walks.merge_base(git, head, snapshot.default_ref) if head and snapshot.default_ref else None
    )
    actions = file_actions(clone, [*parents, start] if start else parents, INDEX, snapshot.lessons)
    facts = _observed(clone, snapshot)
    if facts.runs is not None:
        facts = facts._replace(uncommitted=repo_facts.changed_paths(git, parents, INDEX))
    # The commit comes first, since the facts have already weighed its changes against the runs.
    actions = [Commit(clone.root, git.branch() if branch is None else branch), *actions]
    findings = judge(snapshot.lessons, actions, clone.root, running_agent(), facts)
    if (operation := history.operation_under_way(clone)) in ("merge", "cherry-pick", "revert"):
        findings = _with_way_off_branch(findings, _OF_A_CONFLICT.format(operation))
    verdict = Verdict.of(clone, findings, "commit", head or "", actor)
    if not index.has_staged_changes(git, head, FOLDER, *skill.FOLDERS.values()):
        return verdict, []
    from gitlessons.verify.verify import (
        verify_staged,  # seals take YAML and pygit2, and few commits touch them
    )

    return verdict, verify_staged(clone, parents)


def _observed(clone: Clone, snapshot: Snapshot) -> Facts:
    """Only an agent whose hooks report its commands can be held to having run one."""
    session = running_session()
    if session and turns.has_begun(clone, session) and needing(snapshot.lessons, needs.RUNS):
        return repo_facts.facts_of(clone, snapshot.default_ref, in_call=True)
    return NO_FACTS


def _message(clone: Clone, lessons: list[Lesson], path: str) -> Verdict:
    git = Git(clone.root)
    actions: list[Action] = [Message(clone.root, as_stored(git, Path(path).read_bytes()))]
    if history.is_merging_other_work(
        clone
    ):  # with no conflict, git runs no pre-commit hook for that
        actions.append(Commit(clone.root, git.branch()))
    return _commit(clone, lessons, actions)


def _commit(clone: Clone, lessons: list[Lesson], actions: list[Action]) -> Verdict:
    findings = judge(lessons, actions, clone.root, running_agent())
    way_back = _WAYS_BACK.get(history.operation_under_way(clone), _OF_A_PICK)
    findings = [
        each._replace(repair=way_back) if _refuses_branch(each) else each for each in findings
    ]
    return Verdict.of(clone, findings, "commit", Git(clone.root).commit("HEAD") or "")


def _with_way_off_branch(findings: list[Finding], way: str) -> list[Finding]:
    return [each.with_repair(way) if _refuses_branch(each) else each for each in findings]


def _refuses_branch(finding: Finding) -> bool:
    return finding.holds and finding.match.subject.verb == "commit"


def _push(clone: Clone, snapshot: Snapshot, updates: list[Update]) -> Verdict:
    occasion = " ".join(f"{update.old}..{update.new}" for update in updates)
    return Verdict.of(clone, push_findings(clone, snapshot, updates), "push", occasion)


def push_findings(clone: Clone, snapshot: Snapshot, updates: list[Update]) -> list[Finding]:
    findings = [finding for update in updates for finding in _destination(clone, snapshot, update)]
    return findings + [
        finding for update in updates for finding in _content(clone, snapshot.lessons, update)
    ]


def _destination(clone: Clone, snapshot: Snapshot, update: Update) -> list[Finding]:
    git, branch = Git(clone.root), update.remote_ref.removeprefix("refs/heads/")
    was_there, stays = bool(update.old.strip("0")), bool(update.new.strip("0"))
    is_forced = was_there and stays and not git.is_ancestor(update.old, update.new)
    actions: list[Action] = [Push(clone.root, branch, is_forced, removes=not stays)]
    if not stays or branch == update.remote_ref:
        return judge(snapshot.lessons, actions, clone.root, running_agent())
    if not was_there and history.branch_of(snapshot.default_ref) != branch:
        actions.append(NewBranch(clone.root, branch))
    facts = _observed(clone, snapshot)
    if needing(snapshot.lessons, needs.BRANCH_CHANGES):
        start = repo_facts.branch_start(git, snapshot.default_ref, update.new)
        bases = [start] if start else []
        pushed = repo_facts.changed_paths(
            git, [*bases, *filter(None, [git.commit(update.old)])], update.new
        )
        facts = facts._replace(
            on_branch=repo_facts.changed_paths(git, bases, update.new), handed_over=pushed
        )
    return judge(
        snapshot.lessons,
        [*actions, Finish(clone.root, "branch")],
        clone.root,
        running_agent(),
        facts,
    )


def _content(clone: Clone, lessons: list[Lesson], update: Update) -> Iterator[Finding]:
    git, agent = Git(clone.root), running_agent()
    tip = git.commit(update.new)
    lessons = [lesson for lesson in lessons if needing([lesson], *needs.OF_FILES, needs.MESSAGES)]
    if not tip or not lessons:
        return
    # Commits made by a rebase or a cherry-pick have met no other hook.
    there = list(filter(None, [git.commit(update.old)]))
    new = [tip, *(f"^{commit}" for commit in there), "--not", "--remotes", "--not"]
    listed, starts = walks.with_boundary(git, new)
    for since, group in _by_approval(git, lessons, new, starts).items() if listed else []:
        bases = [*starts, *since, *there]
        made = commit_actions(clone, [*new, *(f"^{commit}" for commit in since)], group)
        yield from map(
            Finding.as_committed,
            judge(group, file_actions(clone, bases, tip, group) + made, clone.root, agent),
        )


def _by_approval(
    git: Git, lessons: list[Lesson], new: list[str], starts: list[str]
) -> dict[tuple[str, ...], list[Lesson]]:
    """A lesson that is first approved within the push does not judge the commits before its approval."""
    older = {id_in(path) for start in starts for path in tree_files(git, start, ACTIVE)}
    written = reversed(history.files_written(git, new, ACTIVE))
    approved_in = {
        id_in(entry.path): (entry.commit,) for entry in written if id_in(entry.path) not in older
    }
    groups: dict[tuple[str, ...], list[Lesson]] = {}
    for lesson in lessons:
        groups.setdefault(approved_in.get(lesson.id, ()), []).append(lesson)
    return groups
