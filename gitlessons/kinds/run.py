"""The `run` check: a command must have succeeded, since the last change, before some later step."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part, has_every_place, has_no_more, has_no_other_place
from gitlessons.kinds.shared import schema, triggers
from gitlessons.kinds.shared.invocation import given_to, is_dry_run, is_invocation, unwrapped
from gitlessons.kinds.shared.outcomes import is_here, written
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, in_code, places_in_words
from gitlessons.model import gates
from gitlessons.model.actions import Action, Commit, Finish, Push, Run
from gitlessons.model.content import Example
from gitlessons.model.facts import Ran, Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.lesson import is_lessons_path
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing
from gitlessons.shell.options import program_name, read_arguments

_VERBS = {"commit": "commits", "push": "pushes", "end": "ends the turn"}
_REASONS = {
    "failed": "failed",
    "shared": "was part of a command that failed",
    "piped": (
        "was piped, which hid its exit status (put `set -o pipefail;` first, or leave the pipe out)"
    ),
    "lost": (
        "had its exit status dropped by what followed it (join commands with &&, not with ; or ||)"
    ),
    "background": "ran in the background, where its result is not seen",
}


_MOMENTS_IN_WORDS = {"commit": "committing", "push": "pushing", "end": "ending a turn"}
_GATES = {
    "commit": [gates.TOOL, gates.COMMIT],
    "push": [gates.TOOL, gates.PUSH],
    "end": [gates.TURN],
}
_SAMPLE_LINES = {"commit": "git commit -am Fix", "push": "git push", "end": ""}
_MOST_NAMED = 3  # a longer list of commands is of all the ways to run tests

Fields = TypedDict(
    "Fields",
    {"command": list[str], "before": list[str], "after": list[str], "except": list[str]},
    total=False,
)


class RunPart(Part):
    fields: Fields
    split_by = ("before",)
    defaults = {"before": ["end"]}
    limits = {"command": has_no_more, "after": has_every_place, "except": has_no_other_place}
    is_ban = False

    def holds_value(self, narrow: Part) -> bool:
        return super().holds_value(narrow) and has_no_more(self.lines_to_run, narrow.lines_to_run)

    def overlaps(self, other: Part) -> bool:
        """Without their options, so that `pytest -x` meets `pytest`."""
        mine = {line.split(" -")[0] for line in self.lines_to_run}
        return any(line.split(" -")[0] in mine for line in other.lines_to_run)

    @property
    def lines_to_run(self) -> list[str]:
        return self.fields["command"]


class RunCheck(Check):
    fields: Fields
    summary = "A step that an agent takes before a command has passed"
    replayed_on = ("command", "turn")
    scope_fields = ("after",)
    part_class = RunPart

    @staticmethod
    def schema() -> schema.Schema:
        properties = {
            "command": schema.field(
                "commands", "Any one must have succeeded since the last change."
            ),
            "before": schema.field(
                "commands", "commit, push, end (of the turn; the default), or a command."
            ),
            "after": schema.field("paths", "Only changes to these files count."),
            "except": schema.field("paths"),
        }
        return schema.fields(properties, one_of=["command"])

    @staticmethod
    def forms() -> list[Fields]:
        return [
            {"command": ["make check"], "before": [moment], "after": ["lib/"]} for moment in _VERBS
        ]

    @property
    def _moments(self) -> list[str]:
        return self.fields.get("before", ["end"])

    def gates(self) -> list[str]:
        return [gate for moment in self._moments for gate in _GATES.get(moment, [gates.TOOL])]

    def needs(self) -> set[str]:
        return {needs.RUNS}

    def watches(self, path: str) -> bool:
        return self.scope(self.fields.get("after")).contains(path)

    def is_met_by(self, run: Run) -> bool:
        return any(_is_run_of(line, run) for line in self.fields["command"])

    def falls_due_at(self, action: Action) -> bool:
        return bool(self._moment_of(action))

    def subjects_in_git_hooks(self) -> list[Subject]:
        return [self._subject("commit"), self._subject("push")]

    def triggers(self) -> Iterator[str]:
        for line in (*self.fields["command"], *self.fields.get("before", [])):
            if line in ("commit", "push"):
                yield line.capitalize()
            else:
                yield triggers.of_program(_words_of(line)[0])

    def matches(self, work: Work) -> Iterator[Match]:
        if work.facts.runs is None:
            return
        failed = set()
        for at, action in enumerate(work.actions):
            moment = self._moment_of(action)
            if not moment or moment in failed:
                continue
            earlier = work._replace(actions=work.actions[:at])
            if not self._is_due(moment, earlier):
                continue
            if problem := self._problem(_runs_before(action, earlier)):
                failed.add(moment)
                yield self._match(moment, problem)

    def _match(self, moment: str, problem: str) -> Match:
        step, wanted = _VERBS.get(moment, f"runs `{moment}`"), self._wanted()
        instead = f"Run {wanted} after your last change, and see it pass."
        return Match(f"{step}, but {wanted} {problem}", self._subject(moment), instead)

    def _subject(self, moment: str) -> Subject:
        return Subject(f"before-{moment}", self.fields["command"][0])

    def _wanted(self) -> str:
        lines = in_code(self.fields["command"])
        if len(lines) > _MOST_NAMED:
            return f"{lines[0]}, {lines[1]} or the like"
        return listing(lines)

    def _moment_of(self, action: Action) -> str:
        """The entry of `before` that this action is, if any."""
        if isinstance(action, Run):
            lines = [moment for moment in self._moments if moment not in _VERBS]
            return next((line for line in lines if _is_run_of(line, action)), "")
        moment = _usual_moment(action)
        return moment if moment in self._moments else ""

    def _is_due(self, moment: str, earlier: Work) -> bool:
        if moment != "end" and "after" not in self.fields:
            return True
        if moment == "commit":
            pending = earlier.facts.uncommitted
        elif moment == "end":
            pending = earlier.facts.handed_over
        else:
            pending = earlier.facts.on_branch
        return bool(self._relevant([*pending, *written(earlier.actions, earlier.root)]))

    def _relevant(self, paths: Collection[str]) -> list[str]:
        return sorted(path for path in paths if self.watches(path) and not is_lessons_path(path))

    def _problem(self, runs: Iterable[Ran]) -> str:
        """A run whose result nobody saw takes nothing from an earlier success that still stands."""
        problems = []
        for ran in runs:
            if not self.is_met_by(ran.run):
                continue
            stale = self._relevant(ran.changed)
            if ran.outcome == "passed" and not stale:
                return ""
            problems.append(
                f"last ran before {stale[0]} changed" if stale else _REASONS[ran.outcome]
            )
            if ran.outcome in ("passed", "failed"):
                break
        return problems[0] if problems else "has not been run"

    def describe(self) -> str:
        moments = listing(
            _MOMENTS_IN_WORDS.get(moment, f"running `{moment}`") for moment in self._moments
        )
        commands = listing(in_code(self.fields["command"]))
        where = f" to {places_in_words(self.fields['after'])}" if "after" in self.fields else ""
        but = exceptions_in_words(self.exceptions)
        return (
            f"an agent's {moments} unless {commands} has passed since the last change{where}{but}"
        )

    def samples(self) -> Iterator[Example]:
        edit: Example = {"write": file_in(self.fields.get("after", ["src/"])[0])}
        run, step = self.fields["command"][0], _SAMPLE_LINES.get(self._moments[0], self._moments[0])
        last: list[Example] = [{"shell": step}] if step else []
        yield {"turn": [{"shell": run}, edit, *last]}
        yield {"turn": [edit, {"shell": f"{run} | tail"}, *last]}
        yield {"turn": [edit, {"shell": f"{run} && {step}" if step else run}]}
        if "after" in self.fields:
            yield {"turn": [{"write": "notes.txt"}, *last]}
        else:
            yield {"turn": [{"shell": "git status"}]}

    def programs(self) -> list[str]:
        lines = self.fields["command"]
        if len(lines) > _MOST_NAMED:
            return []
        return [os.path.basename(_words_of(line)[0]) for line in lines]

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"turn": [{"shell": text}]}


def _usual_moment(action: Action) -> str:
    if isinstance(action, Commit):
        return "commit"
    if isinstance(action, Push) and not action.removes:
        return "push"
    return "end" if isinstance(action, Finish) and action.of == "turn" else ""


def _words_of(line: str) -> list[str]:
    import shlex  # most calls meet no such check

    return unwrapped(shlex.split(line))


def _is_run_of(line: str, run: Run) -> bool:
    argv = _words_of(line)
    program = program_name(argv[0])
    if program != run.program or is_dry_run(program, given_to(program, run)):
        return False
    arguments = read_arguments(program, argv[1:])
    # Most tools work on the current folder unless told otherwise.
    operands = [word for word in arguments.operands if word != "."]
    return is_invocation(run, program, operands, arguments.flags())


def _runs_before(action: Action, earlier: Work) -> Iterator[Ran]:
    """Newest first: those of this command line, then those that were observed."""
    given = action.given if isinstance(action, (Commit, Push, Run)) else frozenset()
    changed: list[str] = []
    for each in reversed(earlier.actions):
        changed += [
            path for path in written([each], earlier.root) if path not in earlier.facts.idle
        ]
        if isinstance(each, Run) and is_here(each, earlier.root):
            yield Ran(each, _outcome(each, given), changed)
    for ran in reversed(earlier.facts.runs or ()):
        yield ran._replace(changed=[*ran.changed, *changed])


def _outcome(run: Run, succeeded: frozenset[int]) -> str:
    if run.step in succeeded:
        return "passed"
    return "piped" if run.status == "piped" else "lost"


KIND = RunCheck
