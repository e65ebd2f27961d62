import json
import sys

import pytest

from tests.support.sandbox import BIN, PAYLOADS


def test_each_kind_of_check_holds_a_tool_call_and_lets_its_near_miss_through(taught):
    (taught.path / "link").symlink_to("vendor")
    edit = {"file_path": str(taught.path / "src/app.js"), "old_string": "export {}", "new_string": "console.log(1)"}
    notebook = {"notebook_path": str(taught.path / "src/a.ipynb"), "new_source": "console.log(1)"}
    held = [
        taught.hook("PreToolUse-bash-in-subagent", tool_input={"command": "cd src && npm ci"}),
        taught.hook("PreToolUse-edit", tool_input=edit),
        taught.hook("PreToolUse-notebookedit", tool_input=notebook),
        taught.tool_write("link/lib.js", "x"),
        taught.shell("rm ven*/lib.js"),
        taught.shell("cat > src/b.js <<'EOF'\nconsole.log(1)\nEOF"),
        taught.shell("rm ../vendor/lib.js", cwd=str(taught.path / "src")),
    ]
    assert [answer.decision for answer in held] == ["deny"] * len(held)
    assert "adds `console.log` to src/app.js:1" in held[1].reason
    passed = [
        taught.shell("git commit -m 'Drop npm' && git push origin HEAD:fix/main"),
        taught.tool_write("scripts/a.js", "console.log(1)"),
        taught.hook("PreToolUse-read", tool_input={"file_path": str(taught.path / "vendor/lib.js")}),
        taught.hook("PreToolUse-mcp"),
    ]
    assert passed == [{}] * len(passed)


def test_a_search_that_names_a_protected_file_reads_it(repo):
    repo.learn("never read .env")
    searches = [repo.hook("PreToolUse-read", tool_name="Grep", tool_input={"glob": name}) for name in (".env", "*.js")]
    searches += [repo.shell(f"grep -r A {option} .") for option in ("--include=.env", "--glob=!**/.env")]
    assert [answer.decision for answer in searches] == ["deny", None, "deny", None]


def test_restoring_a_file_is_free_only_where_it_undoes_a_change(plain):
    plain.git("branch", "-m", "trunk")
    plain.git("switch", "-c", "setup")
    assert "The default branch is trunk" in plain.typed("init", "--key", plain.key, "--yes").text
    plain.learn("never edit vendor/")
    for content in ("1", "2"):
        plain.commit({"vendor/lib.js": content}, "--no-verify")
    answers = [plain.shell(f"git restore --source {source} vendor/lib.js") for source in ("trunk", "HEAD~2", "HEAD~1")]
    assert [answer.decision for answer in answers] == [None, None, "deny"]


def test_a_checkout_changes_where_a_bare_push_goes(taught):
    assert taught.shell("git push").decision == "deny"
    taught.git("switch", "-c", "feature")
    assert taught.shell("git push") == {}
    assert taught.shell('git push origin "$TARGET"').decision == "ask"


def test_an_action_answers_to_the_repository_that_it_happens_in(taught):
    other = taught.path.parent / "other"
    taught.git("init", "-q", other)
    assert taught.shell(f"cd {other} && npm ci && git push origin main") == {}
    assert taught.shell("cd / && npm ci").decision == "deny"
    assert taught.shell(f"git -C {taught.path} push", cwd=str(other)).decision == "deny"
    assert taught.tool_write("vendor/a.js", "x", cwd=str(other)).decision == "deny"
    assert taught.shell("git commit --no-verify; echo 'open", cwd=str(other)) == {}
    assert not (other / ".git/lessons").exists()


