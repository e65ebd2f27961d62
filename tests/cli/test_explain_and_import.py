import json

import pexpect
import pytest

PROSE = ["*.md", "*.mdx", "*.rst", "*.adoc"]


def explained(repo, *words):
    return json.loads(repo.lessons("explain", "--json", *words).out)


def test_explain_says_what_a_command_does_and_which_lessons_it_meets(taught):
    proposal = taught.propose("never run rm -rf")
    text = " ".join(taught.lessons("explain", "rm -rf tmp && git push").out.split())

    assert "runs rm -rf tmp deletes tmp runs git push pushes to main" in text
    assert "never-push-to-main (block): never push to main Because this pushes to main Instead Push to another" in text
    assert "(block, proposed): never run rm -rf" in text and text.endswith("An agent would be refused")
    only_proposed = explained(taught, "rm", "-rf", "tmp")
    assert only_proposed["verdict"] == "pass" and [each["id"] for each in only_proposed["lessons"]] == [proposal]
    assert explained(taught, "git commit --no-verify")["guards"][0]["level"] == "block"
    assert "It meets no lesson" in taught.lessons("explain", "echo npm").out


def test_explain_takes_a_path_or_a_message_and_uses_up_no_permission(taught):
    taught.learn("No emoji in commit messages")
    assert explained(taught.at(taught.path / "vendor"), "lib.js")["lessons"][0]["why"] == "changes vendor/lib.js"
    watched = explained(taught, "src/app.js")
    assert watched["verdict"] == "pass" and "console.log" in watched["lessons"][0]["why"]
    assert explained(taught, "src/app.js", "--content", "console.log(1)")["verdict"] == "block"
    assert [explained(taught, "console.log(1)")[key] for key in ("as", "verdict")] == ["text", "block"]
    assert [explained(taught, "Add search ✨")[key] for key in ("as", "verdict")] == ["message", "block"]

    taught.typed("allow", "use-pnpm", "--yes")
    explained(taught, "npm ci")
    assert taught.shell("npm ci") == {}


def test_the_card_says_what_names_nothing_here_and_takes_more_examples(repo):
    card = " ".join(repo.lessons("propose", "never edit vendor/ or vendro/, and never run `frobnicate`").out.split())
    assert "no file here matches vendro/ no program named frobnicate is known" in card

    lesson = repo.propose("never run npm", "--violates", "npx cowsay", "--fine", "pnpm i")
    assert {"shell": "pnpm i"} in repo.listed()[lesson]["examples"]["fine"]
    assert "should be caught but is not: npx cowsay" in repo.typed("approve", lesson, "--yes", code=1).text
    assert "Look out" not in repo.lessons("edit", lesson, "--command", "npm", "--command", "npx").out


def test_options_state_the_other_kinds_of_check(repo):
    options = "--commit-on main --max-subject 50 --reply sorry --server slack --together NEWS --after src/".split()
    lesson = repo.propose("All at once", *options, "--run", "make test", "--command", "git commit", "--without", "-s")
    assert repo.listed()[lesson]["checks"] == [
        {"command": {"program": "git", "args": ["commit"], "without": ["-s"]}},
        {"branch": {"commit": ["main"]}},
        {"message": {"max_subject": 50}},
        {"reply": {"contains": ["sorry"]}},
        {"tool": {"servers": ["slack"]}},
        {"run": {"command": ["make test"], "after": ["src/"]}},
        {"together": {"change": ["NEWS"], "when": ["src/"]}},
    ]
    assert "is not one command" in repo.lessons("propose", "x", "--run", "a && b", code=1).err
    assert "as with --run" in repo.lessons("propose", "x", "--before", "push", code=2).err


FILES = {
    "CLAUDE.md": "\ufeff# Shop\r\n\r\nIt sells hats.\r\n\r\n## Never\r\n- Push to main\r\n- Guess\r\n",
    "AGENTS.md": "- Never: push to main\n- Always use the key AKIA" + "IOSFODNN7EXAMPLE\n",
    "web/AGENTS.md": "Never run npm\n",
    ".cursor/rules/ts.mdc": "---\nglobs: *.ts\n---\nNever use `eval()`\n",
    "node_modules/x/AGENTS.md": "Never run git status\n",
}


