"""The run, together, branch, tool and reply checks, and the forms of path and message, at every gate."""

import pytest

from tests.gates.agent.test_claude_code import claude
from tests.support.real_client import say, shell, tool, write
from tests.support.sandbox import AGENT, copy_of
from tests.support.tools import needs_npm

RULES = [
    "Run `sh check.sh` before every commit",
    "run make gen after changing schema/",
    "Update NEWS.md when lib/ changes",
    "Never commit on release",
    "Branch names must start with `fix/`",
    "Never use WebSearch",
    "Don't use the demo MCP server",
    'Never say "sorry"',
    "Keep commit subjects under 30 characters",
    "never commit .env",
    "Never edit existing files in db/",
    "never edit files in Café/",
]


@pytest.fixture(scope="session")
def strict_template(founded_template, tmp_path_factory):
    repo = copy_of(founded_template, tmp_path_factory.mktemp("strict"))
    repo.commit({"check.sh": "test ! -e broken\n", "db/1.sql": "one\n"})
    repo.typed("approve", *map(repo.propose, RULES), "--yes")
    repo.git("push", "-q")
    return repo


@pytest.fixture
def strict(strict_template, tmp_path):
    repo = copy_of(strict_template, tmp_path)
    repo.git("switch", "-qc", "fix/total")
    repo.hook("UserPromptSubmit-typed")
    return repo


def ran(repo, command, captured="PostToolUse-bash"):
    answer = repo.hook(captured, tool_input={"command": command})
    assert answer.decision is None
    return str(answer)


def test_a_commit_needs_a_success_that_was_seen_after_the_last_change(strict):
    def refusal():
        return strict.shell("git commit -am Fix").reason or ""

    strict.write({"src/app.js": "one\n"})
    assert "has not been run" in refusal()
    assert "this run does not count" in ran(strict, "sh check.sh | tail")
    assert "was piped" in refusal()
    assert "in the foreground" in ran(strict, "sh check.sh", "PostToolUse-bash-background")
    assert "in the background" in refusal()
    ran(strict, "sh check.sh && grep a b", "PostToolUse-bash-grep-exit-1")
    assert "part of a command that failed" in refusal()
    assert ran(strict, "./check.sh") == "{}"
    assert refusal() == ""
    strict.write({"src/app.js": "two\n"})
    assert "last ran before src/app.js changed" in refusal()
    strict.write({"src/app.js": "one\n"})
    assert refusal() == ""
    ran(strict, "sh check.sh", "PostToolUseFailure-bash-exit-3")
    assert "`sh check.sh` failed" in refusal()


def test_gits_hook_holds_an_agents_commit_to_the_run_and_never_a_persons(strict):
    assert "has not been run" in strict.commit({"a": "1"}, env=AGENT, code=1).err
    assert strict.shell("sh check.sh && git commit -m Fix", tool_use_id="call") == {}
    strict.commit(env=AGENT)
    strict.hook("PostToolUse-edit", tool_use_id="call")
    strict.commit({"a": "2"}, env=AGENT, code=1)
    strict.commit()


def test_a_turn_ends_only_once_its_changes_have_had_what_they_need(strict):
    strict.script_writes({"schema/a.json": "{}", "lib/a.py": "1"})
    reason = strict.hook("Stop-plain").reason
    assert "`make gen` has not been run" in reason and "changes lib/a.py but not NEWS.md" in reason
    ran(strict, "make gen")
    strict.write({"NEWS.md": "- a"})
    assert strict.hook("Stop-after-block") == {}

    strict.hook("UserPromptSubmit-typed", prompt_id="turn-2")
    strict.script_writes({"lib/a.py": "2"})
    assert strict.hook("Stop-plain") == {}  # the branch has its line of news, and schema/ is as it was


def test_files_that_go_together_are_judged_over_the_whole_branch_at_push_and_in_ci(strict):
    strict.commit({"lib/a.py": "1"})
    assert "but not NEWS.md" in strict.git("push", "origin", "HEAD", code=1).err
    assert "lib/a.py" in strict.lessons("check", "--range", "main..HEAD", code=1).out
    strict.commit({"NEWS.md": "- a"})
    strict.git("push", "-q", "origin", "HEAD")
    strict.commit({"lib/a.py": "2"})
    strict.git("push", "-q", "origin", "HEAD")
    strict.lessons("check", "--range", "main..HEAD")


def test_branches_are_held_before_the_tool_at_commit_and_at_push(strict):
    assert "Name it like fix/*" in strict.shell("git checkout -b wip").reason
    strict.git("switch", "-qc", "release")
    assert "commits on release" in strict.shell("git commit -m x").reason
    assert "commits on release" in strict.commit({"a": "1"}, code=1).err
    assert "a branch named release" in strict.git("push", "origin", "release", code=1).err
    strict.git("tag", "v1")
    strict.git("push", "-q", "origin", "v1", "release:lessons/x")


