"""A decision that is killed at any step leaves the old state or the new."""

import itertools
import shutil

import pytest

from tests.support.sandbox import copy_of

pytestmark = pytest.mark.slow

# Stands in for git: it counts the calls that write, and kills its caller just after the chosen one.
KILLER = """#!/bin/sh
{git} "$@"
status=$?
case " $* " in
*" hash-object -w "* | *" commit-tree "* | *" update-ref "* | *" update-index "* | *" checkout-index "*)
  echo >> "$HOME/calls"
  [ "$(wc -l < "$HOME/calls")" -ne "$KILL_AT" ] || kill -9 $PPID
esac
exit $status
"""


def test_a_decision_killed_after_each_write_is_all_or_nothing(taught, tmp_path_factory):
    lesson = taught.ids["npm"]
    taught.lessons("edit", lesson, "--rule", "use pnpm, not yarn")
    taught.at(taught.home).write({"bin/git": KILLER.format(git=shutil.which("git"))})
    (taught.home / "bin/git").chmod(0o755)
    head, outcomes = taught.head(), []

    for step in itertools.count(1):
        repo = copy_of(taught, tmp_path_factory.mktemp("crash"))
        # Git puts its own folder first on the PATH of `git lessons`, unless it is told that this one is its folder.
        env = {"GIT_EXEC_PATH": str(repo.home / "bin"), "KILL_AT": str(step)}
        if repo.typed("approve", lesson, "--yes", env=env, code=None).code == 0:
            break
        repo.commit({"next": "1"})
        row, decided = repo.listed()[lesson], repo.head("HEAD^") != head
        outcomes.append(decided)
        assert (row["rule"], row["waiting"] is None) == (f"use pnpm, not {'yarn' if decided else 'npm'}", decided)
        assert repo.git("show", "--name-only", "--format=").out == "next\n"
        assert row["rule"] in repo.file_of(lesson).read_text()

    assert outcomes == sorted(outcomes) and set(outcomes) == {False, True}
