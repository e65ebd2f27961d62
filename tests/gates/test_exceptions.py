"""A person's exceptions, through real git: its hooks, and the check in CI."""

import json
import re

import pytest

from tests.support.sandbox import Repo

LOG = "console.log('a')\n"
BOT = "--author=dependabot[bot] <bot@example.com>"


@pytest.fixture
def work(taught):
    taught.git("switch", "-qc", "work")
    taught.log = taught.ids["log"]
    return taught


def in_ci(repo, code=0):
    problems = json.loads(repo.lessons("check", "--range", "origin/main..HEAD", "--json", code=code).out)
    return [(each["code"].partition("/")[0], each["path"], each["line"]) for each in problems]


def trailer(lesson, reason="the demo prints"):
    return f"--trailer=Lessons-Allow: {lesson}: {reason}"


def test_a_colleague_with_no_key_marks_one_line_and_an_agent_is_put_to_the_person(taught, tmp_path):
    colleague = Repo.person(tmp_path, "colleague")
    colleague.key.unlink()
    colleague.git("clone", "-q", taught.remote, ".")
    colleague.typed("install")
    colleague.git("switch", "-qc", "work")

    refusal = colleague.commit({"src/cli.js": LOG}, code=1).err
    advised = re.search(r"put above src/cli.js:1: (// .*)", refusal)[1]
    marked = advised.replace("<reason>", "stdout is the *product* @here") + "\n" + LOG
    colleague.commit({"src/cli.js": marked})
    colleague.git("push", "-q", "origin", "work")

    summary = colleague.lessons("check", "--range", "origin/main..HEAD", "--format", "markdown").out
    heading, first = summary.split("\n\n")[1:3]
    assert heading == "#### New exceptions"
    assert first.startswith("- **note** in ` src/cli.js:1 `") and first.endswith("stdout is the *product* @here `")
    of_lessons = colleague.lessons("diff", "origin/main").out
    assert of_lessons.startswith("New exceptions\n") and "stdout is the *product*" in of_lessons
    answer = taught.tool_write("src/cli.js", marked)
    assert answer.decision == "ask" and "stdout is the *product*" in answer.reason


@pytest.mark.slow
def test_a_comment_covers_one_line_and_one_that_excuses_nothing_is_refused(work):
    marker = f"// lessons: allow {work.log}: why\n"
    assert "src/a.js:3" in work.commit({"src/a.js": marker + LOG + "console.log(2)\n"}, code=1).err
    assert "excuses nothing" in work.commit({"src/a.js": marker + "fine()\n"}, code=1).err
    assert "gives no reason" in work.commit({"src/a.js": f"// lessons: allow {work.log}\n{LOG}"}, code=1).err
    assert "names no lesson" in work.commit({"src/a.js": f"// lessons: allow zzzz: why\n{LOG}"}, code=1).err
    work.commit({"src/a.js": marker + LOG})
    work.commit({"src/a.js": marker + "fine()\n"})
    assert in_ci(work) == [("unused-exception", "src/a.js", 1)]


@pytest.mark.slow
def test_a_comment_added_in_a_later_commit_mends_the_branch(work):
    work.commit({"src/a.js": LOG}, "--no-verify")
    assert "put above src/a.js:1: // lessons: allow" in work.git("push", "origin", "work", code=1).err
    work.commit({"src/a.js": f"// lessons: allow {work.log}: why\n{LOG}"})
    work.git("push", "-q", "origin", "work")
    assert in_ci(work) == [("exception", "src/a.js", 1)]


def test_a_trailer_covers_its_own_commit_and_no_other(work):
    work.commit({"src/a.js": LOG}, trailer(work.log))
    work.git("push", "-q", "origin", "work")
    work.commit({"src/a.js": LOG + LOG}, "--no-verify")
    assert in_ci(work, code=1) == [("exception", "", 0), ("lesson", "src/a.js", 2)]


@pytest.mark.slow
def test_a_trailer_outlasts_an_amend_a_formatter_a_move_and_a_squash(work):
    work.commit(
        {"src/a.js": LOG + "one()\ntwo()\n", "vendor/lib.js": "x"}, trailer(f"{work.log}, {work.ids['vendor']}")
    )
    work.git("commit", "-q", "--amend", "--no-edit")
    work.commit({"src/a.js": 'console.log("a");\none()\ntwo()\n'})
    work.git("mv", "src/a.js", "src/b.js")
    work.commit()
    assert in_ci(work) == [("exception", "", 0)] * 2
    work.git("switch", "-qc", "squashed", "main")
    work.git("merge", "--squash", "work")
    work.git("commit", "-q", "--no-edit")
    assert in_ci(work) == [("exception", "", 0)] * 2
    assert "stopped 0 of" in work.lessons("replay", work.log).text


