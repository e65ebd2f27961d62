import json

from gitlessons.files.resources import resource
from jsonschema import validate
from ruamel.yaml import YAML

from tests.support.sandbox import AGENT


def history(repo, lesson):
    return json.loads(repo.lessons("log", lesson, "--json").out)[::-1]


def editor(script):
    return {"GIT_EDITOR": f"sed -i.bak '{script}'"}


def test_a_proposal_is_private_and_saying_it_twice_makes_one(repo):
    proposal = json.loads(repo.lessons("add", "--json", "- never run terraform apply").out)
    assert proposal["checks"] == [{"command": {"program": "terraform", "args": ["apply"]}}]
    assert repo.propose("Never run terraform apply.") == proposal["id"]
    assert [(row["status"], row["level"]) for row in repo.listed().values()] == [("proposed", "block")]
    assert repo.status() == ""
    assert (repo.path / ".git/lessons").stat().st_mode & 0o777 == 0o700


def test_options_state_checks_outright(repo):
    options = "--pattern TO+DO --in src/ --except src/old/ --ignore-case --read .env --push-to live --level Ask".split()
    lesson = repo.propose("Mind these", "--command", "make deploy -B", *options)
    row = repo.listed()[lesson]
    assert row["level"] == "ask"
    assert row["checks"] == [
        {"command": {"program": "make", "args": ["deploy"], "flags": ["-B"]}},
        {"push": {"to": ["live"]}},
        {"path": {"read": [".env"], "except": ["src/old/"]}},
        {"text": {"matches": ["TO+DO"], "ignore_case": True, "in": ["src/"], "except": ["src/old/"]}},
    ]
    reminder = repo.propose("never push to main", "--reminder")
    assert repo.listed()[reminder]["checks"] == []


def test_sealed_files_follow_the_published_schemas(taught):
    for path in (taught.path / ".lessons").rglob("*.yaml"):
        schema = json.loads(resource(f"schema/{'policy' if path.name == 'policy.yaml' else 'lesson'}.schema.json"))
        validate(YAML(typ="safe").load(path), schema)


def test_the_overview_shows_active_lessons_then_what_waits_each_with_its_command(taught):
    taught.propose("never force push")
    out = taught.lessons().out
    wanted = ["Active", "git lessons show never-push-to-main", "Waiting", "git lessons approve never-force-push"]
    assert sorted(wanted, key=out.index) == wanted


def test_an_edit_waits_for_approval_and_rollback_returns_to_the_version_before(taught):
    lesson = taught.ids["push"]
    taught.lessons("edit", lesson, "--rule", "never push to staging")
    assert [taught.shell(f"git push origin {name}").decision for name in ("main", "staging")] == ["deny", None]

    assert "LOOSER" in taught.typed("approve", lesson).text
    assert [taught.shell(f"git push origin {name}").decision for name in ("main", "staging")] == [None, "deny"]
    assert taught.file_of(lesson).name == f"never-push-to-staging-{lesson}.yaml"

    taught.typed("rollback", lesson, "--yes")
    assert [taught.shell(f"git push origin {name}").decision for name in ("main", "staging")] == ["deny", None]
    taught.typed("retire", lesson, "--yes")
    taught.typed("rollback", lesson, "--to", "2", "--yes")
    assert taught.listed()[lesson]["rule"] == "never push to staging"
    versions = history(taught, lesson)
    assert [v["action"] for v in versions] == ["approve", "approve", "rollback", "retire", "rollback"]
    assert {(v["by"], v["signature"]) for v in versions} == {("dev@example.com", "good")}


def test_the_editor_keeps_broken_text_for_the_next_try(repo):
    lesson = repo.propose("never push to main")
    broken = repo.lessons("edit", lesson, env=editor("s/^level: block/level: lowd/; s/to main/to staging/"), code=1)
    assert f"{lesson}.yaml:4: level must be remind, ask or block" in broken.err

    repo.lessons("edit", lesson, env=editor("s/lowd/ask/"))

    row = repo.listed()[lesson]
    assert (row["level"], row["checks"]) == ("ask", [{"push": {"to": ["staging"]}}])


def test_a_lesson_whose_examples_fail_cannot_be_approved(repo):
    lesson = repo.propose("never push to main")
    repo.lessons("edit", lesson, env=editor("s/git pull origin main/git push origin main/"))
    assert "should pass but is caught: git push origin main" in repo.typed("approve", lesson, "--yes", code=1).text


def test_rejecting_commits_nothing_and_approving_the_rule_later_takes_an_extra_yes(repo):
    lesson, head = repo.propose("never force push"), repo.head()
    repo.typed("reject", lesson)
    assert (repo.head(), repo.listed()[lesson]["status"]) == (head, "rejected")

    repo.lessons("restore", lesson)
    assert "was rejected before" in repo.typed("approve", lesson, "--yes", answers="n", code=1).text
    repo.typed("approve", lesson, "--yes")
    repo.typed("retire", lesson, "--yes")

    again = repo.propose("Never force push.")
    assert "was retired before" in repo.typed("approve", "never-force", "--yes").text
    assert repo.levels() == {again: "block"}


