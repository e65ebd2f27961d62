import json
import re
import sys

import pytest
from gitlessons.cli import import_picking
from gitlessons.decisions import imports
from gitlessons.decisions.workspace import Workspace
from gitlessons.repo.git import open_clone

RULES = "- Never edit `third/`\n- Never edit `dist/`\n- Never push to main\n- Be brief\n"
MODEL = """
import json, sys
text = sys.stdin.read()
items = json.loads(text[text.rindex('{"repository"'):])["items"]
with open(sys.argv[1], "a") as log:
    log.writelines(json.dumps(item) + "\\n" for item in items)
def answer(item):
    if "timers" not in item["words"]:
        return {"rule": None} if item["kind"] == "passage" else {"checks": []}
    examples = {
        "violates": [{"write": "web/a.js", "content": "sleep(1)"}],
        "fine": [{"write": "web/a.js", "content": "tick()"}],
    }
    return {"rule": "Other words", "checks": [{"text": {"contains": ["sleep("], "in": ["web/"]}}], "examples": examples}
print(json.dumps({"answers": [{"id": item["id"]} | answer(item) for item in items]}))
"""


def rows(repo, *options):
    return json.loads(repo.lessons("import", "--json", *options).out)


def test_a_check_that_would_have_held_merged_work_is_picked_only_on_purpose(repo):
    repo.commit({"AGENTS.md": RULES, "third/a.js": "a", "dist/b.js": "b"})
    repo.commit({"third/a.js": "patched"}, message="Vendor a")
    repo.git("push")
    repo.git("switch", "-c", "unmerged")
    repo.commit({"dist/a.js": "a"})

    listed = repo.lessons("import")
    assert "would have stopped 1 of" in listed.out
    assert "a model would look for checks" in listed.err

    result = repo.lessons("import", "--pick", "checks", "--json")
    found = json.loads(result.out)
    assert [bool(row["id"]) for row in found] == [False, True, True, False]
    assert [row["replay"] and row["replay"]["held"] for row in found] == [1, 0, None, None]
    assert "is left out: it would have stopped 1 of" in result.err and "--pick 1" in result.err

    assert "Vendor a" in repo.lessons("import", "--pick", "all").err and len(repo.listed()) == 4


def test_checks_picks_only_when_a_replay_that_was_cut_short_has_gone_on_to_its_end(repo, monkeypatch):
    repo.commit({"AGENTS.md": RULES, "third/a.js": "a", "dist/b.js": "b"})
    repo.commit({"third/a.js": "patched"})
    repo.git("push")
    monkeypatch.setattr(import_picking, "_REPLAY_SECONDS", 0)
    workspace = Workspace(open_clone(str(repo.path)))
    found = imports.survey(workspace, [f"{repo.path}/AGENTS.md"]).found

    replays = import_picking.replays_of(workspace, found)
    assert not replays[1]["is_complete"]

    assert import_picking.picked(workspace, found, replays, "checks", as_json=False) == [2, 3]
    assert replays[1]["held"] == 1 and replays[2]["is_complete"]


def test_the_last_screen_of_a_long_list_has_what_is_enforced_and_how_to_take_it(repo):
    reminders = "".join(f"- Keep part {n} small\n" for n in range(60))
    repo.commit({"AGENTS.md": f"The shop has two halves.\n\n{RULES}{reminders}", "third/a.js": "a", "dist/b.js": "b"})
    repo.commit({"third/a.js": "patched"}, message="Vendor a")
    repo.git("push")

    screen = repo.typed("import", answers=[""]).out

    listed = {int(number): rule for number, rule in re.findall(r"(?m)^ *(\d+)  (.*)  \(AGENTS", screen)}
    assert listed == {row["number"]: row["rule"] for row in rows(repo)} and len(listed) == 64
    assert list(listed)[-3:] == [1, 2, 3]
    last = "\n".join(screen.splitlines()[-20:])
    assert "so `checks` leaves these out\n  1  Never edit `third/`" in last
    assert "Enforced by a check\n  2  Never edit `dist/`" in last and "block: any push to main" in last
    assert "1 line left out as description" in last and "--pick checks for 2 enforced rules" in last