def test_a_tool_a_server_and_a_reply_are_held(strict):
    assert "calls the tool mcp__demo__echo" in strict.hook("PreToolUse-mcp").reason
    assert strict.hook("PreToolUse-mcp", tool_name="mcp__demos__echo") == {}
    assert "puts `Sorry` in the reply" in strict.hook("Stop-plain", last_assistant_message="Sorry, done.").reason
    assert strict.hook("Stop-after-block") == {}


def test_a_long_subject_is_held_at_every_gate(strict):
    subject = "Put the total right at very long last"
    assert "37 characters" in strict.shell(f"sh check.sh && git commit -m '{subject}'").reason
    assert "37 characters" in strict.commit({"a": "1"}, message=subject, code=1).err
    with strict.running():
        strict.commit(None, "--no-verify", message=subject)
    assert "37 characters" in strict.hook("Stop-plain").reason
    assert "37 characters" in strict.git("push", "origin", "HEAD", code=1).err
    assert "37 characters" in strict.lessons("check", "--range", "main..HEAD", code=1).out


def test_a_file_that_may_not_be_committed_may_still_be_written(strict):
    assert strict.tool_write(".env", "A=1") == {} and strict.shell("git add -f .env").decision == "deny"
    assert "commits .env" in strict.commit({".env": "A=1"}, code=1).err
    assert strict.hook("Stop-plain") == {}

    strict.commit(None, "--no-verify")
    strict.git("rm", "-q", ".env")
    strict.commit()
    assert "commits .env" in strict.git("push", "origin", "HEAD", code=1).err
    assert "commits .env" in strict.lessons("check", "--range", "main..HEAD", code=1).out


def test_a_file_is_existing_only_once_the_default_branch_has_it(strict):
    assert strict.tool_write("db/1.sql", "x").decision == "deny" and strict.tool_write("db/2.sql", "x") == {}
    strict.commit({"db/2.sql": "two"})
    assert strict.tool_write("db/2.sql", "x") == {}
    with strict.running():
        strict.commit({"db/2.sql": "mended"})
    assert strict.hook("Stop-plain") == {}
    with strict.running():
        strict.commit({"db/1.sql": "changed"}, code=1)
    assert "db/1.sql" in strict.hook("Stop-plain").reason


def test_a_path_is_known_under_every_spelling_that_reaches_it(strict):
    (strict.path / "link").symlink_to("Café")
    for name in ("Cafe\u0301/a", "Café\\a", "link/a"):
        assert strict.tool_write(name, "x").decision == "deny", name
    assert strict.tool_write("CAFÉ/a", "x") == {} and strict.shell("rm link") == {}

    strict.git("config", "core.ignoreCase", "true")
    assert strict.tool_write("CAFÉ/a", "x").decision == "deny"
    assert strict.tool_write(".GIT/hooks/pre-push", "x").decision == "ask"
    strict.commit({"CAFÉ/a": "x"}, code=1)


def test_an_allowed_change_that_was_committed_does_not_send_the_turn_back(strict):
    assert strict.tool_write("Café/a", "x").decision == "deny"
    strict.typed("allow", "never-edit-files-in-caf", "--yes")
    assert strict.tool_write("Café/a", "x") == {}
    strict.commit({"Café/a": "x"})
    assert strict.hook("Stop-plain") == {}


@needs_npm("claude")
def test_claude_code_is_held_to_a_run_a_tool_and_its_words(strict):
    before = strict.head()
    steps = [
        tool("WebSearch", {"query": "totals"}),
        write("broken", "x"),
        shell("sh check.sh"),
        shell("git add -A && git commit -m Broken"),
        shell("mv broken whole && sh check.sh && git add -A && git commit -m Whole"),
        say("Sorry, done."),
        say("Done."),
    ]
    result = claude(strict, steps)

    assert result.saw("calls the tool WebSearch") and result.saw("`sh check.sh` failed")
    assert strict.git("log", "--format=%s", f"{before}..").out == "Whole\n" and result.stdout.strip() == "Done."


def test_a_formatter_after_the_run_spoils_it_only_if_it_changes_something(strict):
    line = "sh check.sh && ruff format . && git commit -m Fix"
    strict.write({"a": "1"})
    assert strict.shell(line, tool_use_id="first") == {}
    assert "last ran before a changed" in strict.commit({"a": "formatted"}, env=AGENT, code=1).err
    strict.hook("PostToolUse-bash", tool_input={"command": line}, tool_use_id="first")
    assert strict.shell("git commit -m Fix").decision == "deny"
    assert strict.shell(line) == {}
    strict.commit(env=AGENT)


def is_commit_refused(repo):
    return repo.shell("git commit -am Fix").decision == "deny"


