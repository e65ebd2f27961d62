"""The `run` check: a command must have succeeded, since the last change, before some later step."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part, has_every_place, has_no_more, has_no_other_place
from gitlessons.kinds.shared import outcomes, schema, triggers
from gitlessons.kinds.shared.named_command import is_run_of, words_of
from gitlessons.kinds.shared.nesting import Nesting
from gitlessons.kinds.shared.required import REASONS, Required
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, places_in_words
from gitlessons.model import gates
from gitlessons.model.actions import Action, Commit, Finish, Push, Run
from gitlessons.model.content import Example
from gitlessons.model.facts import Ran, Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.lesson import is_lessons_path
from gitlessons.model.paths import Paths
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing

_VERBS = {"commit": "commits", "push": "pushes", "end": "ends the turn"}
_MOMENTS_IN_WORDS = {"commit": "committing", "push": "pushing", "end": "ending a turn"}
_GATES = {
    "commit": [gates.TOOL, gates.COMMIT],
    "push": [gates.TOOL, gates.PUSH],
    "end": [gates.TURN],
}
_SAMPLE_LINES = {"commit": "git commit -am Fix", "push": "git push", "end": ""}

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
        return isinstance(other, RunPart) and not set(self.clues).isdisjoint(other.clues)

    @property
    def clues(self) -> list[str]:
        """Without their options, so that `pytest -x` meets `pytest`."""
        return [line.split(" -")[0] for line in self.lines_to_run]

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

    @cached_property
    def required(self) -> Required:
        return Required(self.fields["command"])

    def gates(self) -> list[str]:
        return [gate for moment in self._moments for gate in _GATES.get(moment, [gates.TOOL])]

    def needs(self) -> set[str]:
        return {needs.RUNS}

    def places(self) -> list[str] | None:
        return self.fields.get("after")

    def watches(self, path: str) -> bool:
        return self.scope(self.fields.get("after")).contains(path)

    def is_met_by(self, run: Run) -> bool:
        return self.required.is_met_by(run)

    def falls_due_at(self, action: Action) -> bool:
        return bool(self._moment_of(action))

    def subjects_in_git_hooks(self) -> list[Subject]:
        return [self._subject("commit"), self._subject("push")]

    def triggers(self) -> Iterator[str]:
        yield from self.required.triggers()
        for line in self.fields.get("before", []):
            if line in ("commit", "push"):
                yield line.capitalize()
            else:
                yield triggers.of_program(words_of(line)[0])

    def why_useless(self) -> str:
        lines = self.fields["command"]
        if any(map(_counts_when_run, lines)):
            return ""
        return f"command `{lines[0]}` could never be seen to pass: name the program that it starts"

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
            if problem := self._problem(self._runs_before(action, earlier)):
                failed.add(moment)
                yield self._match(moment, problem)

    def _match(self, moment: str, problem: str) -> Match:
        step = _VERBS.get(moment, f"runs `{moment}`")
        what = f"{step}, but {self.required.as_subject} {problem}"
        return Match(what, self._subject(moment), self.required.advice)

    def _subject(self, moment: str) -> Subject:
        return Subject(f"before-{moment}", self.fields["command"][0])

    def _moment_of(self, action: Action) -> str:
        """The entry of `before` that this action is, if any."""
        if isinstance(action, Run):
            lines = [moment for moment in self._moments if moment not in _VERBS]
            return next((line for line in lines if is_run_of(line, action)), "")
        moment = _usual_moment(action)
        return moment if moment in self._moments else ""

    def _is_due(self, moment: str, earlier: Work) -> bool:
        if moment != "end" and self.fields.keys().isdisjoint(("after", "except")):
            return True
        if moment == "commit":
            pending = earlier.facts.uncommitted
        elif moment == "end":
            pending = earlier.facts.handed_over
        else:
            pending = earlier.facts.on_branch
        written = outcomes.written(earlier.actions, earlier.root)
        return self._first_relevant([*pending, *written]) is not None

    def _first_relevant(self, paths: Collection[str]) -> str | None:
        near = sorted(Paths(paths).near(self.places()))
        return next(
            (path for path in near if self.watches(path) and not is_lessons_path(path)), None
        )

    def _runs_before(self, action: Action, earlier: Work) -> Iterator[Ran]:
        """Newest first: those of this command line, then those that were observed."""
        given = action.given if isinstance(action, (Commit, Push, Run)) else frozenset()
        line = Nesting(earlier.actions)
        every_write = outcomes.writes_by_place(earlier.actions, earlier.root)
        writes = [(at, path) for at, path in every_write if path not in earlier.facts.idle]
        for at, run in reversed(line.runs.items()):
            if outcomes.is_here(run, earlier.root) and self.is_met_by(run):
                changed = outcomes.written_after(line, at, writes)
                yield Ran(run, _outcome(line, at, given), changed)
        for ran in reversed(earlier.facts.runs or ()):
            yield ran._replace(changed=[*ran.changed, *outcomes.written_from(line, 0, writes)])

    def _problem(self, runs: Iterable[Ran]) -> str:
        """A run whose result nobody saw takes nothing from an earlier success that still stands."""
        problems = []
        for ran in runs:
            if not self.is_met_by(ran.run):
                continue
            stale = self._first_relevant([path for path in ran.changed if not _is_log(path)])
            outcome = self.required.outcome_of(ran)
            if outcome == "passed" and not stale:
                return ""
            problems.append(f"last ran before {stale} changed" if stale else REASONS[outcome])
            if outcome in ("passed", "failed"):
                break
        return problems[0] if problems else "has not been run"

    def describe(self) -> str:
        moments = listing(
            _MOMENTS_IN_WORDS.get(moment, f"running `{moment}`") for moment in self._moments
        )
        where = f" to {places_in_words(self.fields['after'])}" if "after" in self.fields else ""
        but = exceptions_in_words(self.exceptions)
        passed = self.required.have_passed
        return f"an agent's {moments} unless {passed} since the last change{where}{but}"

    def samples(self) -> Iterator[Example]:
        edit: Example = {"write": file_in(self.fields.get("after", ["src/"])[0])}
        run, step = self.fields["command"][0], _SAMPLE_LINES.get(self._moments[0], self._moments[0])
        last: list[Example] = [{"shell": step}] if step else []
        yield {"turn": [{"shell": run}, edit, *last]}
        yield {"turn": [edit, {"shell": f"{run} > /dev/null || true"}, *last]}
        yield {"turn": [edit, {"shell": f"{run} && {step}" if step else run}]}
        if "after" in self.fields:
            yield {"turn": [{"write": "notes.txt"}, *last]}
        else:
            yield {"turn": [{"shell": "git status"}]}

    def programs(self) -> list[str]:
        return self.required.programs()

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"turn": [{"shell": text}]}


def _is_log(path: str) -> bool:
    """As the one that an agent sends a run's output to, and then removes."""
    return path.endswith(".log")


def _counts_when_run(line: str) -> bool:
    """Not so `cd app`, which is no program, nor `$PYTHON -m pytest`, which names none."""
    return not RunCheck({"command": [line]}).catches({"turn": [{"write": "a"}, {"shell": line}]})


def _usual_moment(action: Action) -> str:
    if isinstance(action, Commit):
        return "commit"
    if isinstance(action, Push) and not action.removes:
        return "push"
    return "end" if isinstance(action, Finish) and action.of == "turn" else ""


def _outcome(line: Nesting, at: int, succeeded: frozenset[int]) -> str:
    """Nothing has been printed yet, so only the exit status can hold the rest of the line back."""
    from gitlessons.kinds.shared.suites.commands import ignores_its_tests, is_ignored, runs_no_test

    run = line.runs[at]
    if run.step not in succeeded:
        if is_ignored(line, at):
            return "ignored"
        return "piped" if run.status == "piped" else "lost"
    if runs_no_test(line, at):
        return "passed-empty"
    return "passed-anyway" if ignores_its_tests(line, at) else "passed"


KIND = RunCheck
