"""A repository that follows another's lessons. `taught` is the source."""

import shutil

import pytest

from tests.support.chat import data
from tests.support.sandbox import Repo
from tests.support.team import Team, changes, problems, publish

pytestmark = pytest.mark.slow


@pytest.fixture
def app(taught, tmp_path):
    app = Repo.person(tmp_path / "app", "app").start().with_remote().init()
    app.typed("link", taught.remote, "--name", "org", "--yes")
    app.git("push", "-q", "--no-verify")
    app.ids = taught.ids
    return app


def copy_of(app, lesson):
    (path,) = (app.path / ".lessons/linked").rglob(f"*{lesson}.yaml")
    return path


def test_a_fresh_clone_and_ci_enforce_linked_lessons_with_the_source_gone(app, taught):
    shutil.rmtree(taught.remote)
    fresh = Team(app).clone()
    assert fresh.levels() == taught.levels() and ", org): use pnpm" in fresh.shell("npm ci").reason
    fresh.commit({"vendor/lib.js": "changed"})
    fresh.lessons("check", "--range", "origin/main..HEAD", code=1)
    assert problems(fresh) == [] and fresh.lessons("verify") and data(fresh, "link")[0]["lessons"] == 5
    assert "stay in force" in app.typed("update", "--yes", code=3).out


def test_nothing_changes_until_an_update_which_needs_no_key_and_shows_in_the_review(app, taught):
    new = taught.learn("never use yarn", "--case", "touch ran")
    taught.typed("retire", taught.ids["log"], "--yes")
    publish(taught)
    app.lessons("export")
    app.commit()
    publish(app)
    colleague = Team(app).clone()
    assert new not in colleague.levels() and "never use yarn" in colleague.lessons("update", "--check", code=1).err
    colleague.lessons("update", "--yes", code=1)
    colleague.lessons("update", "--yes", "--branch")
    assert new not in colleague.levels()

    colleague.git("switch", "-q", "lessons/update-links")
    assert colleague.levels() == taught.levels() and problems(colleague) == []
    assert [kind for kind, title in changes(colleague) if "(from org)" in title] == ["retired", "added"]
    colleague.lessons("test")
    colleague.lessons("export", "--check")
    assert not (colleague.path / "ran").exists() and "up to date" in colleague.typed("update").out


def test_a_linked_lesson_can_be_tightened_but_not_loosened(app, taught):
    lesson, before = taught.ids["vendor"], app.levels()
    for args in (
        ["retire"],
        ["delete"],
        ["rollback"],
        ["level", "ask"],
        ["relax", "--except", "a"],
        ["scope", "codex"],
    ):
        assert "comes from org" in app.typed(args[0], lesson, *args[1:], "--yes", code=1).out
    assert "comes from org" in app.lessons("edit", lesson, "--level", "ask", code=1).err
    assert "cannot be replaced" in app.typed("approve", app.propose("use npm, not pnpm"), "--yes", code=1).out
    assert app.levels() == before

    app.lessons("tighten", lesson, "--path", "dist/")
    app.typed("approve", lesson, "--yes", "--keep-all")
    assert problems(app) == []
    publish(app)
    assert Team(app).clone().tool_write("dist/a", "").decision == "deny"
    app.typed("retire", lesson, "--yes")
    assert [app.tool_write(name, "").decision for name in ("dist/a", "vendor/a")] == [None, "deny"]


@pytest.mark.parametrize("how", ["edit", "delete", "own seal", "revert"])
def test_no_change_to_the_copies_weakens_one_and_verify_fails(app, taught, how):
    person, lesson = Team(app).clone(), taught.ids["npm"]
    if how == "revert":
        lesson = taught.learn("never use yarn")
        publish(taught)
        person.typed("update", "--yes")
        person.git("revert", "--no-edit", "HEAD")
    else:
        path = copy_of(person, lesson)
        texts = {"edit": path.read_text().replace("block", "remind"), "delete": None}
        text = texts[how] if how in texts else app.file_of(app.learn("never use deno")).read_text()
        path.write_text(text) if text else path.unlink()
        person.commit()
    assert person.levels()[lesson] == "block" and problems(person) != []
    person.lessons("sync")
    person.commit()
    assert problems(person) == []


def test_an_approver_raises_a_linked_lessons_level_and_both_versions_are_shown(app, taught):
    lesson = taught.learn("never use docker", "--level", "ask")
    publish(taught)
    app.typed("update", "--yes")
    app.typed("level", lesson, "block", "--yes")
    assert app.shell("docker ps").decision == "deny" and "(and from org)" in app.lessons("list").out
    assert "as org has it, at level ask" in app.lessons("show", lesson).out


def test_only_an_owner_links_and_unlinks_and_an_agent_is_refused(app, taught):
    approver = Team(app).approver("ann")
    assert "only an owner" in approver.typed("unlink", "org", "--yes", code=1).out
    for command in ("link ../other", "unlink org", "update"):
        assert app.shell(f"git lessons {command}").decision == "deny"
    assert app.shell("git lessons link && git lessons update --branch --yes") == {}
    assert "linked already" in app.typed("link", taught.remote, "--yes", code=1).out
    assert "would be committed" in app.typed("link", "https://a:b@example.com/c", code=1).out

    app.typed("unlink", "org", "--yes")
    assert app.levels() == {} and problems(app) == [] and not (app.path / ".lessons/linked/org/policy.yaml").exists()
    assert [kind for kind, _ in changes(app)] == [*["retired"] * 5, "approvers"]


def test_the_sources_own_approvers_decide_and_a_removed_one_no_longer_does(app, taught):
    bob = Team(taught).approver("bob")
    kept = bob.learn("never use yarn")
    publish(bob)
    taught.git("pull", "-q")
    taught.typed("approvers", "remove", bob.email, "--yes")
    publish(taught)
    app.typed("update", "--yes")
    publish(app)

    bob.typed("retire", kept, "--yes")
    copy_of(app, kept).write_text(bob.file_of(kept).read_text())
    app.commit(code=1)
    app.commit(None, "--no-verify")
    assert kept in app.levels() and problems(app) == ["unsigned"]


def test_another_founding_is_not_followed_until_an_owner_links_again_and_ours_keeps_the_link(app, taught):
    taught.typed("init", "--refound", "--key", taught.key, "--yes")
    publish(taught)
    assert "another founding" in app.typed("update", "--yes", code=1).out
    app.typed("link", taught.remote, "--name", "org", "--yes")
    assert problems(app) == []
    app.typed("init", "--refound", "--key", app.key, "--yes")
    assert app.levels() == taught.levels()


def test_fifty_repositories_take_an_update_with_one_command_each(app, taught):
    def update(number):
        follower = app.at(shutil.copytree(app.path, app.path.parent / f"follower-{number}", symlinks=True))
        follower.typed("update", "--yes")
        return follower.status() == "" and copy_of(follower, lesson).exists()

    lesson = taught.learn("never use yarn")
    publish(taught)
    assert all(map(update, range(50)))
