"""Checks as people write them by hand. The commands here are never run."""

import pytest
from gitlessons.decisions.drafts import content_of, screen
from gitlessons.files.reader import FileError, read_yaml
from gitlessons.judge.examples import is_caught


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
    ],
)
def test_a_slip_gives_the_check_that_was_meant(written, meant):
    assert checks(written) == checks(meant)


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
        checks("path: {write: 'a/, ~/b'}")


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
    assert checks(check)
    with pytest.raises(FileError, match=f"a.yaml:3: .*{problem}"):
        screen(file_with(check))


def test_a_file_by_hand_is_signed_as_it_was_meant(repo):
    repo.write({".lessons/proposed/a.yaml": "rule: Keep it\nchecks:\n  - command: {program: git stash drop}\n"})
    repo.typed("approve", "keep-it", "--yes")
    assert repo.shell("git stash drop").decision == "deny" and repo.shell("git stash").decision is None
    repo.write({".lessons/proposed/b.yaml": "rule: Go there\nchecks:\n  - run: {command: cd app}\n"})
    assert "b.yaml:3" in repo.typed("approve", "go-there", "--yes", code=None).text
    assert len(repo.levels()) == 1