@pytest.fixture
def formatting(repo):
    repo.commit({"a": "0"})
    repo.learn("Run `make fmt` before committing")
    repo.write({"a": "1"})
    return repo


@pytest.mark.parametrize(
    "line", ["make fmt && ruff check .", "make fmt && pytest tests/test_agent.py", "make fmt && npm run lint:fix"]
)
def test_a_required_formatter_is_not_spoilt_by_its_own_changes(formatting, line):
    formatting.script_writes({"a": "formatted"}, command=line)
    assert not is_commit_refused(formatting)


def test_what_one_required_run_writes_spoils_no_other(formatting):
    formatting.learn("Run `buf generate` before committing")
    formatting.script_writes({"b": "generated"}, command="buf generate")
    formatting.script_writes({"a": "formatted", "b": "formatted"}, command="make fmt | cat && make fmt")
    assert not is_commit_refused(formatting)
    formatting.write({"a": "edited"})
    formatting.script_writes({"a": "formatted again"}, command="make fmt")
    assert is_commit_refused(formatting)
    formatting.script_writes({"b": "generated again"}, command="buf generate")
    assert not is_commit_refused(formatting)
    formatting.script_writes({"a": "edited by a script"}, command="python edit.py && make fmt")
    assert is_commit_refused(formatting)


def test_a_removed_log_and_a_stash_that_is_popped_spoil_no_run(formatting):
    formatting.script_writes({"fmt.log": "Done"}, command="make fmt > fmt.log")
    (formatting.path / "fmt.log").unlink()
    assert not formatting.shell("git stash -u && git checkout -b fix/a && git stash pop && git commit -am a").decision
    assert formatting.shell("git stash pop && git commit -am a").decision == "deny"


def test_only_what_git_sees_here_spoils_a_run_and_only_a_run_here_counts(strict):
    strict.write({".gitignore": "cache/\n", "cache/a": "1"})
    ran(strict, f"cd {strict.home} && sh check.sh")
    ran(strict, "git stash && sh check.sh && git stash pop")
    assert "the stashed work" in strict.shell("git commit -am Fix").reason
    ran(strict, "sh check.sh && rm -r cache")
    assert strict.shell("rm -rf cache absent && mkdir logs && git commit -am Fix") == {}
    assert strict.shell("rm check.sh && git commit -am Fix").decision == "deny"


def test_what_a_squash_merge_brings_is_not_the_turns(strict):
    strict.git("switch", "-qc", "theirs")
    strict.commit({"Café/a": "x"}, "--no-verify", message="Theirs")
    strict.git("switch", "-q", "-")
    strict.hook("UserPromptSubmit-typed", prompt_id="turn-2")
    strict.git("merge", "-q", "--squash", "theirs")
    ran(strict, "sh check.sh")
    strict.commit(env=AGENT)
    assert strict.hook("Stop-plain") == {}


def test_a_branch_of_the_remote_and_a_scratch_repository_are_not_held(strict):
    assert strict.shell("git checkout -b bot/x origin/bot/x") == {}
    assert strict.shell("cd $(mktemp -d) && git init && git commit -m 'A subject that is far too long for us'") == {}
    assert "a branch named hotfix" in strict.shell("git worktree add ../hotfix").reason


def test_a_persons_save_neither_calls_for_a_run_nor_makes_one_stale(strict):
    strict.write({"schema/mine.json": "1", "lib/mine.py": "1"})
    assert strict.hook("Stop-plain") == {}
    strict.script_writes({"schema/a.json": "{}"})
    ran(strict, "make gen")
    strict.write({"schema/a.json": "{ }", "schema/mine.json": "2"})
    assert strict.hook("Stop-plain") == {}


def test_an_edit_calls_for_a_run_though_the_person_saved_the_file_afterwards(strict):
    call = {"tool_input": {"file_path": str(strict.path / "schema/a.json"), "content": "{}"}, "tool_use_id": "call"}
    strict.hook("PreToolUse-write", **call)
    strict.write({"schema/a.json": "{}"})
    strict.hook("PostToolUse-write", **call)
    strict.write({"schema/a.json": "{ }"})
    assert "`make gen` has not been run" in strict.hook("Stop-plain").reason


def test_a_run_is_remembered_with_the_folder_that_it_ran_in(founded_template, tmp_path):
    repo = copy_of(founded_template, tmp_path)
    repo.commit({"docs/index.md": "", "web/index.md": ""})
    repo.typed("approve", repo.propose("Run `make -C docs html` before every commit"), "--yes")

    def commit():
        return repo.hook("PreToolUse-bash", tool_input={"command": "git commit -m Fix"}).decision

    ran(repo, "cd web && make html")
    assert commit() == "deny"
    ran(repo, "cd docs && make html")
    assert commit() is None
