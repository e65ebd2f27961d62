import json

import pytest

from tests.support.sandbox import BIN, Repo
from tests.support.tools import CONDA_BIN, NPM_PATH, needs_conda, needs_npm

pytestmark = pytest.mark.slow

RECORD = 'echo "$(basename "$0") $(cat)" >> "$HOME/ran"\n'


def files_under(*folders):
    found = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mode, path.is_symlink()) for path in found}


def ran(repo):
    path = repo.home / "ran"
    return path.read_text() if path.exists() else ""


def assert_enforced_beside_theirs(repo):
    """Their pre-push hook must be one that runs RECORD."""
    assert ran(repo) == "", "the self-test ran their hook"
    repo.typed("approve", repo.propose("never push to main"), repo.propose("never edit vendor/"), "--yes")
    assert repo.git("push", "origin", "HEAD:main", code=1).text.count("push refused") == 1
    repo.git("push", "origin", "HEAD:feature")
    assert "refs/heads/feature" in ran(repo)
    repo.write({"vendor/lib.js": "changed\n"})
    assert repo.git("commit", "-m", "x", "vendor", code=1).text.count("commit refused") == 1


def assert_enforced_in_a_new_work_tree(repo):
    repo.git("worktree", "add", "-q", "../linked")
    linked = repo.at(repo.path.parent / "linked")
    assert linked.status() == ""
    assert "commit refused" in linked.commit({"vendor/a": "1"}, code=1).text
    assert "push refused" in linked.git("push", "origin", "HEAD:main", code=1).text


def hook(repo, name, content, mode=0o755):
    repo.write({name: content})
    (repo.path / name).chmod(mode)


def test_init_is_safe_to_repeat_and_uninstall_takes_out_only_ours(plain):
    plain.commit({".claude/settings.json": '{\n    "permissions": {"allow": ["Bash(ls)"]}\n}\n'})
    plain.at(plain.home).write({".claude/settings.json": '{"model": "x"}'})
    hook(plain, ".git/hooks/pre-commit", "#!/bin/bash\nset -eu\nexit 0\n")
    hook(plain, ".git/hooks/commit-msg", "#!/bin/sh\nexit 1\n", mode=0o644)
    places = plain.path / ".git/hooks", plain.path / ".claude", plain.home / ".claude"
    theirs, config = files_under(*places), plain.git("config", "--local", "-l").out

    plain.init()
    installed, head = files_under(*places), plain.head()
    assert plain.status() == ""
    plain.commit({"a": "1"})  # their commit-msg hook was switched off, and still is
    plain.git("reset", "--hard", head)
    plain.init()
    assert (files_under(*places), plain.head()) == (installed, head)

    assert "--team" in plain.typed("uninstall").text and plain.status() == ""
    assert plain.shell("git lessons retire x") == {}
    plain.typed("uninstall", "--team")
    assert files_under(*places) == theirs
    assert plain.git("config", "--local", "-l").out == f"{config}lessons.key={plain.key}\n"
    assert (plain.path / ".lessons/policy.yaml").exists()


def test_uncommitted_settings_of_the_persons_are_merged_but_not_committed(plain):
    plain.write({".claude/settings.json": '{"model": "private"}'})
    said = plain.typed("init", "--key", plain.key, answers="yn").text
    assert ".claude/settings.json" in said.partition("once you commit")[2] and "signs without asking" in said
    assert json.loads((plain.path / ".claude/settings.json").read_text()).keys() == {"model", "hooks"}
    assert "settings.json" not in plain.git("ls-files").out
    assert not (plain.home / ".claude").exists()


@pytest.mark.parametrize("kind", ["shell", "link", "other language", "hooksPath"])
def test_a_hook_that_was_there_still_runs_with_its_input(plain, kind):
    plain.with_remote()
    if kind == "link":
        hook(plain, "scripts/dispatch", f"#!/bin/sh\n{RECORD}")
        (plain.path / ".git/hooks/pre-push").symlink_to("../../scripts/dispatch")
    elif kind == "other language":
        python = 'import os, sys\nopen(os.environ["HOME"] + "/ran", "a").write("pre-push " + sys.stdin.read())\n'
        hook(plain, ".git/hooks/pre-push", f"#!/usr/bin/env python3\n{python}")
    else:
        hook(plain, f"{'.git/hooks' if kind == 'shell' else '.githooks'}/pre-push", f"#!/bin/sh\n{RECORD}exit 0\n")
    if kind == "hooksPath":
        plain.git("config", "core.hooksPath", ".githooks")
    places = [plain.path / name for name in (".git/hooks", "scripts", ".githooks")]
    theirs = files_under(*places)

    assert_enforced_beside_theirs(plain.init())

    assert ran(plain).startswith("pre-push ")
    plain.typed("uninstall", "--yes")
    assert files_under(*places) == theirs


@pytest.mark.parametrize("first", ["pre-commit", "lessons"])
def test_beside_the_pre_commit_framework(plain, first):
    hook(plain, "record", '#!/bin/sh\necho "$PRE_COMMIT_REMOTE_BRANCH" >> "$HOME/ran"\n')
    theirs = "{id: record, name: record, entry: ./record, language: script, always_run: true}"
    plain.commit({".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{theirs}]}}]\n"})
    plain.with_remote()
    steps = [lambda: plain.run("pre-commit", "install", "-t", "pre-commit", "-t", "pre-push"), plain.init]
    for step in steps if first == "pre-commit" else reversed(steps):
        step()
    plain.lessons("doctor")
    assert_enforced_beside_theirs(plain)
    plain.typed("uninstall", "--yes")
    plain.run("grep", "-r", "lessons_hook", ".git/hooks", code=1)


