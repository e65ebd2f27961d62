"""A person, two sessions and git at work in one tree, in a seeded random order.

Nobody is sent back for another's change, a change that plainly is one's own is not missed, and following the advice
loses no byte. `TURNS=50` tries more orders than CI does.
"""

import os
import random
import re
from itertools import count

import pytest

from tests.support.sandbox import AGENT

PROTECTED = ["vendor/lib.js", "vendor/new.js", "vendor/deep/a.js"]
FILES = [*PROTECTED, "src/app.js", "src/b.js", "notes.txt"]
STEPS = 45


class Story:
    def __init__(self, repo, seed):
        self.repo, self.random, self.numbers = repo, random.Random(seed), count()
        self.author = {}  # by file, who changed it last
        self.before = {}  # by file, what it held before that author's changes began
        self.is_plain = {}  # by file, whether nothing has since hidden whose change it was
        self.busy = {}  # by session, the files that it has changed in its turn
        self.log = []
        repo.git("clone", "-q", repo.remote, "../colleague")
        self.colleague = repo.at(repo.path.parent / "colleague")

    def read(self, name):
        path = self.repo.path / name
        return path.read_text() if path.exists() else None

    def line(self, who):
        """No two are alike, or one would pass for an edit of the other."""
        noise = "".join(self.random.choices("abcdefghijklmnopqrstuvwxyz", k=60))
        return f"{self.random.choice(['console.log', 'call'])}('{who}', {next(self.numbers)}, '{noise}')\n"

    def change(self, who, name, how):
        old = self.read(name)
        if how == "delete" and old is None:
            return
        if self.author.get(name) != who or name not in self.busy.get(who, ()):
            self.before[name] = old
        self.author[name], self.is_plain[name] = who, how != "delete"
        self.busy.get(who, set()).add(name)
        self.log.append(f"{who}: {how} {name}")
        if how == "delete":
            (self.repo.path / name).unlink()
        else:
            self.repo.write({name: ((old or "") if how == "append" else "") + self.line(who)})

    def any_change(self, who):
        self.change(who, self.random.choice(FILES), self.random.choice(["append", "append", "replace", "delete"]))

    def begin(self, session):
        if session not in self.busy:
            self.repo.hook("UserPromptSubmit-typed", session_id=session, prompt_id=str(next(self.numbers)))
            self.busy[session] = set()

    def person_saves(self, _):
        self.any_change("person")

    def reads(self, session):
        with self.repo.running("grep -r x . | head", session_id=session):
            self.any_change("person")

    def runs_script(self, session):
        with self.repo.running(session_id=session):
            for _ in range(self.random.randint(0, 2)):
                self.any_change(session)
            if self.random.random() < 0.3:
                self.edits("b" if session == "a" else "a")

    def edits(self, session):
        """By a command that names the file, and whose text the hook cannot see."""
        self.begin(session)
        name = self.random.choice(FILES[len(PROTECTED) :])
        with self.repo.running(f"cat /tmp/x >> {name}", session_id=session):
            self.change(session, name, "append")

    def uses_git(self, session):
        command = self.random.choice(["commit", "stash", "pop", "pull"])
        by = self.random.choice(["person", session]) if command != "commit" else "person"
        self.log.append(f"{by}: git {command}")
        held = {name: self.read(name) for name in FILES}
        if by == "person":
            self.git(command)
        else:
            with self.repo.running(f"git {command.replace('pop', 'stash pop')}", session_id=session):
                self.git(command)
        self.is_plain = {}
        self.author |= {name: "git" for name in FILES if self.read(name) != held[name]}

    def git(self, command):
        if command == "commit":
            self.repo.commit(None, "--no-verify", "--allow-empty")
        elif command == "stash":
            self.repo.git("stash", "--include-untracked")
        elif command == "pop" and not self.repo.status():
            if self.repo.git("stash", "pop", code=None).code:
                self.repo.git("reset", "--hard")
        elif command == "pull":
            self.colleague.commit({f"vendor/theirs{next(self.numbers)}.js": "console.log(0)\n"})
            self.colleague.git("push", "-q")
            self.repo.git("pull", "-q", "--no-rebase", "--no-edit", "--no-verify", code=None)

    def ends_turn(self, session):
        reason = self.repo.hook("Stop-plain", session_id=session).reason or ""
        self.log.append(f"{session}: ends its turn\n{reason}")
        blamed = set(re.findall(r"This (?:changes|deletes) (\S+)", reason))
        assert blamed <= self.busy[session]
        assert all(self.author[name] in (session, "git") for name in blamed)
        for name, number in re.findall(r"This adds \S+ to (\S+):(\d+)", reason):
            assert f"'{session}'" in self.read(name).split("\n")[int(number) - 1]
        own = {name for name in self.busy[session] if self.author[name] == session and self.is_plain.get(name)}
        assert own & set(PROTECTED) <= blamed
        if blamed:
            self.follow_advice(session, re.search(r"as it was with: (.*)", reason)[1], blamed & own)
        del self.busy[session]

    def follow_advice(self, session, command, plainly_own):
        if self.random.random() < 0.3:
            self.any_change("person")
        held = {name: self.read(name) for name in FILES}
        with self.repo.running(command, session_id=session):
            self.repo.run("sh", "-c", command, env=AGENT, code=None)
        kept = [path.read_text() for path in self.repo.path.glob(".git/lessons/set-aside/**/*.js")]
        for name in FILES:
            if self.read(name) != held[name]:
                assert self.author[name] in (session, "git") and held[name] in (None, *kept)
            if name in plainly_own and self.author[name] == session:
                assert self.read(name) == self.before[name]
        self.author |= {name: "undo" for name in FILES if self.read(name) != held[name]}
        again = self.repo.hook("Stop-after-block", session_id=session).reason or ""
        assert "never-edit-files" not in again

    def step(self):
        session = self.random.choice("ab")
        self.begin(session)
        steps = [self.person_saves, self.reads, self.runs_script, self.edits, self.uses_git, self.ends_turn]
        self.random.choices(steps, weights=[3, 1, 4, 1, 2, 2])[0](session)


@pytest.mark.parametrize("seed", range(int(os.environ.get("TURNS", 4))))
def test_nobody_answers_for_anothers_change_and_no_advice_loses_a_byte(taught, seed):
    story = Story(taught, seed)
    try:
        for _ in range(STEPS):
            story.step()
        for session in list(story.busy):
            story.ends_turn(session)
    finally:
        print("\n".join(story.log))