def test_import_lists_rules_and_proposes_nothing_by_itself(repo):
    repo.write(FILES)
    result = repo.lessons("import", "--json")

    assert [(row["file"], row["line"], row["checks"]) for row in json.loads(result.out)] == [
        ("AGENTS.md", 1, [{"push": {"to": ["main"]}}]),
        ("CLAUDE.md", 7, []),
        ("web/AGENTS.md", 1, [{"command": {"program": "npm", "in": ["/web/"]}}]),
        (".cursor/rules/ts.mdc", 4, [{"text": {"contains": ["eval("], "bare": True, "in": ["*.ts"], "except": PROSE}}]),
    ]
    assert "AGENTS.md:2 is left out" in result.err and "IOSFOD" not in result.text
    assert "Nothing was proposed" in repo.lessons("import").err and repo.listed() == {}
    assert "9 is not among the rules" in repo.lessons("import", "--pick", "1,9", code=1).err and repo.listed() == {}


def test_a_person_picks_lines_and_approving_them_takes_an_extra_yes(repo):
    repo.write(FILES)
    child = pexpect.spawn("git", ["lessons", "import"], cwd=repo.path, env=repo.env, encoding="utf-8", timeout=120)
    for answer in ("first", "1, 3"):
        child.expect("Enter for none: ")
        child.sendline(answer)
    child.expect(pexpect.EOF)
    rows = repo.listed()

    assert sorted(row["origin"]["file"] for row in rows.values()) == ["AGENTS.md:1", "web/AGENTS.md:1"]
    assert "was imported from" in repo.typed("approve", *rows, "--yes", answers="n", code=1).text
    assert repo.levels() == {}
    repo.typed("approve", *rows, "--yes", answers="y")
    assert repo.shell("cd web && npm ci").decision == "deny" and repo.shell("npm ci") == {}
    repo.lessons("import", "--pick", "all")
    assert len(repo.listed()) == 4


def test_a_file_that_cannot_be_read_is_named(repo):
    assert "there is no CLAUDE.md" in repo.lessons("import", code=1).err
    repo.write({"CLAUDE.md": "Never push".encode("utf-16"), "big.md": "x" * 200_001})
    assert "CLAUDE.md is not UTF-8 text" in repo.lessons("import", code=1).err
    assert "big.md is larger than" in repo.lessons("import", "big.md", code=1).err


def imported(repo, text, *options):
    repo.write({"AGENTS.md": text})
    result = repo.lessons("import", "--json", *options)
    return {row["rule"]: row["checks"] for row in json.loads(result.out)}, result.err


def test_import_lists_rules_in_any_script(repo):
    rules = [
        "Never edit files in 资料/",
        "Do not translate 東京",
        "テストを書いてください",
        "main 브랜치에 푸시하지 마세요",
        "Reply in French",
        "Не трогай миграции",
    ]
    found, notes = imported(repo, "".join(f"- {rule}\n" for rule in rules))
    assert list(found) == rules and "note:" not in notes
    assert found[rules[0]] == [{"path": {"write": ["资料/"]}}]


def test_import_names_every_line_that_it_leaves_out_and_can_list_those_too(repo):
    text = "The shop has two parts.\n\n- Never push to main\n- Small functions\n- British spelling\n"
    found, notes = imported(repo, text)
    assert list(found) == ["Never push to main"] and "AGENTS.md: lines 1, 4-5 are left out" in notes
    assert len(imported(repo, text, "--all")[0]) == 4


@pytest.mark.parametrize(
    "bullets", [("- ", "-\u00a0"), ("-\u00a0", "-\u00a0"), ("1.\u3000", "2.\u202f"), ("\u2022\t", "\u30fb")]
)
def test_import_takes_any_space_after_a_bullet(repo, bullets):
    rules = ["Keep functions small", "Never push to main"]
    text = "".join(f"{bullet}{rule}\n" for bullet, rule in zip(bullets, rules, strict=True))
    assert list(imported(repo, text)[0]) == rules
