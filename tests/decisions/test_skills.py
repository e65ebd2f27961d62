"""Skills: drafted from what recurs or written by a person, signed, and rendered where agents look."""

from pathlib import Path

import pytest
import skills_ref

from tests.support.chat import Chat, data

pytestmark = pytest.mark.slow

STEPS = ["make schema", "node src/app.js --port 8080", "pytest -q"]
FILES = [".claude/skills/release/SKILL.md", ".agents/skills/release/SKILL.md"]


def procedure(repo, chat=None):
    chat = chat or Chat(repo)
    chat.prompt("Rebuild it.")
    for step in ("git status", *STEPS):
        chat.ran(step)
    chat.shown = chat.stop()
    return chat


def write(repo, body="1. Tag it.\n", description='Cuts a release: "tag --- push". Use when asked to ship.', **more):
    return repo.lessons("skills", "write", "release", "-", "--description", description, stdin=body, **more)


def rendered(root):
    return sorted(str(path.relative_to(root)) for path in root.glob(".*/skills/*/SKILL.md"))


def test_a_correction_is_heard_though_the_record_of_procedures_is_gone(repo):
    chat = procedure(repo)
    (repo.path / ".git/lessons/habits.json").unlink()
    assert "proposes lesson" in chat.say("Never use yarn.")


def test_a_procedure_in_three_sessions_without_correction_becomes_a_draft_that_nothing_uses(repo):
    procedure(repo, procedure(repo))
    procedure(repo).say("No, that's wrong, undo it.")
    assert procedure(repo).shown == "" and data(repo, "skills", "list") == []

    chat = procedure(repo)
    assert "drafted the skill" in chat.shown
    chat.say("Never use yarn.")
    (draft,) = data(repo, "skills", "list")
    assert draft["status"] == "draft" and "1. `make schema`\n2. `node src/app.js`\n3. `pytest -q`" in draft["body"]
    assert rendered(repo.path) == [] and not Chat(repo).brief and draft["id"] not in repo.listed()
    assert "nothing was kept" in Chat(repo).say(f"yes, keep lesson {draft['id']}")

    repo.typed("skills", "dismiss", draft["name"], "--yes")
    assert procedure(repo).shown == ""
    assert [row["status"] for row in data(repo, "skills", "list")] == ["dismissed"]


def test_a_skill_is_shown_whole_signed_rendered_valid_versioned_rolled_back_and_retired(repo):
    write(repo)
    whole = repo.lessons("skills", "show", "release").out
    screen = repo.typed("skills", "install", "release").out
    assert all(line in screen.partition("[y/N]")[0] for line in whole.splitlines())
    assert rendered(repo.path) == sorted(FILES) and repo.status() == ""
    assert (repo.path / FILES[0]).read_text() == whole and list((repo.path / ".lessons/skills").glob("release-*.yaml"))
    assert skills_ref.validate((repo.path / FILES[0]).parent) == []
    assert skills_ref.read_properties((repo.path / FILES[0]).parent).description.startswith('Cuts a release: "tag ---')

    write(repo, "1. Test it.\n2. Tag it.\n")
    assert (repo.path / FILES[0]).read_text() == whole
    repo.typed("skills", "install", "release", "--yes")
    assert "Test it" in (repo.path / FILES[1]).read_text()
    repo.typed("rollback", "release", "--yes")
    assert (repo.path / FILES[1]).read_text() == whole
    repo.lessons("verify", "--base", "origin/main")

    repo.typed("skills", "retire", "release", "--yes")
    assert rendered(repo.path) == [] and repo.status() == ""
    repo.lessons("verify", "--base", "origin/main")


@pytest.mark.parametrize("fault", ["differs", "is missing", "belongs to no skill"])
def test_verify_catches_a_rendered_file_that_is_not_the_sealed_one_and_sync_mends_it(repo, fault):
    write(repo)
    repo.typed("skills", "install", "release", "--yes")
    file = repo.path / FILES[0]
    if fault == "is missing":
        file.unlink()
    else:
        repo.write({FILES[0].replace("release", "release" if fault == "differs" else "x"): file.read_text() + "More\n"})
    repo.commit(None, "--no-verify")
    assert fault in repo.lessons("verify", code=1).text
    repo.lessons("sync")
    repo.commit()
    repo.lessons("verify", "--base", "origin/main")


def test_a_skill_for_one_agent_or_for_the_account(repo):
    write(repo)
    repo.typed("skills", "install", "release", "--account", "--agent", "claude", "--yes")
    assert (rendered(repo.path), rendered(repo.home)) == ([], FILES[:1])
    assert skills_ref.validate((repo.home / FILES[0]).parent) == []
    repo.lessons("verify")

    repo.write({repo.home / FILES[0]: (repo.home / FILES[0]).read_text() + "Mine\n"})
    assert "differs from the skill" in repo.lessons("verify", code=1).out
    assert "Mine" in Path(repo.lessons("sync").out.partition("kept in ")[2].split()[0]).read_text()
    repo.lessons("verify")

    left = (repo.home / FILES[0]).read_text()
    repo.typed("skills", "retire", "release", "--yes")
    assert rendered(repo.home) == []
    repo.write({repo.home / FILES[0]: left})  # as in a colleague's home
    assert "its skill is retired" in repo.hook("SessionStart-startup")["systemMessage"]
    repo.lessons("sync")
    assert rendered(repo.home) == [] and repo.hook("SessionStart-startup") == {}


def test_a_private_skill_is_never_committed(repo):
    write(repo)
    before = repo.head()
    repo.typed("skills", "install", "release", "--private", "--yes")
    write(repo, "Second\n")
    repo.typed("skills", "install", "release", "--yes")
    repo.typed("rollback", "release", "--yes")
    repo.lessons("sync")
    assert rendered(repo.path) == sorted(FILES) and "Tag it" in (repo.path / FILES[0]).read_text()
    assert (repo.head(), repo.status()) == (before, "") and "unpublished" not in repo.lessons().out
    repo.git("worktree", "add", "-q", "../second")
    (second := repo.at(repo.path.parent / "second")).lessons("sync")
    assert rendered(second.path) == sorted(FILES)
    repo.typed("skills", "retire", "release", "--yes")
    assert rendered(repo.path) == rendered(second.path) == [] and repo.head() == before


def test_only_a_person_installs_and_another_skill_is_never_overwritten(repo):
    write(repo, env={"CLAUDECODE": "1"})
    assert repo.shell("git lessons skills install release --yes").decision == "deny"
    assert repo.shell("git lessons skills show release").decision is None
    repo.typed("skills", "install", "release", "--yes", env={"CLAUDECODE": "1"}, code=1)
    repo.write({FILES[0]: "Mine\n"})
    assert "is another skill" in repo.typed("skills", "install", "release", "--yes", code=1).out
    assert (repo.path / FILES[0]).read_text() == "Mine\n"


def test_a_file_as_people_save_it_gives_the_same_skill_and_bad_ones_are_refused(repo):
    repo.write(
        {"s.md": "\ufeff---\r\nname: release\r\ndescription: Ships it.\r\n---\r\n\r\n1. Tag it.\r\n2. Push.\r\n"}
    )
    repo.lessons("skills", "write", "release", "s.md")
    assert (
        data(repo, "skills", "list")[0].items() >= {"description": "Ships it.", "body": "1. Tag it.\n2. Push."}.items()
    )
    assert "cannot be a skill's name" in repo.lessons("skills", "write", "../up", "s.md", code=1).err
    assert "body" in write(repo, "x " * 60_000, code=1).err
    write(repo, "Log in with ghp_" + "a1B2c3D4e5" * 4, code=1)
