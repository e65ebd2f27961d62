import json

import pytest

from tests.support.sandbox import AGENT, SYSTEM_PATH

LOG = "console.log(1)\n"


def test_every_way_to_commit_is_judged_by_what_it_commits(taught):
    taught.write({"src/app.js": LOG, "README.md": "fine\n"})
    assert "adds `console.log` to src/app.js:1" in taught.git("commit", "-am", "x", code=1).err
    taught.git("commit", "-m", "x", "src/app.js", code=1)
    taught.lessons("check", "--staged")
    taught.git("add", "src/app.js")
    assert "src/app.js:1" in taught.lessons("check", "--staged", code=1).out
    taught.git("commit", "-m", "x", "README.md")


@pytest.mark.parametrize("change", [["rm", "vendor/lib.js"], ["mv", "vendor/lib.js", "lib.js"]])
def test_deleting_or_moving_a_protected_file_changes_it(taught, change):
    taught.git(*change)
    assert "deletes vendor/lib.js" in taught.git("commit", "-m", "x", code=1).err


def test_old_text_binary_files_and_undoing_a_violation_pass(taught):
    taught.commit({"src/old.js": "console.log('helo')\n" + "x\n" * 9, "vendor/lib.js": "oops\n"}, "--no-verify")
    taught.git("mv", "src/old.js", "src/new.js")
    taught.git("checkout", "HEAD^", "--", "vendor")
    taught.commit({"src/new.js": "console.log('hello')\n" + "x\n" * 9, "src/a.png": b"\0console.log\xff"})


def test_a_commit_message_is_judged_without_gits_comments_or_diff(repo):
    repo.learn('never mention "wip" in commit messages')
    assert "puts `WIP` in the commit message" in repo.commit({"wip.txt": "wip\n"}, message="WIP: x", code=1).err
    repo.git("commit", "-m", "x", "-m", "#12 wip", code=1)
    assert repo.shell("git commit -m 'wip'").decision == "deny"
    repo.git("commit", "-v", env={"GIT_EDITOR": "sed -i.bak 1s/^/Done/"})
    repo.lessons("check", "--range", "origin/main..HEAD")  # the approval's own subject has the word
    repo.commit({"a": "1"}, "--no-verify", message="wip\n\nLesson-Action: approve")
    repo.lessons("check", "--range", "origin/main..HEAD", code=1)


def test_a_push_is_judged_by_every_ref_that_it_updates(taught):
    taught.git("switch", "-c", "feature")
    taught.commit({"a": "1"})
    for refspecs in (["feature", "feature:main"], [":main"]):
        assert "pushes to main" in taught.git("push", "origin", *refspecs, code=1).err
    taught.git("push", "origin", "feature")


def test_only_a_push_that_drops_commits_is_forced(repo):
    repo.learn("never force push")
    repo.git("push", "--force")
    repo.git("commit", "--amend", "-m", "Reworded")
    assert "force-pushes to main" in repo.git("push", "--force-with-lease", code=1).err


def test_a_commit_that_met_no_hook_is_caught_at_push_unless_it_is_older_than_the_lesson(repo):
    repo.commit({"vendor/lib.js": "before the lesson\n"})
    repo.learn("never edit files in vendor/")
    repo.git("push", "origin", "HEAD:one")
    repo.commit({"vendor/lib.js": "after\n"}, "--no-verify")
    repo.lessons("edit", "never-edit", "--why", "Upstream owns it")
    repo.typed("approve", "never-edit", "--yes")
    assert "changes vendor/lib.js" in repo.git("push", "origin", "HEAD:two", code=1).err


def test_hooks_find_the_program_from_a_gui_clients_path_and_in_a_linked_work_tree(taught):
    taught.git("worktree", "add", "-q", "../linked")
    linked = taught.at(taught.path.parent / "linked")
    assert "never-edit-files" in linked.commit({"vendor/a": "1"}, env={"PATH": ":".join(SYSTEM_PATH)}, code=1).err


def test_without_the_program_the_hooks_say_so_and_stop_nobody(taught):
    taught.git("config", "lessons.hook", "/gone")
    env = {"PATH": ":".join(SYSTEM_PATH), "CLAUDE_PROJECT_DIR": str(taught.path)}
    assert "not installed" in taught.commit({"vendor/a": "1"}, env=env).err
    hooks = json.loads((taught.path / ".claude/settings.json").read_text())["hooks"]
    said = {
        event: taught.run("sh", "-c", groups[0]["hooks"][0]["command"], env=env).text for event, groups in hooks.items()
    }
    assert "not installed" in json.loads(said.pop("SessionStart"))["systemMessage"]
    assert set(said.values()) == {""}


def test_in_ci_block_fails_and_the_rest_annotates(taught):
    taught.learn("avoid editing docs/")
    taught.learn("never edit tools/", "--binds", "agents")
    taught.commit({"docs/a": "1", "tools/a": "1", "src/a.js": LOG}, "--no-verify")

    found = json.loads(taught.lessons("check", "--range", "origin/main..HEAD", "--json", code=1).out)

    assert {p["path"]: p["severity"] for p in found} == {"docs/a": "warning", "tools/a": "note", "src/a.js": "error"}
    taught.typed("retire", "never-write", "--yes")
    taught.lessons("check", "--range", "origin/main..HEAD")
    assert "no commit named nope" in taught.lessons("check", "--range", "nope..HEAD", code=3).err


