"""Approving a lesson that meets others."""

import pexpect
import pytest

pytestmark = pytest.mark.slow

MODEL = """
import json, sys
asked = json.loads(sys.stdin.read().splitlines()[-1])
print(json.dumps(dict.fromkeys(asked["active"], "KIND")))
"""


def set_model(repo, kind):
    """It gives every pair the same verdict."""
    repo.write({repo.home / "model.py": MODEL.replace("KIND", kind)})
    repo.git("config", "lessons.model", "python ~/model.py")


def statuses(repo):
    return {id_: row["status"] for id_, row in repo.listed().items()}


def test_a_conflict_is_approved_by_replacing_and_rolling_back_proposes_the_old_lesson_again(repo):
    old, new = repo.learn("use pnpm, not npm"), repo.propose("use npm, not pnpm")
    assert "conflicts with use-pnpm" in repo.lessons("edit", new, "--why", "It is simpler").out
    assert "--keep use-pnpm-not-npm" in repo.typed("approve", new, "--yes", "--keep-all", answers="n", code=1).out
    assert statuses(repo) == {old: "active", new: "proposed"}

    before = repo.head()
    repo.typed("approve", new, "--yes")
    assert statuses(repo) == {old: "replaced", new: "active"} and repo.head("HEAD~") == before
    assert (repo.shell("npm ci").decision, repo.shell("pnpm i").decision) == (None, "deny")
    assert f"replaced by lesson {new}" in repo.lessons("diff", before).out
    repo.lessons("verify", "--base", before)

    repo.typed("rollback", new, "--yes")
    assert statuses(repo) == {old: "proposed", new: "retired"}
    third = repo.learn("use yarn, not pnpm")
    assert "conflicts with use-yarn" in repo.typed("approve", old, "--yes").out
    assert statuses(repo) == {old: "active", new: "retired", third: "replaced"}
    repo.lessons("verify")


def test_an_update_continues_the_old_lesson_as_its_next_version(repo):
    old = repo.learn("commit subjects must be at most 50 characters")
    new = repo.propose("commit subjects must be at most 72 characters", "--binds", "agents")
    assert "becomes its next version" in repo.typed("approve", new, "--yes").out
    (row,) = repo.listed().values()
    assert (row["id"], row["checks"], row["binds"]) == (old, [{"message": {"max_subject": 72}}], ["everyone"])
    assert "version 2" in repo.lessons("log", old).out
    repo.lessons("verify")
    repo.typed("rollback", old, "--yes")
    assert "at most 50" in repo.listed()[old]["rule"]


def test_a_person_overrules_the_model_by_naming_the_lesson_and_the_decision_records_it(repo):
    old, new = repo.learn("Keep functions small"), repo.propose("Prefer early returns")
    set_model(repo, "conflicts")
    repo.typed("approve", new, "--yes", answers="n", code=1)
    assert "[y/N]" not in repo.typed("approve", new, "--yes", "--keep", "keep-functions").out
    assert statuses(repo) == {old: "active", new: "active"}
    assert f'overruled: ["{old}"]' in repo.file_of(new).read_text()
    assert f"kept beside lesson {old}" in repo.lessons("diff", "HEAD~").out
    assert repo.listed()[new]["verification"] == "observed"


@pytest.mark.parametrize(
    ("options", "answers", "status"),
    [
        ([], "y", "active"),
        ([], "ny", "replaced"),
        (["--keep-all"], "n", "active"),
        (["--replace", "keep-f"], "n", "replaced"),
    ],
)
def test_where_it_is_unclear_the_person_keeps_both_or_replaces(repo, options, answers, status):
    old, new = repo.learn("Keep functions small"), repo.propose("Prefer early returns")
    set_model(repo, "unclear")
    repo.typed("approve", new, "--yes", answers="nn", code=1)
    repo.typed("approve", new, "--yes", *options, answers=answers)
    assert statuses(repo) == {old: status, new: "active"}


@pytest.mark.parametrize("model", ["", "exit 1", "echo compatible, I think"])
def test_with_no_comparison_it_says_so_lists_the_nearest_and_asks_whatever_yes_says(repo, model):
    repo.learn("Keep functions small")
    repo.git("config", "lessons.model", model)
    new = repo.propose("Keep functions large")
    screen = repo.typed("approve", new, "--yes", answers="n", code=1).out
    assert "could not be compared" in screen and ": Keep functions small" in screen
    assert "[y/N]" not in repo.typed("approve", new, "--yes", "--keep-all").out


def test_with_no_model_the_comparison_is_asked_about_once_in_a_clone_and_yes_skips_that(repo):
    repo.learn("keep functions small")
    unasked = repo.typed("approve", repo.propose("never use git stash"), "--yes").out
    assert "[y/N]" not in unasked and unasked.count("could not be compared") == 1

    first = repo.typed("approve", repo.propose("Label axes"), repo.propose("Pin versions")).out
    later = repo.typed("approve", repo.propose("keep functions large")).out

    assert (first.count("[y/N]"), later.count("[y/N]")) == (2, 1)
    assert ": keep functions small" in later and "could not be compared" not in later
    assert "compared only by their checks" in repo.lessons("status").out


def test_compatible_lessons_need_no_question_and_a_comparison_approves_nothing(repo):
    repo.learn("never use npm")
    assert "[y/N]" not in repo.typed("approve", repo.propose("never edit vendor/"), "--yes").out
    set_model(repo, "compatible")
    new = repo.propose("Keep functions small")
    repo.typed("approve", new, answers="n", code=1)
    assert statuses(repo)[new] == "proposed"
    assert "[y/N]" not in repo.typed("approve", new, "--yes").out


