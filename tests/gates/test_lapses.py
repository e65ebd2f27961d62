"""Nothing stops being enforced without a word."""

import json
import re

import click
import pytest
from gitlessons.cli.program import lessons
from gitlessons.decisions.subfolder import Viewpoint
from gitlessons.judge.own_commands import needs_a_person
from gitlessons.model.commands import ANYONE, COMMANDS, PERSON
from gitlessons.shell.options import read_arguments

from tests.support.chat import Chat, with_status
from tests.support.sandbox import AGENT, BIN, Repo
from tests.support.team import Team, publish
from tests.support.tools import CONDA_BIN, NPM_PATH, needs_conda, needs_npm

pytestmark = pytest.mark.slow


def told(repo):
    return repo.hook("SessionStart-startup").get("systemMessage", "")


def run_hint(repo, text):
    repo.run("sh", "-c", text.strip().rpartition(": ")[2])


def test_a_lesson_that_is_approved_changed_or_retired_in_mid_session_reaches_it_once(repo):
    chat = Chat(repo)
    chat.say("Hello.")
    lesson = repo.learn("write in British English")
    assert "write in British English" in chat.prompt("Go on.").context and chat.prompt("Go on.").context is None
    repo.lessons("edit", lesson, "--rule", "write in Irish English")
    repo.typed("approve", lesson, "--yes")
    assert "Irish" in chat.prompt("Go on.").context
    repo.typed("retire", lesson, "--yes")
    assert f"no longer hold: {lesson}" in chat.prompt("Go on.").context


def test_a_session_that_began_before_the_hooks_were_installed_gets_the_lessons(taught):
    chat = Chat(taught, start=False)
    chat.note({"type": "assistant"})
    assert "Keep functions small" in chat.prompt("Go on.").context


def test_the_person_is_told_when_the_brief_overflows(repo):
    rules = {f"k{n}": f"Reminder {n:03} " + "x" * 77 for n in range(100)}
    kept = {id_: {"id": id_, "rule": rule, "level": "remind", "binds": ["agents"]} for id_, rule in rules.items()}
    repo.write({".git/lessons/kept.json": json.dumps({"format": 1, "data": kept})})
    answer = repo.hook("SessionStart-startup")
    left_out = sum(rule not in answer.context for rule in rules.values())
    assert left_out and f"{left_out} lessons did not fit" in answer["systemMessage"]


def test_the_person_is_not_told_when_only_enforced_lessons_are_left_out_of_it(repo):
    kept = {
        f"k{n}": {"id": f"k{n}", "rule": f"Rule {n:03} " + "x" * 90, "level": "block", "binds": ["agents"]}
        | {"checks": [{"command": {"program": f"tool{n}"}}]}
        for n in range(100)
    }
    repo.write({".git/lessons/kept.json": json.dumps({"format": 1, "data": kept})})
    answer = repo.hook("SessionStart-startup")
    assert "did not fit here" in answer.context and "did not fit" not in answer.get("systemMessage", "")


def test_every_rule_of_a_prompt_is_proposed_or_mentioned(repo):
    chat, programs = Chat(repo), "npm yarn cargo sudo curl wget pip conda brew apt ssh scp".split()
    assert "more rule" not in chat.say(" ".join(f"Never use {name}." for name in programs[:5]))
    assert len(with_status(repo, "proposed")) == 5
    assert "2 more rules" in chat.say(" ".join(f"Never use {name}." for name in programs))


@pytest.fixture
def shop(repo):
    """The same person, in a subfolder."""
    repo.commit({"apps/shop/src/legacy/cart.js": "", "apps/blog/src/legacy/post.js": "", "docs/api/a.md": ""})
    return repo.at(repo.path / "apps/shop")


def test_a_path_said_in_a_subfolder_is_the_one_that_the_person_sees(repo, shop):
    lesson = shop.learn("never edit src/legacy/", "--violates", "src/legacy/cart.js")
    assert shop.tool_write("src/legacy/cart.js", "x").decision == "deny"
    assert repo.tool_write("apps/blog/src/legacy/post.js", "x") == {}
    assert repo.at(repo.path / "apps/blog").propose("never edit src/legacy/") != lesson
    shop.lessons("tighten", lesson, "--path", "../blog/src/")
    assert repo.tool_write("apps/blog/src/a.js", "x").decision == "deny"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("src/legacy/*.js", "apps/shop/src/legacy/*.js"),
        ("src/planned/", "apps/shop/src/planned/"),
        ("./notes.md", "apps/shop/notes.md"),
        ("../../README.md", "/README.md"),
        ("docs/api/", "docs/api/"),
        ("apps/shop/src/", "apps/shop/src/"),
        ("/src/", "/src/"),
        ("*.lock", "*.lock"),
    ],
)
def test_how_a_pattern_is_read_in_a_subfolder(shop, said, meant):
    proposal = json.loads(shop.lessons("propose", "--json", "Hands off", "--path", said).out)
    assert proposal["checks"] == [{"path": {"write": [meant]}}]


