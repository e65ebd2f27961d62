"""A replay that a person would wait for goes on in a process of its own."""

import json
import os

import pytest
from gitlessons.cli.program import run
from gitlessons.proving import later
from gitlessons.repo.git import open_clone
from gitlessons.state import store, workers


@pytest.mark.parametrize(
    ("command", "job", "is_complete"),
    [
        ("status", later.MERGED, lambda said: said["replay_complete"]),
        ("stats", later.RATES, lambda said: said[0]["history"]["is_complete"]),
    ],
)
def test_one_worker_finishes_what_the_command_left(repo, monkeypatch, capsys, command, job, is_complete):
    repo.commit({"third/a.js": "a"})
    repo.learn("never edit third/")
    repo.git("push", "--no-verify")
    started = []
    monkeypatch.chdir(repo.path)
    monkeypatch.setattr(os, "environ", repo.env)
    monkeypatch.setattr("sys.argv", ["git-lessons", command, "--json"])
    monkeypatch.setattr(workers, "start", lambda *args: started.append(args))

    def is_all_read():
        assert run() == 0
        return is_complete(json.loads(capsys.readouterr().out))

    with store.locked(open_clone(), later.lock_of(job)):
        assert not is_all_read() and not started
    monkeypatch.setattr(later, "_SECONDS", 0)
    assert not is_all_read()
    (worker,) = started
    repo.run(*workers.command(*worker))
    assert is_all_read() and len(started) == 1
