"""Nothing weakens without an approver's decision, whatever is done to the history."""

import json

import pytest

from tests.support import forge
from tests.support.sandbox import BIN, Repo
from tests.support.team import changes, problems, publish
from tests.support.tools import CONDA_BIN, NPM_PATH, needs_conda, needs_npm

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("how", "signature"), [("merge", "good"), ("squash", "none"), ("rebase", "none")])
def test_a_decision_survives_every_merge_button(team, how, signature):
    owner = team.owner
    owner.git("switch", "-c", "work")
    lesson = owner.learn("never force push")
    owner.typed("level", lesson, "ask", "--yes")
    owner.typed("retire", team.ids["npm"], "--yes")
    assert problems(owner) == []

    team.merge(owner, how)

    fresh = team.clone()
    assert fresh.levels() == owner.levels()
    assert fresh.levels()[lesson] == "ask" and team.ids["npm"] not in fresh.levels()
    log = json.loads(fresh.lessons("log", lesson, "--json").out)
    assert [(entry["action"], entry["by"]) for entry in log] == [("level", owner.email), ("approve", owner.email)]
    assert log[0]["signature"] == signature
    fresh.lessons("verify")


def test_an_edit_a_deletion_an_old_branch_and_a_reset_change_nothing(taught):
    before = taught.levels()
    path = taught.file_of(taught.ids["push"])
    path.write_text(path.read_text().replace("level: block", "level: remind"))
    taught.file_of(taught.ids["npm"]).unlink()
    assert "git lessons sync" in taught.commit(code=1).err
    taught.commit(None, "--no-verify")
    assert (taught.levels(), problems(taught)) == (before, ["missing", "unsigned"])

    taught.git("switch", "-c", "old", taught.git("rev-list", "--max-parents=0", "HEAD").out.strip())
    assert not (taught.path / ".lessons").exists()
    assert (taught.levels(), taught.shell("npm ci").decision) == (before, "deny")


def test_a_new_clone_enforces_lessons_that_its_checkout_does_not_show(team):
    on_old_branch = team.clone()
    on_old_branch.git("switch", "-c", "old", "HEAD~2")
    on_old_branch.hook("SessionStart-startup")
    assert on_old_branch.shell("npm ci").decision == "deny"

    team.owner.git("rm", "-r", ".lessons")
    team.owner.commit(None, "--no-verify")
    publish(team.owner)
    assert team.clone().shell("npm ci").decision == "deny"


def test_sync_writes_back_what_is_in_force_with_no_key_and_keeps_the_edit(team):
    person = team.clone()
    person.lessons("install")
    path = person.file_of(team.ids["push"])
    path.write_text(path.read_text().replace("level: block", "level: remind"))
    (person.path / ".lessons/policy.yaml").unlink()
    person.write({".lessons/active/junk.txt": "x"})

    assert "your unsigned edit was kept" in person.lessons("sync").err

    assert person.status() == ""
    person.run("grep", "-r", "level: remind", ".git/lessons/set-aside")


@pytest.mark.parametrize("decision", ["approval", "retirement"])
def test_a_revert_undoes_no_decision(team, decision):
    owner = team.owner
    owner.learn("never force push") if decision == "approval" else owner.typed("retire", "use-pnpm", "--yes")
    decided = owner.levels()
    publish(owner)

    owner.git("revert", "--no-edit", "HEAD")
    assert "missing" in problems(owner)
    publish(owner)

    fresh = team.clone()
    assert fresh.levels() == owner.levels() == decided
    fresh.lessons("verify", code=1)
    fresh.lessons("install")
    fresh.lessons("sync")
    fresh.commit()
    assert problems(fresh) == []
    fresh.lessons("verify")


def test_a_retirement_hidden_by_a_revert_in_one_branch_fails_and_is_shown(team):
    owner = team.owner
    owner.git("switch", "-c", "work")
    owner.typed("retire", "use-pnpm", "--yes")
    owner.git("revert", "--no-edit", "HEAD")

    assert owner.git("diff", "origin/main").out == ""
    assert problems(owner) == ["missing"]
    assert changes(owner) == [("retired", "use pnpm, not npm")]


def test_replaying_an_older_version_changes_nothing(taught):
    lesson = taught.learn("avoid running sudo")
    old = taught.file_of(lesson).read_bytes()
    taught.typed("level", lesson, "block", "--yes")
    publish(taught)
    taught.file_of(lesson).write_bytes(old)
    assert "outdated version" in taught.commit(code=1).err
    taught.commit(None, "--no-verify")
    assert taught.levels()[lesson] == "block"
    assert "outdated" in problems(taught)


