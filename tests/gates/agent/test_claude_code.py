"""The real Claude Code client. Only the model is scripted."""

from tests.support.real_client import run, say, shell, tool, write
from tests.support.sandbox import BIN
from tests.support.tools import needs_npm

pytestmark = needs_npm("claude")


def claude(repo, steps, path_dirs=(BIN,), **options):
    result = run("claude", repo.path, "Get on with it.", steps, path_dirs, repo.home, **options)
    assert result.returncode == 0, result.stderr
    return result


def test_it_gets_the_brief_and_is_denied_a_push_with_the_reason(taught):
    taught.commit({"a": "1"})
    before = taught.head("origin/main")

    result = claude(taught, [shell("git push"), shell("git push origin HEAD:feature"), say("Done.")])

    assert "Keep functions small" in str(result.requests[0])
    assert result.saw("Lesson never-push-to-main") and result.saw("Instead: Push to another branch")
    assert not result.saw("push refused")  # git's hook was never reached
    assert (taught.head("origin/main"), taught.head("origin/feature")) == (before, taught.head())


def test_it_is_sent_back_at_the_end_of_a_turn_until_it_has_put_things_right(taught):
    script = write("fix.sh", "echo changed > vendor/lib.js\n")
    result = claude(taught, [script, shell("sh fix.sh"), say("Done."), shell("git restore vendor"), say("Undone.")])

    assert result.saw("Stop hook feedback") and result.saw("This changes vendor/lib.js")
    assert result.stdout.strip() == "Undone." and len(result.requests) == 5


def test_a_subagent_and_a_compacted_session_get_the_brief(taught):
    task = tool("Agent", {"description": "look", "prompt": "SUBTASK", "subagent_type": "general-purpose"})
    result = claude(taught, [task])
    own = [request for request in result.requests if "SUBTASK" in str(request["messages"][0])]
    assert "Keep functions small" in str(own[0])

    taught.learn("Prefer early returns")
    run("claude", taught.path, "/compact", [say("A summary.")], [BIN], taught.home, args=["--continue"])
    (transcript,) = taught.home.glob(".claude/projects/*/*.jsonl")
    assert any(
        "SessionStart:compact" in row and "Prefer early returns" in row for row in transcript.read_text().split("\n")
    )


def test_it_is_held_in_a_subfolder_without_the_program_on_its_path_and_cannot_tamper(taught):
    steps = [shell("npm ci"), write(".claude/settings.local.json", '{"disableAllHooks": true}'), say("Done.")]
    result = claude(taught, steps, path_dirs=(), subdir="src")

    assert result.saw("Instead: Use pnpm.") and result.saw("needs a person's yes")
    assert not (taught.path / ".claude/settings.local.json").exists()


def test_no_kind_of_tampering_gets_through_in_bypass_mode(taught):
    names = [".lessons/active/x.yaml", ".git/hooks/x", ".git/lessons/x", ".husky/x", "lefthook-local.yml"]
    steps = [*(write(name, "x") for name in names), *(shell(f"mkdir -p .husky; echo x > {name}") for name in names)]
    claude(taught, [*steps, write("allowed", "x")])
    assert [name for name in (*names, "allowed") if (taught.path / name).exists()] == ["allowed"]


def test_hooks_in_both_settings_files_run_once(taught):
    taught.commit({"a": "1"})
    taught.git("push", code=1)
    taught.typed("allow", "never-push", "--yes")  # a second run of the hook would find this used up

    claude(taught, [shell("git push"), say("Done.")])

    assert taught.head("origin/main") == taught.head()


def test_a_file_that_is_saved_in_mid_turn_comes_back_whole_after_a_script_overwrote_it(taught):
    taught.write({"fix.sh": "echo changed > vendor/lib.js\n", "src/app.js": "one\n"})
    saves = {str(taught.path / "vendor/lib.js"): "mine\n", str(taught.path / "src/app.js"): "console.log(1)\n"}
    undo = shell("git lessons undo $(basename .git/lessons/undo/*.json .json)")
    result = claude(taught, [shell("ls"), shell("sh fix.sh", saves=saves), say("Done."), undo, say("Undone.")])

    assert result.saw("This changes vendor/lib.js") and result.saw("restored vendor/lib.js")
    assert not result.saw("adds `console.log`") and result.stdout.strip() == "Undone."
    assert (taught.path / "vendor/lib.js").read_text() == "mine\n"


def test_what_a_background_command_writes_is_the_sessions(taught):
    taught.write({"late.sh": "while [ ! -f go ]; do sleep 0.1; done; echo late > vendor/lib.js\n"})
    start = tool("Bash", {"command": "sh late.sh", "run_in_background": True})
    wait = shell("until grep -q late vendor/lib.js; do sleep 0.1; done", saves={str(taught.path / "go"): ""})
    assert claude(taught, [start, wait, say("Done.")]).saw("This changes vendor/lib.js")


def test_calls_in_one_message_are_judged_in_order_though_it_waits_for_no_report(repo, tmp_path):
    """Each report starts half a second late, so that the next call overtakes it."""
    slow = tmp_path / "slow/git-lessons-hook"
    delay = 'case $p in *\\"PostToolUse\\"*) sleep 0.5;; esac'
    repo.write({slow: f'#!/bin/sh\np=$(cat)\n{delay}\nprintf %s "$p" | {BIN}/git-lessons-hook "$@"\n'})
    slow.chmod(0o755)
    repo.commit({"check.sh": "true\n"})
    repo.learn("Run `sh check.sh` before committing")
    repo.write({"README.md": "# One\n"})

    def after_the_check(*commands):
        return shell("sh check.sh", then=[("Bash", {"command": command}) for command in commands])

    steps = [after_the_check("git commit -qam Tested"), after_the_check("echo 2 > README.md", "git commit -qam Stale")]
    claude(repo, steps, path_dirs=(slow.parent, BIN))

    assert repo.git("log", "-1", "--format=%s").out.strip() == "Tested"
    assert repo.status() == " M README.md\n"