def test_lessons_of_one_batch_are_compared_with_each_other(repo):
    batch = [repo.propose("use pnpm, not npm"), repo.propose("use npm, not pnpm")]
    assert "cannot be approved together" in repo.typed("approve", *batch, "--yes", code=1).out
    repo.typed("approve", *batch, "--yes", "--keep", batch[0])
    repo.lessons("verify")


def test_every_contradiction_of_a_batch_is_named_at_once(repo):
    rules = ("use pnpm, not npm", "use npm, not pnpm", "use uv, not poetry", "use poetry, not uv")
    batch = [repo.propose(rule) for rule in rules]
    hint = repo.typed("approve", *batch, "--yes", code=1).out.rpartition("add: ")[2]
    assert hint.count("--keep") == 2
    repo.typed("approve", *batch, "--yes", *hint.split())


def test_overlapping_lessons_of_one_batch_take_one_question(repo):
    batch = [repo.propose(f"never edit {path}") for path in ("docs/", "docs/cli/", "deploy/", "deploy/charts/")]
    assert repo.typed("approve", *batch, "--yes", answers="n", code=1).out.count("--keep") == 2
    assert not repo.levels()
    assert repo.typed("approve", *batch, "--yes").out.count("[y/N]") == 1
    assert repo.levels().keys() == set(batch)
    repo.lessons("verify")


def test_lessons_that_start_alike_are_named_by_their_words_and_ids(repo):
    ids = [repo.propose(f"Think twice before you ever touch anything in part {n}") for n in (1, 2)]
    for id_ in ids:
        name = f"think-twice-before-you-ever-touch-{id_}"
        assert name in repo.lessons("status").out and id_ in repo.lessons("show", name).out


def test_a_draft_that_claims_to_replace_a_lesson_is_put_to_the_person(repo):
    old = repo.learn("never use npm")
    repo.write({".lessons/proposed/a.yaml": f"rule: never edit vendor/\nreplaces: {old}\n"})
    assert "its draft says so" in repo.typed("approve", "never-edit", "--yes", answers="n", code=1).out
    repo.typed("approve", "never-edit", "--yes")
    assert statuses(repo)[old] == "replaced"


def test_what_is_approved_while_the_question_stands_is_compared_too(repo):
    new, other = repo.propose("use pnpm, not npm"), repo.propose("use npm, not pnpm")
    with pexpect.spawn("git", ["lessons", "approve", new], cwd=repo.path, env=repo.env, timeout=120) as first:
        first.expect_exact("[y/N]")
        repo.typed("approve", other, "--yes")
        first.sendline("y")
        first.expect_exact("compared again")
        first.expect_exact("Replace use-npm-not-pnpm? [y/N]")
        first.sendline("n")
        first.expect(pexpect.EOF)
    assert statuses(repo) == {new: "proposed", other: "active"}


def test_a_change_of_branch_while_the_question_stands_brings_it_again(repo):
    new = repo.propose("never use sudo")
    with pexpect.spawn("git", ["lessons", "approve", new], cwd=repo.path, env=repo.env, timeout=120) as first:
        first.expect_exact("on main? [y/N]")
        repo.git("checkout", "-b", "other")
        first.sendline("y")
        first.expect_exact("on other? [y/N]")
    assert statuses(repo) == {new: "proposed"}


def test_what_is_rejected_while_the_question_stands_is_not_signed(repo):
    new = repo.propose("never use sudo")
    with pexpect.spawn("git", ["lessons", "approve", new], cwd=repo.path, env=repo.env, timeout=120) as first:
        first.expect_exact("[y/N]")
        repo.typed("reject", new, "--yes")
        first.sendline("y")
        first.expect_exact("nothing of it waits")
    assert statuses(repo) == {new: "rejected"}


@pytest.mark.parametrize(("way", "status"), [("--keep", "active"), ("--replace", "replaced")])
def test_verify_reports_contradictory_checks_that_met_in_a_merge_until_somebody_chooses(repo, way, status):
    repo.git("clone", "-q", repo.remote, "../second")
    second = repo.at(repo.path.parent / "second")
    second.git("config", "lessons.key", repo.key)
    second.git("switch", "-qc", "topic")
    theirs, ours = repo.learn("use pnpm, not npm"), second.learn("use npm, not pnpm")
    repo.git("push", "-q")
    second.git("fetch", "-q")
    assert "contradict each other" in second.lessons("verify", "--base", "origin/main", code=1).out

    second.git("merge", "-q", "--no-edit", "origin/main")
    assert second.lessons("verify", code=1).out.count("contradict each other") == 1
    second.typed("approve", ours, way, theirs, "--yes")
    assert statuses(second) == {ours: "active", theirs: status}
    second.lessons("verify")
    second.lessons("verify", "--base", "origin/main")


def test_a_replacement_that_enforces_less_says_so_and_a_repeat_names_reject(repo):
    repo.learn("never edit vendor/")
    screen = repo.typed("approve", repo.propose("never edit vendor/yaml/", "--level", "ask"), answers="n", code=1).out
    assert "does not catch all" in screen and "falls from block to ask" in screen and "git lessons reject" in screen
    assert "LOOSER" not in repo.typed("approve", repo.propose("never edit vendor/ or dist/"), "--yes").out


def test_a_lesson_that_the_person_named_is_not_asked_about_again(repo):
    old, new = repo.learn("Keep functions small"), repo.propose("Keep functions large")
    screen = repo.typed("approve", new, "--yes", "--replace", old, "--branch").out
    assert "[y/N]" not in screen and "git lessons allow keep-functions-small --for" in screen


def test_two_updates_of_one_lesson_are_approved_one_at_a_time(repo):
    repo.learn("never edit vendor/")
    batch = [repo.propose(f"never edit vendor/ or {folder}/") for folder in ("dist", "build")]
    assert "one at a time" in repo.typed("approve", *batch, "--yes", code=1).out