@pytest.mark.parametrize(("side", "level"), [("--ours", "remind"), ("--theirs", "ask")])
def test_two_branches_that_change_one_lesson_both_apply_until_a_decision_settles_it(team, bob, side, level):
    lesson = team.ids["npm"]
    team.owner.typed("level", lesson, "ask", "--yes")
    publish(team.owner)
    bob.lessons("install")
    bob.typed("level", lesson, "remind", "--yes")
    assert problems(bob) == ["diverged"]
    bob.git("merge", "origin/main", code=1)
    assert "--branch" in bob.typed("retire", lesson, "--yes", code=1).text
    bob.typed("retire", "keep-functions", "--branch", "--yes")
    assert bob.head("lessons/keep-functions-small^") == bob.head("origin/main")
    bob.git("checkout", side, "--", ".lessons")
    bob.commit()

    assert (bob.levels()[lesson], problems(bob)) == ("ask", ["diverged"])
    assert "Both versions apply" in bob.lessons().out
    bob.typed("approve", lesson, "--yes")

    assert problems(bob) == []
    team.merge(bob, "squash")
    assert team.clone().levels()[lesson] == bob.levels()[lesson] == level


def test_an_abandoned_branch_still_binds_but_loosens_nothing_until_it_is_discarded(taught):
    before = taught.levels()
    taught.git("switch", "-c", "abandoned")
    lesson = taught.learn("never force push")
    taught.typed("retire", "use-pnpm", "--yes")
    taught.git("worktree", "add", "-q", "../linked", "main")
    linked = taught.at(taught.path.parent / "linked")
    assert [linked.shell(command).decision for command in ("git push -f origin x", "npm ci")] == ["deny", None]

    taught.git("switch", "--detach", "main")
    taught.git("branch", "-D", "abandoned")

    assert [linked.shell(command).decision for command in ("git push -f origin x", "npm ci")] == ["deny", "deny"]
    assert taught.levels() == before | {lesson: "block"}
    assert "git lessons discard never-force-push" in taught.lessons().out
    taught.typed("discard")
    assert (taught.levels(), linked.shell("git push -f origin x")) == (before, {})


def test_with_branch_a_decision_needs_no_checkout_and_takes_no_other_work_along(team):
    owner = team.owner
    owner.commit({"unfinished": "1"})
    lesson, head = owner.propose("never force push"), owner.head()
    assert "--branch" in owner.typed("approve", lesson, "--keep-all", answers="n", code=1).text

    assert "git push origin lessons/never-force-push" in owner.typed("approve", lesson, "--branch", "--yes").text

    assert (owner.head(), owner.status(), owner.head("lessons/never-force-push^")) == (
        head,
        "",
        owner.head("origin/main"),
    )
    assert lesson in owner.levels()
    owner.git("push", "origin", "lessons/never-force-push")
    team.merge(owner, "squash", "lessons/never-force-push")
    owner.git("fetch")
    assert not owner.listed()[lesson]["unpublished"]


def test_a_force_push_takes_nothing_from_clones_that_saw_it(team):
    colleague = team.clone()
    before = colleague.levels()
    rewriter = team.clone()
    rewriter.git("reset", "--hard", "HEAD^")
    publish(rewriter, "--force")
    for person in (colleague, team.owner):
        person.git("fetch")
        person.git("reset", "--hard", "origin/main")
        assert person.levels() == before

    assert "No longer enforced as it is now: never push to main" in colleague.typed("trust", "accept").text
    assert colleague.levels() == {}
    team.owner.lessons("sync")
    team.owner.commit()
    publish(team.owner)
    assert team.clone().levels() == before


def test_a_seal_from_another_repository_or_an_unknown_key_is_worth_nothing(team):
    other = team.owner.at(team.owner.path.parent / "other")
    other.path.mkdir()
    foreign = other.start().init().learn("never force push")  # by the same owner, with the same key
    mallory = team.clone("mallory")
    before = mallory.levels()
    mallory.write({".lessons/active/copy.yaml": other.file_of(foreign).read_text()})
    forge.successor(mallory, mallory.file_of(team.ids["npm"]), by=team.owner.email, status="retired")
    forge.append_entry(mallory, action="add", email=mallory.email, key=forge.public_key(mallory), role="owner")
    forge.successor(mallory, mallory.file_of(team.ids["push"]), status="retired")
    mallory.commit()

    assert problems(mallory) == ["policy", "unsigned"]
    assert {kind for kind, _ in changes(mallory)} == {"unsigned"}
    publish(mallory)
    assert team.clone().levels() == mallory.levels() == before


