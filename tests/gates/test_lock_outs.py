"""Each way to be stuck gives one clear message, with a way out that works."""

import json
import os
import re
import shutil
import sys

import pytest

from tests.support.chat import Chat
from tests.support.sandbox import AGENT, BIN, SYSTEM_PATH, Repo
from tests.support.tools import CONDA_BIN, needs_conda

pytestmark = pytest.mark.slow

LAUNCHERS = {
    "no interpreter": "#!/gone/bin/python\n",
    "no package": f"#!{sys.executable}\nimport gitlessons_is_gone\n",
}


@pytest.fixture(params=LAUNCHERS)
def broken(request, taught):
    """The program is there, and cannot start."""
    launcher = taught.home / "git-lessons-hook"
    launcher.write_text(LAUNCHERS[request.param])
    launcher.chmod(0o755)
    taught.git("config", "lessons.hook", launcher)
    taught.env["PATH"] = ":".join([str(taught.home), *SYSTEM_PATH])
    return taught


@pytest.mark.parametrize("git", [[], pytest.param([CONDA_BIN], marks=needs_conda("git"))])
def test_a_git_hook_that_cannot_start_lets_the_commit_and_the_push_go_ahead(broken, git):
    broken.env["PATH"] = ":".join([*map(str, git), broken.env["PATH"]])
    for said in (broken.commit({"vendor/a": "1"}).err, broken.git("push", "-q").err):
        assert said.count("\n") == 1 and "cannot start" in said and "git lessons install" in said
    broken.env["PATH"] = f"{BIN}:{broken.env['PATH']}"
    broken.commit({"vendor/a": "2"}, code=1)


def test_an_agents_hook_that_cannot_start_stops_no_call_and_says_so_once(broken):
    hooks = json.loads((broken.path / ".claude/settings.json").read_text())["hooks"]
    for event, (group,) in hooks.items():
        done = broken.run("sh", "-c", f"({group['hooks'][0]['command']}) 2>/dev/null", env={"CLAUDE_PROJECT_DIR": "."})
        assert ("cannot start" in done.out) == (event == "SessionStart")


def test_a_missing_library_lets_the_commit_go_ahead(repo):
    repo.learn("No clocks", "--pattern", r"now\(\)")
    repo.lessons("check")
    repo.write({repo.home / "shadow/re2.py": "raise ImportError('re2 is gone')", "a.py": "now()"})
    assert "cannot start" in repo.commit(env={"PYTHONPATH": str(repo.home / "shadow")}).err


@pytest.mark.parametrize("options", [[], ["--key", "new-key"]])
def test_a_forgotten_passphrase_is_replaced_by_refounding(plain, options):
    plain.typed("init", "--yes")
    lesson, old = plain.learn("never use npm"), (plain.home / ".config/gitlessons/approval_key").read_bytes()
    assert "init --refound" in plain.typed("retire", lesson, "--yes", passphrases=["wrong"], code=1).text

    plain.typed("init", "--refound", "--yes", *options, passphrases=[*["wrong"] * (not options), "new one", "new one"])

    plain.typed("level", lesson, "ask", "--yes", passphrases=["new one"])
    assert plain.levels() == {lesson: "ask"} and (plain.home / ".config/gitlessons/approval_key").read_bytes() == old


def test_a_mistyped_passphrase_changes_nothing_and_an_approver_can_ask_for_a_new_key(plain):
    plain.typed("init", "--yes")
    head = plain.head()
    plain.typed("init", "--refound", "--yes", passphrases=["wrong"], answers="n", code=1)
    assert plain.head() == head and len(list(plain.home.glob(".config/gitlessons/approval_key*"))) == 2
    assert "approvers add" in plain.typed("approvers", "join", passphrases=["wrong", "new one", "new one"]).text


def with_keygen(repo, line):
    repo.write({repo.home / "bin/ssh-keygen": f'#!/bin/sh\n{line}\nexec {shutil.which("ssh-keygen")} "$@"\n'})
    (repo.home / "bin/ssh-keygen").chmod(0o755)
    return {"PATH": f"{repo.home}/bin:{repo.env['PATH']}", "DISPLAY": ":0"}


def test_the_key_has_its_passphrase_where_a_display_would_make_ssh_keygen_use_none(plain):
    env = with_keygen(plain, 'case "$*" in *ed25519*) [ -z "${DISPLAY+set}" ] || set -- "$@" -N "" ;; esac')
    plain.typed("init", "--yes", env=env)
    plain.run("ssh-keygen", "-y", "-P", "", "-f", plain.home / ".config/gitlessons/approval_key", code=255)


def test_a_key_that_came_out_without_its_passphrase_is_not_kept(plain):
    env = with_keygen(plain, 'case "$*" in *ed25519*) set -- "$@" -N "" ;; esac')
    assert "did not give the new key your passphrase" in plain.typed("init", "--yes", env=env, code=1).text
    assert not list(plain.home.glob(".config/gitlessons/approval_key*")) and not (plain.path / ".lessons").exists()


needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a repository to another user")


