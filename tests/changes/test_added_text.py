"""What is read and kept of a change for the checks of added lines."""

import pytest
from gitlessons.changes import file_text
from gitlessons.changes.actions import file_actions
from gitlessons.judge.judge import judge
from gitlessons.judge.sieve import Sieve
from gitlessons.kinds.text import TextCheck
from gitlessons.model.actions import Write
from gitlessons.model.lesson import Lesson
from gitlessons.repo.blobs import each_blob
from gitlessons.repo.git import Git, GitError, open_clone

from tests.support.sandbox import Repo

LESSONS = [Lesson(f"k{n}", "", "", "block", ["everyone"], [{"text": {"contains": [f"old{n}("]}}]) for n in range(20)]


@pytest.fixture
def project(tmp_path):
    return Repo.person(tmp_path).start()


def test_only_lines_that_may_be_new_offences_are_kept_and_a_moved_one_is_none(project):
    files = {f"f{n}.js": f"line{n}\n" for n in range(70)}
    project.commit(files | {"had.js": "old1()\n", "gives.js": "a\n  old2(b)\n", "twice.js": "old3()\n"})
    edits = {"had.js": "x\nold1()\n", "gives.js": "a\n", "f0.js": "old2(b)\n", "twice.js": "old3()\nx\nold3()\n"}
    project.commit({path: f"{text}more\n" for path, text in files.items()} | edits)
    clone = open_clone(str(project.path))
    actions = file_actions(clone, ["HEAD^"], "HEAD", LESSONS)
    assert [each.after for each in actions if isinstance(each, Write) and each.after] == ["old2(b)", "old3()\n\nold3()"]
    findings = judge(LESSONS, actions, clone.root, None)
    assert [(each.match.path, each.match.line) for each in findings] == [("twice.js", 3)]


def test_a_first_line_moves_without_its_byte_order_mark_and_its_crlf(project):
    project.commit({"gives.js": "\ufeffold1()\r\nrest\r\n".encode(), "takes.js": "a\n"})
    project.commit({"gives.js": "\ufeffrest\r\n".encode(), "takes.js": "a\nold1()\n"})
    clone = open_clone(str(project.path))
    assert judge(LESSONS, file_actions(clone, ["HEAD^"], "HEAD", LESSONS), clone.root, None) == []


def test_a_long_file_is_cut_passage_by_passage_with_its_numbers_kept(monkeypatch):
    monkeypatch.setattr(file_text, "_PASSAGE_BYTES", 7)
    check, text = TextCheck({"contains": ["TODO"]}), "é\n\nTODO one\nfine, and long\n\n\nx\nTODO\nrest\n" * 5
    assert check.offending_lines(file_text.cut_down(text.encode(), Sieve([check]))) == check.offending_lines(text)
    assert list(file_text.lines_in(text.encode())) == text.split("\n")


def test_blobs_come_in_order_past_one_that_is_too_large_and_a_missing_one_is_told(project):
    project.commit({"large": "x" * 100, "empty": ""})
    git, names = Git(str(project.path)), ["HEAD:large", "HEAD:empty", "HEAD:README.md"]
    assert list(each_blob(git, names * 50, 99)) == [None, b"", b"# Shop\n"] * 50
    with pytest.raises(GitError, match="is missing"):
        list(each_blob(git, ["1" * 40], 99))