def test_a_newer_format_is_verified_enforced_as_far_as_it_is_understood_and_left_alone(taught):
    forge.append_entry(taught, action="delegate", source="elsewhere")
    checks = [{"telepathy": {"range": "5"}}, {"command": {"program": "yarn"}}]
    forge.successor(taught, taught.file_of(taught.ids["npm"]), format="2", checks=checks, colour="blue")
    taught.commit()

    assert problems(taught) == []
    assert [taught.shell(command).decision for command in ("npm ci", "yarn add x")] == [None, "deny"]
    assert taught.hook("SessionStart-startup")["systemMessage"].count("upgrade gitlessons") == 2
    assert "upgrade gitlessons" in taught.typed("level", "use-pnpm", "ask", "--yes", code=1).text


def test_a_replaced_lesson_applies_until_its_successor_is_known(taught):
    old, new = taught.ids["npm"], "newer123"
    forge.successor(taught, taught.file_of(old), status="replaced", replaced_by=new)
    taught.commit()
    assert (old in taught.levels(), problems(taught)) == (True, ["replacement"])

    decisions = [{"action": "approve", "by": taught.email, "at": "2027-01-01T00:00:00Z"}]
    fields = {"format": "1", "id": new, "rule": "Use bun", "level": "remind", "replaces": [old], "status": "active"}
    taught.commit(
        {f".lessons/active/{new}.yaml": json.dumps(forge.seal(taught, "lesson", fields | {"decisions": decisions}))}
    )
    assert (old in taught.levels(), new in taught.levels(), problems(taught)) == (False, True, [])
    taught.lessons("restore", old)
    assert "was replaced before" in taught.typed("approve", old, "--yes").text
    assert old in taught.levels()


