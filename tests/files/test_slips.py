"""Checks as people write them by hand. The commands here are never run."""

import pytest
from gitlessons.decisions.drafts import content_of, require_useful
from gitlessons.files.reader import FileError, read_yaml
from gitlessons.files.schema import typed
from gitlessons.judge.examples import is_caught
from gitlessons.model.errors import LessonsError


def file_with(check):
    return read_yaml(f"rule: Think\nchecks:\n  - {check}\n".encode(), "a.yaml")


def checks(check):
    return content_of(file_with(check), "draft")["checks"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("command: {program: git push}", "command: {program: git, args: push}"),
        ("command: {program: git, args: stash drop}", "command: {program: git, args: [stash, drop]}"),
        ("command: {program: git, args: [git, push]}", "command: {program: git, args: push}"),
        ("command: {program: git, flags: -f -d}", "command: {program: git, flags: [-f, -d]}"),
        ("command: {program: helm, flags: -n prod}", "command: {program: helm, flags: -n=prod}"),
        ("command: {program: pytest, without: -n auto}", "command: {program: pytest, without: -n=auto}"),
        ("command: {program: pytest, without: uv run pytest}", "command: {program: pytest, without: uv run}"),
        ("command: {program: curl, into: /bin/sh}", "command: {program: curl, into: sh}"),
        ("push: {to: origin/main}", "push: {to: main}"),
        ("push: {to: 'main, master'}", "push: {to: [main, master]}"),
        ("branch: {commit: origin/main}", "branch: {commit: main}"),
        ("branch: {names: feature/}", "branch: {names: 'feature/*'}"),
        ("branch: {names: '{feat,fix}/<name>'}", "branch: {names: ['feat/*', 'fix/*']}"),
        ("path: {write: '*.{js,ts}'}", "path: {write: ['*.js', '*.ts']}"),
        ("path: {write: 'vendor/, dist/'}", "path: {write: [vendor/, dist/]}"),
        ("text: {contains: x, except: '*.{ts}'}", "text: {contains: x, except: '*.ts'}"),
        ("message: {subject_requires: '/^fix: /'}", "message: {subject_requires: '^fix: '}"),
        ("text: {matches: '/;$/'}", "text: {matches: ';$'}"),
        ("run: {command: make, before: [Committing, pre-push]}", "run: {command: make, before: [commit, push]}"),
        (
            "run: {command: ['$ make', time tox, 'nox # all', 'a [path]', b ...]}",
            "run: {command: [make, tox, nox, a, b]}",
        ),
        ("command: {program: git, args: [git, stash drop]}", "command: {program: git, args: [stash, drop]}"),
        ("path: {write: '{a,b/{c,d}}/'}", "path: {write: [a/, b/c/, b/d/]}"),
        ("run: {command: ['$ time make', 'a [unit] # x']}", "run: {command: [make, a]}"),
    ],
)
def test_a_slip_gives_the_check_that_was_meant(written, meant):
    assert checks(written) == checks(meant) == typed(file_with(meant).document)["checks"]


@pytest.mark.parametrize(
    "check",
    [
        "command: {program: rm, args: my notes}",
        "command: {program: convert, args: team notes.png}",
        "command: {program: pip, without: uv pip}",
        "path: {write: 'docs/Smith, J.pdf'}",
        "run: {command: time -p make}",
        "text: {matches: '/^a/|/^b/'}",
    ],
)
def test_what_only_looks_like_a_slip_stays(check):
    assert checks(check) == typed(file_with(check).document)["checks"]


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("command", "program", "/Applications/My Tool.app/bin/tool"),
        ("command", "program", "Google Chrome"),
        ("path", "write", ["Report, final.docx", "{{name}}/", "a b/"]),
        ("text", "matches", ["/tmp/", r"/a\$/"]),
        ("text", "contains", ["{a,b}", "a.b, c.d"]),
        ("run", "command", ["pytest -k 'a #b'"]),
    ],
)
def test_what_may_be_meant_as_it_stands_is_left_alone(kind, field, value):
    written = str(value).replace("\\\\", "\\")
    assert checks(f"{kind}:\n      {field}: {written}") == [{kind: {field: value}}]


def test_the_tests_are_any_tests():
    turn = [{"write": "a"}, {"shell": "go test ./..."}]
    found = checks("run: {command: the tests}")
    assert is_caught(found, {"turn": turn[:1]}) and not is_caught(found, {"turn": turn})


def test_a_reminders_paths_may_have_braces():
    file = read_yaml(b"rule: Think\nchecks: []\nwhen: {paths: '*.{ts,tsx}'}\n", "a.yaml")
    assert content_of(file, "draft")["when"] == {"paths": ["*.ts", "*.tsx"]}


def test_what_a_slip_stands_for_is_validated_too():
    with pytest.raises(FileError, match="inside the repository"):
        checks("path: {write: 'a/, ~/b/'}")


@pytest.mark.parametrize(
    ("check", "problem"),
    [
        ("command: {program: 'npm, yarn'}", "a check of its own"),
        ("command: {program: 'terraform*'}", "is not one name"),
        ("command: {program: git, flags: force}", "has no dash"),
        ("branch: {names: '^feature/.+'}", "regular expression"),
        ("branch: {names: '(feat|fix)/*'}", "regular expression"),
        ("run: {command: cd app}", "could never be seen to pass"),
        ("run: {command: $PYTHON -m pytest}", "could never be seen to pass"),
    ],
)
def test_a_check_that_could_never_work_is_read_but_not_approved(check, problem):
    found = checks(check)
    with pytest.raises(LessonsError, match=problem):
        require_useful(found, "")


def test_a_file_by_hand_is_signed_as_it_was_meant(repo):
    repo.write({".lessons/proposed/a.yaml": "rule: Keep it\nchecks:\n  - command: {program: git stash drop}\n"})
    repo.typed("approve", "keep-it", "--yes")
    assert repo.shell("git stash drop").decision == "deny" and repo.shell("git stash").decision is None
    repo.write({".lessons/proposed/b.yaml": "rule: Go there\nchecks:\n  - run: {command: cd app}\n"})
    assert "git lessons edit go-there" in repo.typed("approve", "go-there", "--yes", code=1).text
    repo.typed("reject", "go-there", "--yes")
    assert "not one name" in repo.lessons("propose", "No pip", "--command", "pip*", code=1).text
    assert len(repo.levels()) == 1