def test_allow_permits_the_refused_action_once_at_each_gate(taught):
    taught.commit({"a": "1"})
    taught.shell("git push")
    taught.shell("npm ci")
    assert "pushes to main" in taught.typed("allow", "never-push").text
    taught.typed("allow", "use-pnpm")

    assert taught.shell("npm publish").decision == "deny"
    assert taught.shell("git push && rm -r vendor").decision == "deny"  # which must not use the pass up
    assert taught.shell("git push") == {}
    taught.git("push", env=AGENT)

    assert taught.shell("git push").decision == "deny"
    taught.commit({"a": "2"})
    taught.git("push", code=1)


def test_to_allow_a_push_is_not_to_allow_a_forced_one(taught):
    taught.commit({"a": "1"})
    taught.git("push", "--no-verify")
    taught.shell("git push")
    taught.typed("allow", "never-push")
    taught.git("commit", "--amend", "-m", "Rewritten")

    assert taught.shell("git push --force").decision == "deny"
    taught.git("push", "origin", ":main", "--dry-run", code=1)
    taught.git("push", "--force", code=1)
    assert "force-pushes to main" in taught.typed("allow", "never-push").text
    taught.git("push", "--force")


def test_an_allowed_force_that_was_not_needed_passes_and_unused_permissions_do_not_add_up(taught):
    for _ in range(2):
        assert taught.shell("git push --force").decision == "deny"
        taught.typed("allow", "never-push")
        assert taught.shell("git push --force") == {}
    for content, code in (("1", 0), ("2", 1)):
        taught.commit({"a": content})
        taught.git("push", "--force", code=code)


def test_an_allowed_change_gets_through_its_commit_and_its_push_but_the_next_does_not(taught):
    taught.git("switch", "-c", "feature")
    taught.commit({"vendor/lib.js": "1\n"}, code=1)
    taught.typed("allow", "never-edit", "--yes")
    taught.git("commit", "-m", "", code=1)  # git itself gives up after the hook has run
    taught.commit()
    taught.commit({"vendor/lib.js": "2\n"}, code=1)
    taught.git("push", "origin", "feature")
    taught.git("reset", "--hard")
    taught.git("commit", "--amend", "-m", "Reworded")
    taught.git("push", "--force", "origin", "feature")


def test_a_suspension_holds_in_this_clone_only_and_can_be_ended(taught):
    taught.typed("allow", "never-edit", "--for", "8h", "--yes")
    taught.commit({"vendor/lib.js": "1\n"})
    assert "suspended here until" in taught.lessons().out
    taught.lessons("check", "--range", "origin/main..HEAD", code=1)
    taught.typed("allow", "never-edit", "--for", "0")
    taught.commit({"vendor/lib.js": "2\n"}, code=1)
    taught.typed("allow", "never-edit", "--for", "soon", code=2)


def test_one_yes_in_the_agent_covers_the_git_hook_and_a_no_does_not(repo):
    repo.learn("avoid pushing to main")
    assert repo.shell("git push").decision == "ask"
    repo.git("push", code=1)  # a person's push is not the call that was asked about
    repo.shell("./push.sh")  # the agent moved on, so the answer was no
    repo.git("push", env=AGENT, code=1)

    assert repo.shell("git push").decision == "ask"
    repo.git("push", env=AGENT)


def test_an_edit_that_the_person_agreed_to_passes_the_turns_end_and_the_commit(repo):
    repo.learn("avoid editing vendor/")
    repo.hook("UserPromptSubmit-typed")
    assert repo.tool_write("vendor/lib.js", "1\n", tool_use_id="call").decision == "ask"
    repo.write({"vendor/lib.js": "1\n"})
    repo.hook("PostToolUse-edit", tool_use_id="call")
    assert repo.hook("Stop-plain") == {}
    repo.commit(env=AGENT)
    assert repo.tool_write("vendor/lib.js", "2\n").decision == "ask"


def editor_writes(text):
    return {"GIT_EDITOR": f"sed -i '1i {text}'"}


@pytest.mark.parametrize("mode", ["scissors", "whitespace", "verbatim"])
def test_a_message_is_judged_as_git_will_store_it(repo, mode):
    repo.learn("No WIP", "--message", "WIP")
    repo.learn("Name the issue", "--subject", "#[0-9]+")
    repo.git("config", "commit.cleanup", mode)
    assert "puts `WIP`" in repo.git("commit", "--allow-empty", env=editor_writes("#42 WIP parser"), code=1).err
    repo.git("commit", "--allow-empty", env=editor_writes("#42"))
    repo.git("config", "commit.cleanup", "strip")
    repo.git("commit", "--allow-empty", "-m", "Fix #1", "-m", "# WIP")


def test_scissors_that_only_the_command_line_asks_for_are_seen_too(repo):
    repo.learn("No WIP", "--message", "WIP")
    repo.write({"README.md": "# WIP\n"})
    repo.git("commit", "-av", "--cleanup=scissors", env=editor_writes("Fix\\n#42 WIP"), code=1)
    repo.git("commit", "-av", env=editor_writes("Fix\\n#42 WIP"))


@pytest.mark.parametrize(
    "name", ["fix\u2028menu", "fix\x85", "main\u00a0", "\u4fee\u6b63/\u30e1\u30cb\u30e5\u30fc", "caf\udce9"]
)
def test_any_branch_name_can_be_pushed(taught, name):
    taught.git("switch", "-qc", name)
    taught.commit({"a": "1"})
    assert taught.shell("git push origin HEAD") == {}
    taught.git("push", "-q", "origin", name)