@pytest.mark.slow
def test_a_trailer_may_be_typed_in_the_editor_or_added_by_amending(work):
    work.write({"src/a.js": LOG})
    work.git("add", "-A")
    refusal = work.git("commit", env={"GIT_EDITOR": "echo 'My long message' >"}, code=1).err
    assert "git commit -e -F " in refusal
    work.git("commit", env={"GIT_EDITOR": f"printf 'Work\\n\\nLessons-Allow: {work.log}: why' >"})
    work.git("commit", "-q", "--amend", "-m", "Work")
    work.git("push", "origin", "work", code=1)
    work.git("commit", "-q", "--amend", "--no-edit", trailer(work.log))
    work.git("push", "-q", "origin", "work")


@pytest.mark.slow
def test_a_trailer_that_excuses_nothing_is_refused(work):
    assert "excuses nothing" in work.commit({"src/a.js": "fine()\n"}, trailer(work.log), code=1).err
    assert "gives no reason" in work.commit({"src/a.js": LOG}, trailer(work.log, ""), code=1).err
    work.commit({"src/a.js": "fine()\n"}, trailer(work.log), "--no-verify")
    assert in_ci(work) == [("unused-exception", "", 0)]


@pytest.mark.slow
def test_pre_commit_refuses_by_itself_where_no_hook_of_ours_will_see_the_message(work):
    work.write({"src/a.js": LOG})
    work.git("add", "-A")
    work.git("hook", "run", "pre-commit", code=1)
    work.lessons("check", "--staged", code=1)
    (work.path / ".git/hooks/commit-msg").unlink()
    work.git("config", "--remove-section", "hook.lessons-commit-msg")
    work.commit(code=1)


@pytest.mark.slow
def test_a_bot_is_excepted_by_its_name_and_listed(work):
    short = work.learn("keep commit subjects under 50 characters")
    assert "--except-author" in work.typed("relax", short, "--except", "dependabot[bot]", code=1).text
    work.typed("relax", short, "--except-author", "dependabot[bot]", "--yes")
    work.commit({"a": "1"}, BOT, message="b" * 55)
    work.commit({"a": "2"}, BOT, message="Short")
    assert in_ci(work) == [("exception", "", 0)]
    assert "dependabot[bot]" in work.lessons("check", "--range", "main..HEAD").out
    assert "--trailer 'Lessons-Allow: " in work.commit({"a": "3"}, message="b" * 55, code=1).err
    work.commit({"a": "3"}, "--no-verify", message="b" * 55)
    assert "\n  hint: For an exception" in work.lessons("check", "--range", "main..HEAD", code=1).out


@pytest.mark.slow
def test_a_trailer_excuses_a_missing_companion_only_for_its_own_changes(work):
    lesson = work.learn("update CHANGELOG.md when src/ changes")
    work.commit({"src/a.js": "a()\n"}, trailer(lesson))
    work.git("push", "-q", "origin", "work")
    in_ci(work)
    work.commit({"src/b.js": "b()\n"})
    in_ci(work, code=1)


@pytest.mark.slow
def test_a_comment_on_any_line_of_a_match_covers_it(work):
    draft = "rule: No bare except\nlevel: block\nchecks:\n- code: {languages: [python], rule: {kind: except_clause}}\n"
    work.write({".lessons/proposed/draft.yaml": draft})
    work.typed("approve", "no-bare-except", "--yes", "--keep-all")
    work.commit({"a.py": "try:\n    a()\nexcept:\n    pass  # lessons: allow no-bare-except: shutting down\n"})
    assert in_ci(work) == [("exception", "a.py", 4)]


@pytest.mark.slow
def test_one_decision_changes_what_many_lessons_honour(work):
    marked = {"src/a.js": f"// lessons: allow {work.log}: why\n{LOG}"}
    work.typed("relax", "--all", "--exceptions", "none", "--yes")
    assert "honours no exception for a line" in work.commit(marked, code=1).err
    assert work.tool_write("src/b.js", marked["src/a.js"]).decision == "deny"
    before = work.head()
    assert "LOOSER" in work.typed("relax", "--all", "--exceptions", "both", "--yes").text
    assert work.head("HEAD~") == before
    assert "LOOSENED" in work.lessons("diff", before).out
    assert "exceptions" not in work.file_of(work.ids["npm"]).read_text()
    work.commit(marked)


def test_relax_refuses_a_line_and_a_file_that_the_lesson_never_looks_at(work):
    said = work.typed("relax", work.log, "--except", "src/app.js:2", code=1).text
    assert f"lessons: allow {work.log}: <reason>" in said
    assert "does not look at" in work.typed("relax", work.log, "--except", "vendor/lib.js", code=1).text


@pytest.mark.slow
def test_allow_says_that_ci_will_still_fail(work):
    work.commit({"src/a.js": LOG}, code=1)
    assert "CI will still fail" in work.typed("allow", work.log, "--yes").text
    work.commit()
    in_ci(work, code=1)