def test_a_path_said_in_chat_in_a_subfolder_is_too(repo, shop):
    assert "apps/shop/src/legacy/" in Chat(shop).say("Never edit src/legacy/.")
    assert "apps/blog/src/legacy/" in Chat(repo.at(repo.path / "apps/blog")).say("Never edit src/legacy/.")


def test_a_renamed_default_branch_is_announced_until_it_is_followed(taught):
    colleague = Team(taught).clone("colleague")
    colleague.lessons("install")
    colleague.git("switch", "-qc", "topic")
    assert told(colleague) == ""
    taught.git("-C", taught.remote, "branch", "-m", "main", "stable")
    taught.learn("never use yarn")
    taught.git("push", "-q", "--no-verify", "origin", "HEAD:stable")
    colleague.git("fetch", "-qp")

    notice = told(colleague)
    assert "origin/main was renamed or deleted" in notice and "broken" in colleague.lessons("doctor", code=1).out
    run_hint(colleague, notice)
    assert told(colleague) == "" and colleague.shell("yarn").decision == "deny"


def test_an_upstream_without_lessons_does_not_hide_those_of_origin(taught):
    colleague = Team(taught).clone("colleague")
    colleague.git("init", "-q", "--bare", "../upstream.git")
    first = colleague.git("rev-list", "--max-parents=0", "HEAD").out.strip()
    colleague.git("remote", "add", "upstream", "../upstream.git")
    colleague.git("push", "-q", "upstream", f"{first}:refs/heads/main")
    lesson = taught.learn("never use yarn")
    publish(taught)
    colleague.git("fetch", "-q", "--all")
    assert lesson in colleague.levels() and colleague.shell("yarn").decision == "deny"


def test_a_default_branch_that_cannot_be_found_is_announced(taught):
    taught.git("config", "lessons.defaultBranch", "nowhere")
    assert "no default branch was found" in told(taught)


@pytest.mark.parametrize("folder", [".githooks", "/dev/null"])
def test_hooks_that_are_switched_off_are_announced_and_an_agents_commit_is_judged_all_the_same(repo, folder):
    repo.learn("never commit *.pem files")
    assert told(repo) == ""
    repo.git("config", "core.hooksPath", folder)
    repo.write({"a.pem": "x"})
    repo.git("add", "a.pem")
    assert "commits a.pem" in repo.shell("git commit -m Key").reason
    assert "switched off" in repo.lessons().err and f"core.hooksPath is {folder}" in told(repo)
    run_hint(repo, told(repo))
    assert told(repo) == "" and repo.git("commit", "-m", "Key", code=1)


@needs_npm("husky")
def test_husky_taking_the_hooks_over_is_announced(tmp_path):
    repo = Repo.person(tmp_path, programs=[BIN, *NPM_PATH]).start().init()
    repo.learn("never commit *.pem files")
    repo.run("husky")
    run_hint(repo, told(repo))
    assert told(repo) == "" and repo.commit({"a.pem": "x"}, code=1)


def test_a_clone_without_git_hooks_is_announced(taught):
    assert "git hooks are not installed" in told(Team(taught).clone())


@pytest.fixture(params=["system", pytest.param("current", marks=needs_conda("git"))])
def guarded(request, repo):
    """With a lesson against committing on main, and a branch to take commits from."""
    if request.param == "current":
        repo.env["PATH"] = f"{CONDA_BIN}:{repo.env['PATH']}"
    repo.commit({"a": "1"})
    repo.git("push", "-q")
    repo.learn("never commit on main")
    repo.git("switch", "-qc", "fix")
    repo.commit({"b": "1"})
    repo.git("switch", "-q", "main")
    return repo


@pytest.mark.parametrize("command", ["merge --no-ff --no-edit fix", "cherry-pick fix", "revert --no-edit HEAD^"])
def test_a_merge_a_cherry_pick_and_a_revert_are_commits(guarded, command):
    head, verb = guarded.head(), command.split()[0]
    refusal = guarded.git(*command.split(), code=None).err
    assert refusal.count("commits on main") == 1 and guarded.head() == head
    if verb != "revert":
        assert f"git {verb} --abort" in refusal
        guarded.git(verb, "--abort")
        guarded.git("switch", "-qc", "topic")
        guarded.git(*command.split())
        guarded.git("switch", "-q", "main")
        guarded.git(*command.split(), code=None)
    guarded.typed("allow", "never-commit")
    guarded.git("commit", "--no-edit")
    assert guarded.head() != head


def test_catching_up_a_rebase_and_no_verify_are_not_refused(guarded):
    guarded.git("clone", "-q", guarded.remote, "../colleague")
    colleague = guarded.at(guarded.path.parent / "colleague")
    for option in ("--rebase", "--no-rebase"):
        colleague.commit({option: "1"})
        colleague.git("push", "-q")
        guarded.git("pull", "-q", option, "--no-edit")
    guarded.commit({"c": "1"}, "--no-verify")


def test_narrowing_a_scope_is_refused_like_any_other_loosening(taught):
    lines = [
        "scope use-pnpm gemini --yes",
        "--global scope x repository",
        "scope use-pnpm",
        "scope use-pnpm everywhere",
    ]
    assert [taught.shell(f"git lessons {line}").decision for line in lines] == ["deny", "deny", None, None]