def test_includes_copies_and_scoped_files_are_each_read_once_in_their_place(repo):
    repo.write(
        {
            "AGENTS.md": "Never push to main\n",
            "app/[id]/CLAUDE.md": "@../../docs/web.md\n\n@~/own.md\n",
            "docs/web.md": "- Never use `eval()`\n- Never force push\n\n@web.md\n",
            ".github/instructions/py.instructions.md": '---\napplyTo: "**/*.py"\n---\nNever use `eval()`\n',
            ".cursor/rules/ship.mdc": "---\ndescription: Shipping\nalwaysApply: false\n---\nNever run `git pull`\n",
        }
    )
    (repo.path / "CLAUDE.md").symlink_to("AGENTS.md")

    result = repo.lessons("import", "--json")

    found = [(row["rule"], row.get("when", {}).get("paths"), row["enforced"]) for row in json.loads(result.out)]
    assert found[1:] == [
        ("Shipping: Never run `git pull`", None, False),
        ("Never use `eval()`", ["**/*.py"], True),
        ("Never use `eval()`", ["/app/[[]id]/"], True),
        ("Never force push", ["/app/[[]id]/"], False),
    ]
    assert "CLAUDE.md says the same as AGENTS.md" in result.err and "outside the repository" in result.err


@pytest.mark.slow
def test_a_model_reads_rules_and_lines_in_doubt_and_is_asked_nothing_twice(repo, tmp_path):
    script, log = tmp_path / "model.py", tmp_path / "asked"
    script.write_text(MODEL)
    repo.git("config", "lessons.model", f"{sys.executable} {script} {log}")
    repo.write({"web/AGENTS.md": "## Tests\n- Fake timers, as a habit\n- It is slow\n- Be brief\n- `make`: builds\n"})
    assert len(rows(repo, "--no-model")) == 1 and not log.exists()

    first = repo.lessons("import", "--json")

    brief, timers = json.loads(first.out)
    assert "Sending 1 rule and 2 lines in doubt" in first.err and not brief["enforced"]
    assert "Answered before" not in first.err
    assert timers["rule"] == "Tests: Fake timers, as a habit" and timers["checks"][0]["text"]["contains"] == ["sleep("]
    asked = log.read_text()
    assert json.loads(asked.split("\n")[0])["heading"] == "Tests" and "/web/" in asked and "builds" not in asked

    assert "Sending" not in repo.lessons("import", "--pick", "checks").err
    assert [(row["known_as"], row["enforced"]) for row in rows(repo)] == [(None, False), ("proposed", True)]
    assert log.read_text() == asked


BANS_A_COMMAND = """
import json, sys
text = sys.stdin.read()
items = json.loads(text[text.rindex('{"repository"'):])["items"]
answer = {
    "rule": "Other words",
    "checks": [{"command": {"program": "node", "flags": ["--test"]}}],
    "examples": {"violates": [{"shell": "node --test b.js"}], "fine": [{"shell": "bun test"}]},
}
print(json.dumps({"answers": [{"id": item["id"]} | answer for item in items]}))
"""
SHOWN = "\n\n## Samples\n\n```sh\nnode --test a.js\n```\n"


@pytest.mark.parametrize(
    ("text", "is_enforced"),
    [
        ("- Keep clear of the slow runner", True),
        (f"- Keep clear of the slow runner{SHOWN}", False),
        (f"- Keep clear of the slow runner unless you are told{SHOWN}", True),
        (f"- Keep clear of the slow runner{SHOWN}".replace("node", "# Bad\nnode"), True),
        ("Keep clear of the slow runner:\n\n```sh\nnode --test a.js\n```\n", True),
    ],
)
def test_a_models_check_may_not_stop_what_the_same_file_shows(repo, tmp_path, text, is_enforced):
    script = tmp_path / "model.py"
    script.write_text(BANS_A_COMMAND)
    repo.git("config", "lessons.model", f"{sys.executable} {script}")
    repo.write({"AGENTS.md": f"# Rules\n{text}"})

    result = repo.lessons("import", "--json")

    assert json.loads(result.out)[0]["enforced"] is is_enforced
    assert ("the same file shows" in result.err) is not is_enforced


def test_a_model_that_fails_loses_no_rule(repo):
    repo.write({"AGENTS.md": f"# Rules\n{RULES}"})
    repo.git("config", "lessons.model", "false")

    result = repo.lessons("import", "--json")

    assert [row["enforced"] for row in json.loads(result.out)] == [True, True, True, False]
    assert "4 lines were read without the model" in result.err