def with_crlf_bom_and_comments(repo, paths):
    for path in paths:
        path.write_bytes(b"\xef\xbb\xbf# reviewed\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))


@pytest.mark.parametrize(
    "reformat",
    [
        with_crlf_bom_and_comments,
        lambda repo, paths: repo.run("yamlfix", *paths),
        pytest.param(
            lambda repo, paths: repo.run("prettier", "--write", "--single-quote", "--prose-wrap=always", *paths),
            marks=needs_npm("prettier"),
        ),
    ],
    ids=["windows", "yamlfix", "prettier"],
)
def test_a_formatter_leaves_every_seal_intact(team, reformat):
    owner = team.owner
    owner.env["PATH"] = ":".join([*map(str, NPM_PATH), owner.env["PATH"]])
    awkward = ["--text", "1.0", "--text", "null", "--text", "007", "--push-to", "2026-12-31", "--force-push"]
    owner.learn('Say "née": it\'s #1 — ' + "and so on, " * 20, "--why", "no", *awkward)
    publish(owner)
    before = owner.listed()

    reformat(owner, list((owner.path / ".lessons").rglob("*.yaml")))

    assert owner.status() != ""
    owner.commit()
    assert (problems(owner), changes(owner)) == ([], [])
    publish(owner)
    assert team.clone(None, "--depth=1").listed() == before


def test_a_shallow_clone_enforces_what_it_sees_and_says_so_and_cannot_verify(team):
    shallow = team.clone(None, "--depth=1")
    assert shallow.levels() == team.owner.levels()
    assert "shallow" in shallow.hook("SessionStart-startup")["systemMessage"]
    assert "git fetch --unshallow" in shallow.lessons("verify", code=3).err
    shallow.git("fetch", "--unshallow")
    assert "shallow" not in shallow.lessons("verify").text


@pytest.mark.parametrize("option", ["--filter=blob:none", "--sparse"])
def test_a_partial_or_sparse_clone_enforces_and_decides(team, option):
    team.owner.typed("level", "use-pnpm", "ask", "--yes")
    publish(team.owner)
    team.owner.git("-C", team.owner.remote, "config", "uploadpack.allowFilter", "true")
    person = team.clone(None, option)
    if option == "--sparse":
        person.git("sparse-checkout", "set", "--sparse-index", "src")
        assert not (person.path / ".lessons").exists()
    person.git("config", "lessons.key", team.owner.key)
    person.lessons("install")

    assert (person.levels(), person.shell("npm ci").decision) == (team.owner.levels(), "ask")
    person.typed("rollback", "use-pnpm", "--yes")
    assert (person.shell("npm ci").decision, person.status(), problems(person)) == ("deny", "", [])
    person.commit({"src/a.js": "console.log(1)"}, code=1)


@pytest.mark.parametrize(
    "option", ["--object-format=sha256", pytest.param("--ref-format=reftable", marks=needs_conda("git"))]
)
def test_repositories_that_libgit2_cannot_open(tmp_path, option):
    repo = Repo.person(tmp_path, programs=[BIN, CONDA_BIN]).start(option).with_remote().init()
    assert repo.shell("git push") == repo.shell("git push") == {}
    repo.learn("never push to main")

    repo.git("verify-commit", "HEAD")
    assert (repo.shell("git push").decision, problems(repo)) == ("deny", [])
    repo.git("push", code=1)
    repo.git("switch", "-c", "work")
    assert repo.shell("git push") == {}


def test_a_detached_checkout_with_no_branch_at_all_is_checked_against_its_base(team):
    author, base = team.clone(), team.owner.head()
    author.git("rm", "-r", ".lessons")
    author.commit()
    author.init("--refound").typed("retire", "never-edit", "--yes")
    author.git("rm", "-r", ".lessons")
    author.commit({"vendor/lib.js": "changed\n"}, "--no-verify")
    author.run("rm", "-r", ".git/lessons")
    author.git("switch", "--detach")
    author.git("branch", "-D", "main")
    author.git("remote", "remove", "origin")

    assert "no default branch" in author.lessons("check", "--range", f"{base}..HEAD", code=1).err
    assert "was removed" in author.lessons("verify", "--base", base, code=1).out


def test_a_fork_follows_upstream_rather_than_its_own_stale_origin(team):
    fork = team.clone()
    fork.git("clone", "-q", "--bare", ".", "../fork.git")
    fork.git("remote", "rename", "origin", "upstream")
    fork.git("remote", "add", "-f", "origin", "../fork.git")
    lesson = team.owner.learn("never force push")
    publish(team.owner)
    assert fork.shell("git push -f origin x") == {}

    fork.git("fetch", "upstream")

    assert lesson in fork.levels() and fork.shell("git push -f origin x").decision == "deny"


def test_two_people_retiring_one_lesson_have_nothing_to_settle(team, bob):
    for person in (team.owner, bob):
        person.typed("retire", "use-pnpm", "--yes")
    publish(team.owner)
    bob.git("pull", "--no-rebase", "--no-edit", "-X", "theirs")
    assert problems(bob) == [] and "Waiting" not in bob.lessons().out


@pytest.mark.parametrize(("ending", "side"), [("retire", "origin/main"), ("delete", "origin/main"), ("retire", "HEAD")])
def test_settling_a_change_against_an_ending_follows_the_side_that_was_chosen(team, bob, ending, side):
    lesson = team.ids["npm"]
    team.owner.typed(ending, lesson, "--yes")
    publish(team.owner)
    bob.typed("level", lesson, "ask", "--yes")
    bob.git("pull", "--no-rebase", "--no-commit", code=None)
    bob.git("rm", "-rqf", ".lessons")
    bob.git("checkout", side, "--", ".lessons")
    bob.commit()

    asked = bob.typed("approve", lesson, "--yes").text

    assert ("was retired before" in asked) == (side == "HEAD")
    assert bob.listed()[lesson]["status"] == ("active" if side == "HEAD" else f"{ending}d")
    assert problems(bob) == []


def test_a_tightening_outlasts_a_loosening_that_is_not_merged(repo):
    lesson = repo.learn("avoid running sudo")
    publish(repo)
    repo.lessons("tighten", lesson, "--level", "block")
    repo.typed("retire", lesson, "--branch", "--yes")
    assert repo.levels() == {lesson: "block"}
    repo.git("merge", "lessons/avoid-running-sudo")
    assert repo.levels() == {}


def test_a_tombstone_erases_a_colleagues_copies(team):
    lesson = team.owner.learn("never edit zebracorn/")
    publish(team.owner)
    colleague = team.clone()
    colleague.lessons("edit", lesson, "--level", "ask")
    colleague.shell("rm zebracorn/a")
    team.owner.typed("delete", lesson, "--yes")
    publish(team.owner)
    colleague.git("pull", "-q")
    colleague.lessons("list")
    colleague.run("grep", "-r", "zebracorn", ".git/lessons", ".lessons", code=1)


def test_a_tag_cannot_stand_in_for_the_base(taught):
    taught.git("tag", "origin/main")
    assert "both a tag and a branch" in taught.lessons("verify", "--base", "origin/main", code=3).err