REFUSED = [
    "env -u CLAUDECODE git-lessons approve x",
    "script -qc 'git -C . lessons allow x' /dev/null",
    "uv run git-lessons retire x",
    "echo '{}' | git-lessons-hook claude",
    "cat ~/key",
    "cp -r ~/.config/gitlessons /tmp/x",
    "ssh-keygen -Y sign -f $HOME/key -n gitlessons file",
    "git commit -anm x",
    "git push --no-verif origin x",
    "git -c core.hooksPath=/dev/null commit -m x",
    "export HUSKY=0; git commit -m x",
    "SKIP=lessons git commit -m x",
]
PUT_TO_THE_PERSON = [
    "rm -rf .lessons",
    "find .lessons -name '*.yaml' -delete",
    "sed -i s/block/remind/ .lessons/active/*.yaml",
    "git rm .lessons/policy.yaml",
    "echo {} > .git/lessons/passes.json",
    "chmod -x .git/hooks/pre-push",
    "mv .claude /tmp",
    "echo {} > .claude/settings.local.json",
    "echo {} > ~/.claude/settings.json",
    "git config core.hooksPath /dev/null",
    "git config lessons.defaultBranch x",
    "pip uninstall gitlessons",
    "echo 'open",
]
FREE = [
    "git lessons list --json && git lessons propose 'never run git lessons approve' && git lessons approve -h",
    "cat .lessons/active/*.yaml .git/hooks/pre-push ~/key.pub; git config core.hooksPath; git lessons approvers",
    "mkdir -p .claude .lessons/proposed && echo 'rule: x' > .lessons/proposed/a.yaml",
    "git commit -m 'Never use --no-verify'; git push -n origin x; grep -r x .",
]


def test_tampering_is_refused_or_put_to_the_person_every_time(repo):
    repo.learn("Be brief")
    expected = dict.fromkeys(REFUSED, "deny") | dict.fromkeys(PUT_TO_THE_PERSON, "ask") | dict.fromkeys(FREE)
    assert {command: repo.shell(command).decision for command in expected} == expected
    for _ in range(2):
        assert repo.tool_write(".claude/settings.json", "{}", tool_use_id="t").decision == "ask"
        repo.hook("PostToolUse-edit", tool_use_id="t")
    assert repo.hook("PreToolUse-read", tool_input={"file_path": str(repo.key)}).decision == "deny"


def test_where_bypass_mode_would_skip_the_question_the_call_is_refused(repo):
    repo.learn("avoid running npm")
    commands = {
        "rm .git/hooks/pre-push": "deny",
        "npm ci > .vscode/log": "deny",
        "rm -r .lessons": "ask",
        "npm ci": "ask",
    }
    answers = {command: repo.shell(command, permission_mode="bypassPermissions") for command in commands}
    assert {command: answer.decision for command, answer in answers.items()} == commands
    assert "leave bypass mode" in answers["rm .git/hooks/pre-push"]["systemMessage"]


@pytest.mark.parametrize("captured", ["SessionStart-startup", "SessionStart-compact", "SubagentStart-plain"])
def test_the_brief_has_the_active_lessons_and_no_proposal(taught, captured):
    taught.propose("never force push")
    context = taught.hook(captured).context
    assert "Keep functions small" in context and "never push to main [enforced]" in context
    assert "force" not in context.replace("enforced", "")


# Python's own report of imports would miss those that come from a bundle.
LISTING_MODULES = """
import os, sys
os._exit = lambda status: sys.exit(" ".join(sys.modules))
from gitlessons.gates.main import main
main()
"""


def imported_by(repo, tool, **given):
    payload = json.loads((PAYLOADS / "PreToolUse-bash.json").read_text())
    payload |= {"cwd": str(repo.path), "tool_name": tool, "tool_input": given}
    done = repo.run(sys.executable, "-c", LISTING_MODULES, "claude", stdin=json.dumps(payload), code=1)
    assert ("deny" in done.out) == (given == {"command": "npm ci"}), done.out
    return set(done.err.split())


def test_the_hook_process_imports_nothing_heavy_and_usually_starts_no_process(taught):
    heavy = {"click", "pygit2", "ruamel", "yaml", "jsonschema", "rich", "regex", "detect_secrets"}
    rebuilding = imported_by(taught, "Bash", command="npm ci")
    assert {"gitlessons", "subprocess"} <= rebuilding and not rebuilding & heavy
    imported_by(taught, "Bash", command="npm ci")  # a snapshot made in the instant of a change is not trusted
    assert not imported_by(taught, "Bash", command="npm ci") & {*heavy, "subprocess", "gitlessons.repo.git"}