@needs_root
@pytest.mark.parametrize("has_snapshot", [False, True])
def test_another_users_repository_gives_one_notice_with_the_cure(taught, has_snapshot):
    taught.shell("ls")
    taught.run("chown", "-R", "nobody", ".")
    if not has_snapshot:
        shutil.rmtree(taught.path / ".git/lessons/snapshots")
    first = taught.shell("ls")
    assert first.decision is None and [taught.shell("ls"), taught.hook("PreToolUse-read")] == [{}, {}]
    assert taught.shell("npm ci").decision in ("ask", "deny")
    doctor = taught.lessons("doctor", code=3).err
    cure = re.search("git config .*", first["systemMessage"])[0]
    assert cure in doctor and "git init" not in doctor
    taught.run("sh", "-c", cure)
    assert taught.shell("npm ci").decision == "deny" and taught.shell("make") == {}


@needs_root
def test_another_users_private_state_stops_nobody(taught):
    unprivileged = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    if not shutil.which("setpriv") or taught.run(*unprivileged, "true", code=None).code:
        pytest.skip("root cannot give up its right to read everything here")
    taught.run("chown", "-R", "nobody", ".git/lessons")
    for command, expected in (("ls", ""), ("npm ci", '"deny"')):
        call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}
        answer = taught.run(*unprivileged, "git-lessons-hook", "claude", stdin=json.dumps(call), env=AGENT).out
        assert expected in answer and bool(answer) == bool(expected)
    assert "another user owns this clone's private state" in taught.run(*unprivileged, "git", "lessons").err
    taught.run(*unprivileged, "git", "commit", "--allow-empty", "-m", "Work")


def test_a_large_clean_file_passes_every_gate_and_a_banned_word_in_one_is_found(repo):
    repo.learn('never write "FIXME" in any file')
    repo.git("switch", "-qc", "data")
    rows = "1234567,some text,89.5\n" * 1_050_000
    repo.hook("UserPromptSubmit-typed")
    repo.script_writes({"data.csv": rows})
    assert repo.hook("Stop-plain") == {}
    repo.commit()
    repo.git("push", "-q", "origin", "data")
    repo.lessons("check", "--range", "main..HEAD")
    repo.script_writes({"data.csv": f"{rows}FIXME\n"})
    assert "data.csv:1050001" in repo.hook("Stop-plain").reason


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".gemini/settings.json", '{"hooksConfig": true, "note": "git-lessons-hook"}'),
        ("~/.codex/config.toml", "features = 3"),
        ("~/.codex/config.toml", "hooks = {state = {a = 1}}"),
        (".codex/config.toml", 'mcp_servers = "lessons"'),
        (".mcp.json", '["lessons"]'),
    ],
)
def test_settings_of_the_wrong_shape_are_named(tmp_path, name, content):
    repo = Repo.person(tmp_path).start().init("--agent", "codex", "--agent", "gemini", "--agent", "claude")
    repo.write({name.replace("~", str(repo.home)): content})
    said = repo.lessons("doctor", code=None).text + repo.typed("uninstall", "--team", "--yes", code=None).text
    assert re.search(rf"{name.lstrip('~')}: \S+ must be a", said)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("counts.json", {"lessons": []}),
        ("passes.json", {"suspended": []}),
        ("kept.json", {"a": 1}),
        ("tightened.json", {"ID": 1}),
        ("seen.json", {"versions": 3}),
    ],
)
def test_state_of_the_wrong_shape_is_set_aside(taught, name, data):
    taught.write({f".git/lessons/{name}": json.dumps({"format": 1, "data": data}).replace("ID", taught.ids["npm"])})
    assert "never push to main" in taught.lessons().out and f"{name} was damaged" in taught.lessons("doctor").out
    assert taught.shell("npm ci").decision == "deny"


def spoiled(value, depth):
    """With everything at that depth turned into another type."""
    if depth == 0:
        return 7 if isinstance(value, (str, list, dict)) else "seven"
    if isinstance(value, dict):
        return {key: spoiled(each, depth - 1) for key, each in value.items()}
    return [spoiled(each, depth - 1) for each in value] if isinstance(value, list) else value


@pytest.mark.slow
@pytest.mark.parametrize("depth", range(1, 7))
def test_no_state_file_of_any_wrong_shape_stops_a_command_or_a_hook(taught, depth):
    chat = Chat(taught)
    chat.say("Never use yarn.")
    chat.say("yes")
    chat.say("No, that is the wrong file.")
    taught.learn("Check first", "--run", "make test", "--before", "commit")
    taught.lessons("tighten", taught.ids["vendor"], "--path", "dist/")
    chat.prompt("Go on.")
    chat.ran("make test")
    chat.wrote("src/a.js", "1")
    chat.attempt("npm ci")
    taught.typed("allow", "use-pnpm", "--yes")
    chat.stop()
    chat.attempt("git push")
    for path in (taught.path / ".git/lessons").rglob("*"):
        if path.suffix in (".json", ".turn") and path.stat().st_size:
            stored = json.loads(path.read_text())
            path.write_text(json.dumps(stored | {"data": spoiled(stored["data"], depth)}))

    for command in ([], ["doctor"], ["stats"], ["signals"], ["show", "never-push"], ["check"]):
        taught.lessons(*command)
    assert chat.attempt("git push").decision == "deny"
    chat.stop()
    chat.prompt("Go on.")
    chat.ran("make test")
    chat.stop()