@needs_npm("husky")
def test_beside_husky(tmp_path):
    repo = Repo.person(tmp_path, programs=[BIN, *NPM_PATH]).start().with_remote()
    repo.commit({".husky/pre-push": RECORD})
    repo.run("husky")
    repo.init()
    repo.run("husky")  # as every npm install does
    assert_enforced_beside_theirs(repo)
    assert_enforced_in_a_new_work_tree(repo)
    repo.typed("uninstall", "--yes")
    assert ".husky" not in repo.status()

    repo.git("reset", "--hard")
    repo.lessons("install")
    repo.commit()
    repo.typed("uninstall", "--yes")
    assert repo.status() == ""
    repo.commit({"vendor/a": "1"})


@needs_npm("lefthook")
@pytest.mark.parametrize("local", ["", "# mine\npre-push:\n    follow: true\n\ncolors: false\n"])
def test_beside_lefthook(tmp_path, local):
    repo = Repo.person(tmp_path, programs=[BIN, *NPM_PATH]).start().with_remote()
    config = "pre-push:\n  scripts:\n    record: {runner: sh, use_stdin: true}\n"
    repo.commit({"lefthook.yml": config, ".lefthook/pre-push/record": RECORD.replace("$(cat)", "refs/heads/feature")})
    repo.write({"lefthook-local.yml": local} if local else {})
    repo.run("lefthook", "install")
    repo.init()
    assert "lefthook-local" not in repo.status()
    repo.run("lefthook", "install", "--force")
    repo.lessons("doctor")
    assert_enforced_beside_theirs(repo)
    assert_enforced_in_a_new_work_tree(repo)

    repo.typed("uninstall", "--yes")
    left = repo.path / "lefthook-local.yml"
    assert (left.read_text() if left.exists() else "") == local
    repo.run("grep", "-r", "lessons_hook", ".git/hooks", code=1)


@needs_conda("git")
def test_a_current_git_runs_ours_once_and_keeps_running_them_when_another_manager_takes_over(tmp_path):
    repo = Repo.person(tmp_path, programs=[BIN, CONDA_BIN]).start().with_remote()
    hook(repo, ".git/hooks/pre-push", f"#!/bin/sh\n{RECORD}")
    assert_enforced_beside_theirs(repo.init())
    repo.git("config", "core.hooksPath", ".elsewhere")
    assert "push refused" in repo.git("push", "origin", "HEAD:main", code=1).err


def test_a_fresh_clone_enforces_at_once_in_the_agent_and_after_install_in_git(taught, tmp_path):
    colleague = Repo.person(tmp_path, "colleague")
    colleague.git("clone", "-q", taught.remote, ".")
    assert colleague.shell("npm ci").decision == "deny"
    colleague.lessons("install")
    assert colleague.status() == ""
    colleague.commit({"vendor/a": "1"}, code=1)
    colleague.typed("allow", "never-edit")  # which needs no key
    colleague.commit()


def test_uninstalling_one_clone_leaves_the_users_hooks_to_the_others(taught):
    taught.git("clone", "-q", ".", "../second")
    second = taught.at(taught.path.parent / "second")
    second.lessons("install")
    taught.typed("uninstall", "--yes")
    assert "git-lessons-hook" in (taught.home / ".claude/settings.json").read_text()
    assert (taught.shell("npm ci").decision, second.shell("npm ci").decision) == (None, "deny")
    taught.lessons("install")
    assert taught.shell("npm ci").decision == "deny"


def test_doctor_says_when_hooks_ran_and_how_to_mend_them(repo):
    def rows(code):
        return {row["name"]: row for row in json.loads(repo.lessons("doctor", "--json", code=code).out)[::-1]}

    repo.shell("ls")
    healthy = rows(0)
    assert healthy["git pre-push"]["last_ran"] and healthy["Claude Code before-tool"]["last_ran"]
    assert not healthy["git pre-commit"]["last_ran"]
    assert "--owner" in healthy["owners"]["mend"]

    repo.git("config", "--remove-section", "hook.lessons-pre-push")
    (repo.path / ".git/hooks/pre-push").chmod(0o644)
    repo.write({".claude/settings.local.json": '{"disableAllHooks": true}'})
    broken = rows(1)
    assert (broken["git pre-push"]["state"], broken["git pre-push"]["mend"]) == ("broken", "git lessons install")
    assert "disableAllHooks" in broken["Claude Code"]["mend"]
    assert "not every hook fires" in repo.lessons("install", code=1).err
    assert rows(1)["git pre-push"]["state"] == "ok"


def test_a_projects_own_command_is_left_alone_by_init_and_by_uninstall(plain):
    plain.commit({".claude/commands/learn.md": "Teach me $ARGUMENTS\n"})
    plain.init()
    assert (plain.path / ".claude/commands/lessons.md").exists() and plain.status() == ""
    plain.typed("uninstall", "--team", "--yes")
    assert [path.read_text() for path in (plain.path / ".claude/commands").iterdir()] == ["Teach me $ARGUMENTS\n"]


def test_settings_without_the_hooks_that_only_listen_are_not_broken(repo):
    for path in (repo.path / ".claude/settings.json", repo.home / ".claude/settings.json"):
        settings = json.loads(path.read_text())
        del settings["hooks"]["Interrupt"]
        path.write_text(json.dumps(settings))
    assert "are not heard" in repo.lessons("doctor").text
    repo.lessons("install")
    assert "are not heard" not in repo.lessons("doctor").text
