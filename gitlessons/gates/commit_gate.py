"""Judging a commit that is about to be made."""

import os
import shlex

from gitlessons.changes import repo_facts
from gitlessons.changes.actions import file_actions, is_staged_decision
from gitlessons.changes.project_files import InGit
from gitlessons.gates.verdict import Verdict
from gitlessons.hosts import skill
from gitlessons.hosts.presence import running_actor, running_agent, running_session
from gitlessons.judge.judge import judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.linting.linters import Linters, Source
from gitlessons.model.actions import (
    MERGE,
    PLAIN_COMMIT,
    Action,
    Commit,
    Message,
    may_have_exception,
)
from gitlessons.model.actor import Actor
from gitlessons.model.exceptions import Written, for_author, trailers_in
from gitlessons.model.facts import NO_FACTS, Facts
from gitlessons.model.findings import Finding, Problem
from gitlessons.model.gates import COMMIT
from gitlessons.model.lesson import FOLDER, Lesson
from gitlessons.repo import authorship, history, index, walks
from gitlessons.repo.diffs import INDEX
from gitlessons.repo.git import Git
from gitlessons.repo.messages import as_stored, is_edited, is_of_a_merge
from gitlessons.state import exceptions, turns
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot

# Git does not switch branches in the middle of these.
# With no conflict, they hold no work of anyone's.
_WAYS_BACK = {
    "merge": (
        "Before that, call the merge off: git merge --abort. "
        "Or, once it is allowed, finish it: git commit"
    ),
    "cherry-pick": (
        "Before that, call it off: git cherry-pick --abort. "
        "Or, once it is allowed, finish it: git commit"
    ),
}
_OF_A_PICK = "Its change is staged, so this finishes it there: git switch -c <branch> && git commit"
# Calling it off would lose how its conflicts were resolved.
_OF_A_CONFLICT = (
    "To move the {} to a new branch and finish it there: "
    "git branch <branch> && git symbolic-ref HEAD refs/heads/<branch> && git commit"
)


def staged(
    clone: Clone, snapshot: Snapshot, linters: Linters | None = None
) -> tuple[Verdict, list[Problem]]:
    """For the pre-commit hook. It runs before there is a message, which may bring a trailer."""
    verdict, problems = next_commit(clone, snapshot, linters=linters)
    if problems or not verdict.held or not _can_wait_for_message(clone, verdict.held):
        return verdict, problems
    try:
        exceptions.defer(clone)
    except OSError:
        return verdict, problems
    # Whoever is about to write a message should know.
    told = [*verdict.told, *verdict.held] if is_edited() else verdict.told
    return verdict._replace(held=[], excused=[], told=told), []


def _can_wait_for_message(clone: Clone, held: list[Finding]) -> bool:
    """Not when the hook is run by hand, or no commit-msg hook of ours follows it."""
    from gitlessons.judge.excusing import may_take_trailer
    from gitlessons.repo.hook_slots import switched_off

    is_committing = "GIT_INDEX_FILE" in os.environ and "GIT_AUTHOR_DATE" in os.environ
    if not (is_committing and all(map(may_take_trailer, held))):
        return False
    return "commit-msg" not in switched_off(clone)


def next_commit(
    clone: Clone,
    snapshot: Snapshot,
    branch: str | None = None,
    actor: Actor | None = None,
    linters: Linters | None = None,
    text: str = "",
) -> tuple[Verdict, list[Problem]]:
    """Without `linters`, as before a tool call, none is run. `text` is its message, if known."""
    git, actor = Git(clone.root), actor or running_actor()
    head = git.commit("HEAD")
    parents = [head, *history.commits_being_merged(clone)] if head else []
    findings, problems = _of_changes(clone, snapshot, parents, branch, actor, linters)
    if written := _for_whole_commit(git, snapshot.lessons, text):
        from gitlessons.gates.commit_exceptions import with_trailers

        findings, _ = with_trailers(clone, snapshot.lessons, findings, written, actor.agent)
    verdict = _with_advice(Verdict.of(clone, findings, COMMIT, head or "", actor))
    if not index.has_staged_changes(git, head, FOLDER, *skill.FOLDERS.values()):
        return verdict, problems
    # Seals take YAML and pygit2, and few commits touch them.
    from gitlessons.verify.verify import verify_staged

    return verdict, [*problems, *verify_staged(clone, parents)]


def _of_changes(
    clone: Clone,
    snapshot: Snapshot,
    parents: list[str],
    branch: str | None,
    actor: Actor,
    linters: Linters | None,
) -> tuple[list[Finding], list[Problem]]:
    git, lessons, head = Git(clone.root), snapshot.lessons, next(iter(parents), "")
    bases = [*parents, *_branch_start(git, head, snapshot.default_ref)]
    actions = file_actions(clone, bases, INDEX, lessons)
    facts = observed_runs(clone, snapshot)._replace(files=InGit(git, INDEX))
    if facts.runs is not None:
        facts = facts._replace(uncommitted=repo_facts.changed_paths(git, parents, INDEX))
    if linters:
        facts = linters.add_reports(facts, lessons, actions, Source(INDEX, head))
    # The commit comes first, since the facts have already weighed its changes against the runs.
    actions = [Commit(clone.root, git.branch() if branch is None else branch), *actions]
    findings = judge(lessons, actions, clone.root, running_agent(), facts)
    if (operation := history.operation_under_way(clone)) in ("merge", "cherry-pick", "revert"):
        way = _OF_A_CONFLICT.format(operation)
        findings = [_with_way_off_branch(finding, way) for finding in findings]
    if not any(map(may_have_exception, actions)):
        return findings, []
    from gitlessons.changes.excepted_commits import left_by_markers
    from gitlessons.gates import commit_exceptions

    findings = left_by_markers(findings, lessons, facts.files)
    if actor.agent:
        findings += commit_exceptions.agents_markers(clone, lessons, actions, actor.session)
    return findings, commit_exceptions.marker_problems(clone, lessons, actions, facts.files)