def command_lines():
    """Each command and subcommand that the program has, with something for every argument that it takes."""
    context = click.Context(lessons)
    for name in COMMANDS:
        command = lessons.get_command(context, name)
        for path, leaf in (
            {(name, sub): each for sub, each in getattr(command, "commands", {}).items()} or {(name,): command}
        ).items():
            arguments = [each for each in leaf.params if isinstance(each, click.Argument)]
            yield [*path, *(str(getattr(each.type, "choices", ["README.md"])[-1]) for each in arguments)]


@pytest.mark.slow
def test_the_guard_refuses_exactly_the_commands_that_refuse_an_agents_shell(taught):
    for line in (line for line in command_lines() if COMMANDS[line[0]].who in (ANYONE, PERSON)):
        options = {"relax": ["--pin"], "init": ["--refound"], "web": ["-h"]}.get(line[0], [])
        said = taught.lessons(*line, *options, env=AGENT, code=None).err
        assert needs_a_person(read_arguments("git-lessons", line), []) == ("only a person can run" in said), line


def test_hooks_that_are_switched_off_for_every_repository_can_be_switched_on_by_the_hint(taught):
    taught.git("config", "--global", "core.hooksPath", "/dev/null")
    taught.run("sh", "-c", told(taught).rpartition(": ")[2].partition(";")[0])
    assert "switched off" not in taught.hook("SessionStart-startup", session_id="next").get("systemMessage", "")


def test_a_merge_with_resolved_conflicts_can_be_finished_on_a_branch_as_advised(repo):
    repo.git("switch", "-qc", "fix")
    repo.commit({"a.txt": "theirs\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"a.txt": "ours\n"})
    repo.learn("never commit on main")
    repo.git("merge", "fix", code=1)
    advice = re.search(r"finish it there: (.*)", repo.commit({"a.txt": "both\n"}, code=1).err)[1]
    repo.run("sh", "-c", advice.replace("<branch>", "merged") + " --no-edit")
    assert repo.head("merged^2") == repo.head("fix") and repo.git("show", "merged:a.txt").out == "both\n"


def test_a_refused_revert_can_be_finished_on_a_branch_as_advised(repo):
    repo.commit({"a.txt": "a\n"})
    target = repo.head()
    repo.learn("never commit on main")
    advice = re.search(r"finishes it there: (.*)", repo.git("revert", "--no-edit", target, code=128).err)[1]
    repo.run("sh", "-c", advice.replace("<branch>", "undone") + " -m Revert")
    assert repo.status() == "" and not (repo.path / "a.txt").exists()


def test_advice_about_a_commit_that_is_made_does_not_speak_of_unstaging(taught):
    base = taught.head()
    taught.commit({"vendor/lib.js": "changed\n"}, "--no-verify")
    report = taught.lessons("check", "--range", f"{base}..HEAD", code=1).text
    assert "back in a new commit" in report and "--staged" not in report


def test_a_renamed_default_branch_is_noticed_after_a_fetch_that_does_not_prune(repo):
    repo.learn("never edit vendor/")
    repo.git("push", "-q", "origin", "main", "main:topic")
    repo.git("fetch", "origin", "topic")
    assert "renamed" not in told(repo)
    origin = repo.git("remote", "get-url", "origin").out.strip()
    repo.git("-C", origin, "branch", "-m", "main", "stable")
    repo.git("fetch")
    notice = repo.hook("SessionStart-startup", session_id="second")["systemMessage"]
    assert "origin/main was renamed" in notice and "was renamed" in repo.lessons("doctor", code=1).text
    run_hint(repo, notice)
    assert "renamed" not in repo.hook("SessionStart-startup", session_id="third").get("systemMessage", "")


@pytest.mark.parametrize(
    ("path", "pattern"),
    [("legacy/", "apps/shop/legacy/"), ("package.json", "apps/shop/package.json"), ("../blog/", "/apps/blog/")]
    + [(name, name) for name in (".env", "dist/")],
)
def test_a_name_said_in_a_subfolder_is_the_one_that_is_there(repo, path, pattern):
    repo.write({f"apps/{name}": "" for name in ("shop/legacy/a.js", "shop/package.json", "shop/.env", "blog/a.md")})
    viewpoint = Viewpoint(str(repo.path), str(repo.path / "apps/shop"))
    assert viewpoint.compiled(f"never edit {path}").checks[0]["path"]["write"] == [pattern]


def test_the_hint_names_every_file_that_a_teams_own_hook_needs(repo):
    repo.write({".githooks/pre-commit": "#!/usr/bin/env python3\nprint('team')\n"})
    (repo.path / ".githooks/pre-commit").chmod(0o755)
    repo.commit()
    repo.git("config", "core.hooksPath", ".githooks")
    paths = re.search(r"once you commit (.*)", repo.lessons("install", "--yes").err)[1]
    repo.git("add", *paths.split())
    assert "??" not in repo.status()
