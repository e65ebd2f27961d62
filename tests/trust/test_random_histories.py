"""Random team histories, merged with no review at all, against the two promises.

Git and ssh-keygen are real. The product is called as a library, which is several times faster than its commands.
"""

import os
import random
import shutil
from contextlib import contextmanager, suppress
from unittest import mock

import pytest
from gitlessons.decisions import approvers, sealing, steps
from gitlessons.decisions.commit import target_for
from gitlessons.decisions.signer import approver, is_approver
from gitlessons.decisions.sync import sync
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.lesson import LEVELS
from gitlessons.repo.git import open_clone
from gitlessons.verify.verify import verify
from ruamel.yaml.error import YAMLError

from tests.support import forge
from tests.support.team import Team, publish

pytestmark = pytest.mark.slow

# Each move, with the choices for its arguments. A merge of None leaves the work on the person's own branch for now.
PEOPLE, MERGES, SIDES = ["alice", "bob"], [None, "--no-ff", "--squash"], ["ours", "theirs"]
DECIDE = ("decide", PEOPLE, ["npm", "vendor"], [*LEVELS, "retired"], MERGES, SIDES)
TAMPER = ("tamper", PEOPLE, ["edit", "delete", "replay", "revert"], MERGES, SIDES)
MOVES = [*[DECIDE] * 6, *[TAMPER] * 3, ("catch_up", PEOPLE, [True, False], SIDES), ("force_push",), ("remove_bob",)]


@contextmanager
def acting(person):
    with mock.patch.dict(os.environ, person.env, clear=True):
        yield Workspace(open_clone(str(person.path)))


def take(workspace, step):
    sealing.take(workspace, [step], target_for(workspace, None), approver(workspace.git, workspace.ledger.policy))


def merge(person, what, how, side):
    person.git("merge", how, "--no-commit", "-X", side, what, code=None)
    person.git("checkout", f"--{side}", "--", ".lessons", code=None)
    person.commit(None, "--allow-empty")


class History:
    def __init__(self, owner):
        self.team = team = Team(owner)
        self.people = {"bob": team.approver("bob"), "alice": team.clone("alice")}
        self.people["alice"].git("config", "lessons.key", team.owner.key)
        self.host, self.observer = team.clone("host"), team.clone("observer")
        self.newcomer = team.clone("newcomer")  # who reads the history afresh each time
        self.start = self.host.head()
        self.ids = [team.ids["npm"], team.ids["vendor"]]
        self.parsed = {}
        self.signed = {}  # every version that anyone has really signed, by digest
        self.counted = {}  # those that reached main while their signer could decide
        self.bob_is_removed = self.was_rewritten = False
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

    def decide(self, name, lesson, outcome, how, side):
        person, lesson = self.people[name], self.team.ids[lesson]
        with acting(person) as workspace:
            if not is_approver(workspace.git, workspace.ledger.policy):
                return
            item = workspace.find(lesson)
            status, level = ("retired", "block") if outcome == "retired" else ("active", outcome)
            take(workspace, steps.Step("approve", item, item.state.content | {"level": level}, status))
        self.note(person, lesson)
        self.push(name, how, side)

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

    def catch_up(self, name, abandon, side):
        person = self.people[name]
        person.git("fetch", "-q")
        person.git("reset", "--hard", "origin/main") if abandon else merge(person, "origin/main", "--no-ff", side)

    def force_push(self):
        self.host.git("reset", "--hard", self.start)
        publish(self.host, "--force")
        self.was_rewritten = True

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

    def documents_on_main(self):
        rows = (row.partition(" ") for row in self.host.git("rev-list", "--objects", "origin/main").out.splitlines())
        blobs = [blob for blob, _, path in rows if path.endswith(".yaml")]
        for blob in set(blobs) - set(self.parsed):
            self.parsed[blob] = None
            with suppress(YAMLError):  # a textual merge can leave anything
                self.parsed[blob] = forge.load(self.host.git("cat-file", "blob", blob).out)
        return [self.parsed[blob] for blob in blobs]

    def enforced(self, observer):
        observer.git("fetch", "-q")
        observer.git("reset", "--hard", "origin/main")
        with acting(observer) as workspace:
            return {(lesson.id, lesson.level) for lesson in workspace.ledger.lessons() if lesson.id in self.ids}

    def nothing_weakens_without_an_approvers_decision(self):
        """What is in force follows from the signed decisions that reached main, and from nothing else."""
        on_main = self.documents_on_main()
        for digest, document in self.signed.items():
            may_decide = not (self.bob_is_removed and document["decisions"][-1]["by"] == "bob@example.com")
            if may_decide and document in on_main:
                self.counted[digest] = document
        superseded = {d["digest"] for document in self.counted.values() for d in document["decisions"][:-1]}
        state = [document for digest, document in self.counted.items() if digest not in superseded]
        expected = {(d["id"], d["level"]) for d in state if d["status"] == "active"}
        assert self.enforced(self.observer) == expected
        if not self.was_rewritten:
            shutil.rmtree(self.newcomer.path / ".git/lessons", ignore_errors=True)
            (self.newcomer.path / ".git/lessons").mkdir()
            assert self.enforced(self.newcomer) == expected

    def nobody_is_stuck(self):
        """From any state, an owner's usual commands lead to a pull request that verifies."""
        alice = self.people["alice"]
        self.catch_up("alice", False, "ours")
        with acting(alice) as workspace:
            sync(workspace)
        alice.commit(None, "--allow-empty")
        for lesson in self.ids:
            with acting(alice) as workspace:
                item = workspace.find(lesson)
                take(workspace, steps.Step("approve", item, item.state.content | {"level": "ask"}, "active"))
        with acting(alice) as workspace:
            assert verify(workspace.clone, "origin/main") == []
        self.push("alice", "--squash", "theirs")
        assert self.enforced(self.observer) >= {(lesson, "ask") for lesson in self.ids}


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 3))))
def test_nothing_weakens_and_nobody_is_stuck(taught, seed):
    history, chance = History(taught), random.Random(seed)
    history.nothing_weakens_without_an_approvers_decision()
    for _ in range(20):
        move, *choices = chance.choice(MOVES)
        arguments = list(map(chance.choice, choices))
        print(move, *arguments)
        getattr(history, move)(*arguments)
        history.nothing_weakens_without_an_approvers_decision()
    history.nobody_is_stuck()