def _for_whole_commit(git: Git, lessons: list[Lesson], text: str) -> list[Written]:
    written = trailers_in(text)
    if any(lesson.except_authors for lesson in lessons):
        written += for_author(*authorship.next_author(git), lessons)
    return written


def _with_advice(verdict: Verdict) -> Verdict:
    """An agent is not shown how to write what it may not write."""
    if not verdict.held or verdict.actor.agent:
        return verdict
    from gitlessons.gates.exception_advice import with_advice

    return verdict._replace(held=with_advice(verdict.held, InGit(Git(verdict.clone.root), INDEX)))


def _branch_start(git: Git, head: str | None, default_ref: str) -> list[str]:
    """Putting a file back as it was there undoes a violation, and must not count as another."""
    start = walks.merge_base(git, head, default_ref) if head and default_ref else None
    return [start] if start else []


def observed_runs(clone: Clone, snapshot: Snapshot) -> Facts:
    """Only an agent whose hooks report its commands can be held to having run one."""
    session = running_session()
    if session and turns.has_begun(clone, session) and needing(snapshot.lessons, needs.RUNS):
        return repo_facts.facts_of(clone, snapshot.default_ref, in_call=True)
    return NO_FACTS


def message(
    clone: Clone, snapshot: Snapshot, path: str, linters: Linters
) -> tuple[Verdict, list[Problem]]:
    git, lessons, actor = Git(clone.root), snapshot.lessons, running_actor()
    with open(path, "rb") as file:
        text, head = as_stored(git, file.read()), git.commit("HEAD")
    about_messages = needing(lessons, needs.MESSAGES)
    is_merge = about_messages and is_of_a_merge(git, clone.git_dir, text)
    actions: list[Action] = [Message(clone.root, text, sort=MERGE if is_merge else PLAIN_COMMIT)]
    if about_messages and is_staged_decision(git, text):
        actions = []
    # With no conflict, git runs no pre-commit hook for a merge.
    if history.is_merging_other_work(clone):
        actions.append(Commit(clone.root, git.branch()))
    findings = _judged(clone, lessons, actions)
    written, problems = _for_whole_commit(git, lessons, text), list[Problem]()
    of_changes: list[Finding] = []
    if exceptions.take_deferral(clone) or written:
        parents = [head, *history.commits_being_merged(clone)] if head else []
        staged_now, _ = _of_changes(clone, snapshot, parents, None, actor, linters)
        of_changes = [finding for finding in staged_now if finding.match.subject.is_change]
    findings += of_changes
    if written:
        from gitlessons.gates.commit_exceptions import with_trailers

        findings, problems = with_trailers(clone, lessons, findings, written, actor.agent)
    verdict = _with_advice(Verdict.of(clone, findings, COMMIT, head or "", actor))
    # The pre-commit hook has told of these.
    known = set(map(id, of_changes))
    told = [finding for finding in verdict.told if id(finding) not in known]
    return verdict._replace(held=_with_message_kept(verdict.held, path), told=told), problems


def _with_message_kept(held: list[Finding], path: str) -> list[Finding]:
    """The next `git commit` would write over what the person has just typed."""
    if not (held and is_edited()) or held[-1].repair:
        return held
    again = f"To try again with your message: git commit -e -F {shlex.quote(os.path.abspath(path))}"
    return [*held[:-1], held[-1]._replace(repair=again)]


def clean_pick(clone: Clone, lessons: list[Lesson]) -> Verdict:
    """Of a cherry-pick or a revert that is about to commit by itself."""
    git = Git(clone.root)
    findings = _judged(clone, lessons, [Commit(clone.root, git.branch())])
    return Verdict.of(clone, findings, COMMIT, git.commit("HEAD") or "")


def _judged(clone: Clone, lessons: list[Lesson], actions: list[Action]) -> list[Finding]:
    findings = judge(lessons, actions, clone.root, running_agent())
    way_back = _WAYS_BACK.get(history.operation_under_way(clone), _OF_A_PICK)
    for at, finding in enumerate(findings):
        if _refuses_branch(finding):
            findings[at] = finding._replace(repair=way_back)
    return findings


def _with_way_off_branch(finding: Finding, way: str) -> Finding:
    return finding.with_repair(way) if _refuses_branch(finding) else finding


def _refuses_branch(finding: Finding) -> bool:
    return finding.holds and finding.match.subject.verb == "commit"