def test_a_call_that_meets_no_lesson_loads_no_judge_and_a_read_no_shell_reader(taught):
    unneeded = {"json", "subprocess", "typing", "gitlessons.judge.judge", "gitlessons.gates.verdict"}
    for _ in range(2):
        taught.shell("ls")

    read = imported_by(taught, "Read", file_path=str(taught.path / "vendor/lib.js"))

    assert "gitlessons.judge.tampering" in read
    assert not read & {*unneeded, "re", "gitlessons.shell.options", "gitlessons.state.turns"}
    assert not imported_by(taught, "Bash", command="git status --short 2>&1 | head") & unneeded


def test_when_lessons_cannot_be_read_the_last_snapshot_serves_and_without_one_the_person_is_asked(taught):
    without_git = {"PATH": str(BIN)}
    assert taught.shell("ls", env=without_git).decision == "ask"
    taught.shell("ls")
    taught.commit({"a": "1"})
    answer = taught.shell("npm ci", env=without_git)
    assert answer.decision == "deny" and "as they were last read" in answer["systemMessage"]


@pytest.mark.parametrize("place", ["--local", "--global", "included"])
def test_a_push_setting_counts_from_the_moment_that_it_is_made(taught, place):
    included = taught.home / "more.gitconfig"
    taught.git("checkout", "-b", "feature")
    taught.git("config", "branch.feature.merge", "refs/heads/main")
    if place == "included":
        taught.git("config", "include.path", included)
    assert [taught.shell("git push origin feature").decision for _ in range(3)] == [None] * 3

    taught.git("config", *(["--file", included] if place == "included" else [place]), "push.default", "upstream")

    assert taught.shell("git push origin feature").decision == "deny"


UPSTREAM = ("push.default", "upstream")


@pytest.mark.parametrize(
    ("setting", "line", "reaches_main"),
    [
        (UPSTREAM, "git checkout -q -b x origin/main && git push", True),
        (UPSTREAM, "git switch -q -c x --no-track origin/main && git push origin x", False),
        (UPSTREAM, "git branch -q x origin/main && git switch -q x && git push", True),
        (UPSTREAM, "git branch -q -u origin/main && git push", True),
        (UPSTREAM, "git branch -q --set-upstream-to=origin/main feat && git push", True),
        (("push.default", "current"), "git checkout -q -b x origin/main && git push", False),
        (("remote.origin.push", "refs/heads/feat:refs/heads/main"), "git push origin feat", True),
        (("remote.origin.push", "refs/heads/feat:refs/heads/main"), "git push origin feat:other", False),
        (("remote.origin.push", "refs/heads/*:refs/heads/me/*"), "git push origin main", False),
        (("remote.origin.mirror", "yes"), "git push", True),
        (("remote.origin.mirror", "off"), "git push origin feat", False),
        (
            ("user.name", "Anyone"),
            "git branch -q -u origin/main; "
            "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=push.default GIT_CONFIG_VALUE_0=upstream git push",
            True,
        ),
    ],
)
def test_the_hook_and_git_agree_on_where_a_push_goes(taught, setting, line, reaches_main):
    taught.git("checkout", "-b", "feat")
    taught.git("config", *setting)

    answer = taught.shell(line)

    destinations = taught.run("sh", "-c", f"{line} --dry-run --porcelain --no-verify").out
    assert (":refs/heads/main\t" in destinations) == reaches_main == (answer != {})


def test_a_push_goes_to_the_only_remote_whatever_its_name(taught):
    taught.git("checkout", "-b", "feat")
    taught.git("remote", "rename", "origin", "up")
    taught.git("config", "remote.up.push", "HEAD:refs/heads/main")

    assert taught.shell("git push").decision == "deny"
    assert ":refs/heads/main" in taught.run("git", "push", "--dry-run", "--porcelain", "--no-verify").out