def test_an_approver_changes_the_level_by_a_signed_commit(taught):
    taught.typed("level", "use-pnpm", "ask", "--yes")
    assert taught.shell("npm ci").decision == "ask"
    taught.typed("level", "use-pnpm", "remind", "--yes")
    answer = taught.shell("npm ci")
    assert answer.decision is None and "Use pnpm." in answer.context
    taught.typed("level", "use-pnpm", "block", "--yes")
    assert [v["action"] for v in history(taught, "use-pnpm")] == ["approve", "level", "level", "level"]


def test_an_agent_tightens_this_clone_at_once_and_only_a_person_shares_or_undoes_it(repo):
    lesson, head = repo.learn("avoid editing vendor/", "--binds", "agents"), repo.head()

    repo.lessons("level", lesson, "block", env=AGENT)
    repo.lessons("tighten", lesson, "--path", "dist/", "--binds", "everyone", env=AGENT)

    assert repo.tool_write("dist/a.js", "x").decision == "deny"
    assert repo.head() == head
    repo.typed("level", lesson, "ask", "--yes", env=AGENT, code=1)
    repo.typed("level", lesson, "ask", "--yes")
    assert (repo.tool_write("dist/a.js", "x").decision, repo.head()) == ("ask", head)
    assert "tighter than" in repo.typed("approve", lesson, "--yes").text
    assert "dist/" in repo.file_of(lesson).read_text()
    assert repo.listed()[lesson]["waiting"] is None


def test_relaxing_is_signed_and_shown_as_looser(taught):
    card = taught.typed("relax", "never-edit", "--except", "vendor/ours/", "--cap", "ask", "--pin", "--yes").text
    assert "LOOSER" in card
    assert [taught.tool_write(f"vendor/{name}/a.js", "x").decision for name in ("ours", "other")] == [None, "ask"]
    taught.git("verify-commit", "HEAD")


def test_relaxing_narrows_paths_topics_and_audience(taught):
    taught.typed("relax", "never-write", "--path", "src/api/", "--when", "logging", "--binds", "agents", "--yes")
    row = taught.listed()[taught.ids["log"]]
    assert (row["when"], row["binds"]) == ({"topics": ["logging"]}, ["agents"])
    assert [taught.tool_write(name, "console.log").decision for name in ("src/api/a.js", "src/a.js")] == ["deny", None]


def test_an_agents_proposal_binds_agents_unless_the_approver_says_everyone(repo):
    first, second = (repo.propose(f"never edit files in {name}/", env=AGENT) for name in ("a", "b"))
    assert "--everyone" in repo.typed("approve", first, "--yes").text
    repo.typed("approve", second, "--everyone", "--yes")

    repo.commit({"a/x": "1"}, env=AGENT, code=1)
    assert "never edit files in a/" in repo.commit().err
    repo.commit({"b/x": "1"}, code=1)


def test_deleting_leaves_no_word_of_the_lesson_outside_history(repo):
    lesson = repo.learn("never mention zanzibar to clients")
    repo.git("push")
    repo.shell("ls")
    repo.lessons("edit", lesson, "--why", "zanzibar is secret")
    repo.write({".git/lessons/caches/merged.json": '{"data": {"k": {"samples": ["adds `zanzibar` to a.txt"]}}}'})

    assert "Git history still holds its text" in repo.typed("delete", lesson, "--yes").text

    assert repo.file_of(lesson) == repo.path / f".lessons/archive/{lesson}.yaml"
    assert repo.listed()[lesson]["status"] == "deleted"
    assert "zanzibar" not in repo.git("log", "-1").out + repo.lessons("log").out + repo.lessons("show", lesson).out
    repo.run("grep", "-r", "zanzibar", ".lessons", ".git/lessons", code=1)
    repo.lessons("verify")


def test_purging_takes_the_text_out_of_history_and_leaves_other_seals_valid(repo):
    before, signed = repo.learn("never run sudo"), repo.head()
    secret = repo.learn("never mention zanzibar to clients")
    repo.typed("level", secret, "ask", "--yes")
    after = repo.learn("use pnpm, not npm")

    repo.typed("delete", secret, "--purge-history", "--yes", answers="n", code=1)
    assert secret in repo.levels()
    repo.git("push", "origin", "main", "main:lessons/never-mention-zanzibar-to-clients")
    repo.git("branch", "lessons/never-mention-zanzibar-to-clients")
    repo.git("branch", "private")
    repo.git("branch", other := "lessons/never-mention")
    repo.git("branch", longer := "lessons/never-mention-zanzibar-to-clients-or-staff")
    repo.typed("delete", secret, "--purge-history", "--branch", code=2)
    advice = repo.typed("delete", secret, "--purge-history", "--yes").text
    repo.run("sh", "-ec", "\n".join(line for line in advice.splitlines() if line.startswith("  git ")))

    repo.git("branch", "-D", other, longer)  # other lessons' branches kept their names
    assert repo.git("ls-remote", "--heads").out.split()[1::2] == ["refs/heads/main"]
    assert "zanzibar" not in repo.git("log", "--all", "--decorate", "-p").out
    repo.git("merge-base", "--is-ancestor", signed, "HEAD")
    repo.git("clone", "-q", repo.remote, "../fresh")
    fresh = repo.at(repo.path.parent / "fresh")
    assert fresh.levels() == repo.levels() == {before: "block", after: "block"}
    fresh.lessons("verify")
