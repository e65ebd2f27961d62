"""Judging a range of commits, as CI does."""

from gitlessons.changes.actions import commit_actions, file_actions
from gitlessons.changes.excepted_commits import ExceptedCommits
from gitlessons.changes.project_files import InGit
from gitlessons.changes.repo_facts import changed_paths
from gitlessons.gates import exception_reports
from gitlessons.gates.exception_advice import with_advice
from gitlessons.gates.verdict import Verdict
from gitlessons.judge.judge import judge
from gitlessons.linting import consent
from gitlessons.linting.by_model import consent as model_consent
from gitlessons.linting.by_model.reading import Reader
from gitlessons.linting.linters import Linters, Source, Unchecked
from gitlessons.llm import models
from gitlessons.model.actions import Finish
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.model.exceptions import NEW_EXCEPTION
from gitlessons.model.facts import Facts, Work
from gitlessons.model.findings import Finding, Problem
from gitlessons.model.gates import CI
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import plain
from gitlessons.repo import history
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone
from gitlessons.trust.gather import gather
from gitlessons.trust.ledger import Ledger
from gitlessons.trust.versions import unsuperseded
from gitlessons.verify.lesson_diff import Note

UNCHECKED = "unchecked/"  # how the code of a problem starts that left a lesson unjudged
SEVERITIES = {"block": "error", "ask": "warning", "remind": "note"}


def check_range(
    clone: Clone, span: str, runs_linters: bool = False, seconds: int = 0, model: str = ""
) -> tuple[list[Problem], list[str]]:
    """The problems, and notices about what could not be seen.

    What is added and removed again in the range passes.
    """
    git = Git(clone.root)
    start, dots, end = span.replace("...", "..").partition("..")
    if not dots:
        raise LessonsError(
            f"{span} is not a range", "name both ends: git lessons check --range BASE..HEAD"
        )
    base, tip = (history.require_commit(git, name or "HEAD") for name in (start, end))
    # The range's own decisions count, so that one hotfix can retire a lesson that misfires.
    ledger = gather(clone, tip, base)
    lessons = ledger.lessons()
    starts = history.merge_bases(git, base, tip)
    actions = file_actions(clone, starts, tip, lessons)
    actions += [*commit_actions(clone, [tip, f"^{base}"], lessons), Finish(clone.root, "branch")]
    changed = changed_paths(git, starts, tip)
    # CI cannot tell who wrote a change, so a lesson for agents only annotates.
    facts = Facts((), changed, changed, files=InGit(git, tip))
    linters = Linters(clone, consent.in_ci(runs_linters, _merged(ledger)), seconds)
    facts = linters.add_reports(facts, lessons, actions, Source(tip, next(iter(starts), "")))
    facts, unread = _read_by_model(clone, Work(actions, clone.root, facts), ledger, model, starts)
    findings = judge(lessons, actions, clone.root, None, facts)
    commits = ExceptedCommits(clone, [tip, f"^{base}"], lessons, tip)
    verdict = Verdict.of(clone, commits.left(findings), CI)
    held = with_advice(verdict.held, facts.files, is_committed=True)
    reported = (finding.as_committed() for finding in (*held, *verdict.told))
    problems = [as_problem(finding, SEVERITIES[finding.level]) for finding in reported]
    new, unused = exception_reports.of_range(clone, starts, tip, lessons, commits)
    return [*new, *problems, *unused, *linter_problems(linters), *unread], ledger.notices


def _read_by_model(
    clone: Clone, work: Work, ledger: Ledger, model: str, bases: list[str]
) -> tuple[Facts, list[Problem]]:
    """What the model could not read is a warning, and never fails the job."""
    lessons, merged = ledger.lessons(), _merged(ledger)
    every = [*lessons, *(Lesson.of(content, "") for content in merged if "checks" in content)]
    reader = Reader(clone, model_consent.in_ci(model, merged), every, bases)
    facts = reader.add_reports(work, lessons, models.SECONDS)
    failures = [Problem("model", failure, severity="warning") for failure in reader.failures]
    return facts, [*map(_reminder, reader.reminders), *failures]


def _reminder(unchecked: Unchecked) -> Problem:
    return Problem(f"reminder/{unchecked.lesson.id}", unchecked.notice, severity="note")


def exception_notes(clone: Clone, base_name: str) -> list[Note]:
    """The exceptions that HEAD adds, for the summary of a pull request."""
    git = Git(clone.root)
    base, tip = (history.require_commit(git, name) for name in (base_name, "HEAD"))
    lessons = gather(clone, tip, base).lessons()
    commits = ExceptedCommits(clone, [tip, f"^{base}"], lessons, tip)
    starts = history.merge_bases(git, base, tip)
    new, _ = exception_reports.of_range(clone, starts, tip, lessons, commits)
    return list(map(_as_note, new))


def _as_note(problem: Problem) -> Note:
    details = [f"at {problem.path}:{problem.line}" if problem.path else problem.hint]
    lesson_id = problem.code.removeprefix(NEW_EXCEPTION)
    return Note("exceptions", problem.message, list(filter(None, details)), id=lesson_id)


def _merged(ledger: Ledger) -> list[Content]:
    """In force on the default branch. Anyone can found lessons on another, and sign them there."""
    published = ledger.published.values()
    return [each.content for each in unsuperseded(published, published) if each.status == "active"]


def linter_problems(linters: Linters) -> list[Problem]:
    problems = list(map(_reminder, linters.reminders))
    for each in linters.failures:
        problems.append(Problem(f"{UNCHECKED}{each.lesson.id}", each.notice, severity="warning"))
    return problems


def as_problem(finding: Finding, severity: str) -> Problem:
    lesson, match = finding.lesson, finding.match
    if match.is_notice:
        message = f"For the lesson {lesson.name}, this {match.what}"
        return Problem(f"unread/{lesson.id}", message, path=match.path, severity="warning")
    message = f'This {match.what}, against the project\'s lesson {lesson.name}: "{lesson.rule}"'
    hint = f"{finding.instead} Read the lesson with: git lessons show {lesson.name}".strip()
    hints = "\n".join(plain(each) for each in (hint, finding.exception) if each)
    return Problem(f"lesson/{lesson.id}", message, hints, match.path, match.line, severity)
