"""Random team histories, merged with no review at all, against the two promises.

Git and ssh-keygen are real. The product is called as a library, which is several times faster than its commands.
"""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from gitlessons.decisions import approvers, steps
from gitlessons.decisions.commit import target_for
from gitlessons.decisions.signer import approver, is_approver
from gitlessons.decisions.sync import sync
from gitlessons.decisions.workspace import Workspace
from gitlessons.gates.verify import verify
from gitlessons.model.lesson import LEVELS
from gitlessons.repo.git import open_clone
from tests.conftest import copy_of
from tests.support import forge
from tests.support.team import Team, publish

PEOPLE = st.sampled_from(["alice", "bob"])
LESSONS = st.sampled_from(["npm", "vendor"])
MERGES = st.sampled_from([None, "--no-ff", "--squash"])
SIDES = st.sampled_from(["ours", "theirs"])


@contextmanager
def acting(person):
    with mock.patch.dict(os.environ, person.env, clear=True):
        yield Workspace(open_clone(str(person.path)))


def take(workspace, step):
    steps.take(workspace, [step], target_for(workspace, None), approver(workspace.git, workspace.ledger.policy))


def merge(person, what, how, side):
    person.git("merge", how, "--no-commit", "-X", side, what, code=None)
    person.git("checkout", f"--{side}", "--", ".lessons", code=None)
    person.commit(None, "--allow-empty")


class Histories(RuleBasedStateMachine):
    template = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.team = team = Team(copy_of(self.template, Path(self.folder.name)))
        self.people = {"bob": team.approver("bob"), "alice": team.clone("alice")}
        self.people["alice"].git("config", "lessons.key", team.owner.key)
        self.host, self.observer = team.clone("host"), team.clone("observer")
        self.start = self.host.head()
        self.ids = [team.ids["npm"], team.ids["vendor"]]
        self.signed = {}  # every version that anyone has really signed, by digest
        self.counted = {}  # those that reached main while their signer could decide
        self.bob_is_removed = False
        for lesson in self.ids:
            self.note(self.people["alice"], lesson)

    def note(self, person, lesson):
        document = forge.load(person.file_of(lesson))
        self.signed[forge.digest(self.team.owner, "lesson", document)] = document

    def push(self, name, how, side):
        if how:
            self.host.git("fetch", "-q", self.people[name].path, "+HEAD:request")
            merge(self.host, "request", how, side)
            publish(self.host)

    @rule(name=PEOPLE, lesson=LESSONS, outcome=st.sampled_from([*LEVELS, "retired"]), how=MERGES, side=SIDES)
    def decide(self, name, lesson, outcome, how, side):
        person, lesson = self.people[name], self.team.ids[lesson]
        with acting(person) as workspace:
            if not is_approver(workspace.git, workspace.ledger.policy):
                return
            item = workspace.find(lesson)
            status, level = ("retired", "block") if outcome == "retired" else ("active", outcome)
            take(workspace, steps.Step("approve", item, item.standing.content | {"level": level}, status))
        self.note(person, lesson)
        self.push(name, how, side)

    @rule(name=PEOPLE, trick=st.sampled_from(["edit", "delete", "replay", "revert"]), how=MERGES, side=SIDES)
    def tamper(self, name, trick, how, side):
        person = self.people[name]
        if trick == "edit":
            for path in person.path.glob(".lessons/active/*"):
                path.write_text(path.read_text().replace("level: block", "level: remind  "))
        elif trick == "delete":
            person.git("rm", "-rq", "--ignore-unmatch", ".lessons")
        else:
            person.git("restore", "--source", self.start if trick == "replay" else "HEAD^", "--", ".", code=None)
        person.commit(None, "--allow-empty")
        self.push(name, how, side)

    @rule(name=PEOPLE, abandon=st.booleans(), side=SIDES)
    def catch_up(self, name, abandon, side):
        person = self.people[name]
        person.git("fetch", "-q")
        person.git("reset", "--hard", "origin/main") if abandon else merge(person, "origin/main", "--no-ff", side)

    @rule()
    def force_push(self):
        self.host.git("reset", "--hard", self.start)
        publish(self.host, "--force")

    @rule()
    def remove_bob(self):
        if self.bob_is_removed:
            return
        self.catch_up("alice", True, "ours")
        with acting(self.people["alice"]) as workspace:
            entry = approvers.removal(workspace, "bob@example.com", None)
            signer = approver(workspace.git, workspace.ledger.policy)
            approvers.append(workspace, entry, target_for(workspace, None), signer)
        self.push("alice", "--no-ff", "theirs")
        self.bob_is_removed = True

    def enforced(self):
        self.observer.git("fetch", "-q")
        self.observer.git("reset", "--hard", "origin/main")
        with acting(self.observer) as workspace:
            return {(lesson.id, lesson.level) for lesson in workspace.ledger.lessons() if lesson.id in self.ids}

    @invariant()
    def nothing_weakens_without_an_approvers_decision(self):
        """What is in force follows from the signed decisions that reached main, and from nothing else."""
        shown = self.host.git("log", "-m", "-p", "-U999", "--format=", "origin/main").out
        texts = "".join(line[1:].strip() for line in shown.splitlines() if line[:1] in "+ ")
        for digest, document in self.signed.items():
            may_decide = not (self.bob_is_removed and document["decisions"][-1]["by"] == "bob@example.com")
            start = f'id: "{document["id"]}"'
            files = [text for text in texts.split("format: 1") if text.startswith(start)]
            seal = document["seal"].replace("\n", "")
            if may_decide and any(seal in text and f"level: {document['level']}" in text for text in files):
                self.counted[digest] = document
        superseded = {d["digest"] for document in self.counted.values() for d in document["decisions"][:-1]}
        standing = [document for digest, document in self.counted.items() if digest not in superseded]
        assert self.enforced() == {(d["id"], d["level"]) for d in standing if d["status"] == "active"}

    def teardown(self):
        """Nobody is stuck: from any state, an owner's usual commands lead to a pull request that verifies."""
        alice = self.people["alice"]
        self.catch_up("alice", False, "ours")
        with acting(alice) as workspace:
            sync(workspace)
        alice.commit(None, "--allow-empty")
        for lesson in self.ids:
            with acting(alice) as workspace:
                item = workspace.find(lesson)
                take(workspace, steps.Step("approve", item, item.standing.content | {"level": "ask"}, "active"))
        with acting(alice) as workspace:
            assert verify(workspace.clone, "origin/main") == []
        self.push("alice", "--squash", "theirs")
        assert self.enforced() >= {(lesson, "ask") for lesson in self.ids}
        self.folder.cleanup()


def test_nothing_weakens_and_nobody_is_stuck(taught_template):
    Histories.template = taught_template
    runs = int(os.environ.get("HISTORIES", 4))
    chosen = settings(
        max_examples=runs, stateful_step_count=14, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(Histories, settings=chosen)
