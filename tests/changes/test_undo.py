"""What a send-back advises loses nobody's work."""

import os
import re

import pytest

from tests.support.sandbox import AGENT, SYSTEM_PATH

MINE = "the person's uncommitted work\r\n"


def advised(answer):
    (command,) = set(re.findall(r"as it was with: (.*)", answer.reason))
    return command


def follow(repo, answer, **options):
    with repo.running(advised(answer)):
        return repo.run("sh", "-c", advised(answer), env=AGENT | options.pop("env", {}), **options)


def set_aside(repo):
    return [path.read_text() for path in (repo.path / ".git/lessons/set-aside").rglob("*") if path.is_file()]


@pytest.fixture
def overwritten(taught):
    """A script has overwritten the person's work, and the turn has been sent back."""
    taught.write({"vendor/lib.js": MINE})
    taught.hook("UserPromptSubmit-typed")
    taught.script_writes({"vendor/lib.js": "the script's\n"})
    taught.answer = taught.hook("Stop-plain")
    return taught


def test_the_named_command_restores_uncommitted_work_and_keeps_what_it_replaces(overwritten):
    assert "git restore" not in overwritten.answer.reason
    assert "restored vendor/lib.js" in follow(overwritten, overwritten.answer).out
    assert (overwritten.path / "vendor/lib.js").read_bytes() == MINE.encode()
    assert set_aside(overwritten) == ["the script's\n"] and overwritten.hook("Stop-after-block") == {}
    assert "as it was already" in follow(overwritten, overwritten.answer).err


def test_leave_to_undo_is_leave_for_that_content_only(overwritten):
    commands = ["rm vendor/lib.js", "git restore vendor", "git checkout -- .", "echo x >> vendor/lib.js"]
    for answer in (*map(overwritten.shell, commands), overwritten.tool_write("vendor/lib.js", "anything")):
        assert answer.decision == "deny" and advised(answer) == advised(overwritten.answer)
    assert overwritten.tool_write("vendor/lib.js", MINE) == {}


def test_a_turn_does_not_end_clean_with_the_work_gone(overwritten):
    with overwritten.running("git reset --hard"):
        overwritten.git("reset", "--hard")
    follow(overwritten, overwritten.hook("Stop-after-block"))
    assert (overwritten.path / "vendor/lib.js").read_bytes() == MINE.encode()


def test_a_file_that_the_person_has_saved_since_is_left_alone(overwritten):
    overwritten.write({"vendor/lib.js": "newer\n"})
    assert overwritten.tool_write("vendor/lib.js", MINE).decision == "deny"
    assert "left alone" in follow(overwritten, overwritten.answer, code=1).err
    assert (overwritten.path / "vendor/lib.js").read_text() == "newer\n" and overwritten.hook("Stop-after-block") == {}


def test_one_command_puts_back_every_kind_of_file_and_unstages_the_change(taught):
    taught.write({"vendor/run.sh": "#!/bin/sh\n", ".gitattributes": "*.bat eol=crlf\n", "vendor/a.bat": "a\r\n"})
    (taught.path / "vendor/run.sh").chmod(0o755)
    (taught.path / "vendor/link").symlink_to("run.sh")
    taught.commit(None, "--no-verify")
    taught.write({"vendor/my né's.bin": b"\0\xff"})
    (taught.path / "vendor/lib.js").unlink()

    def tree():
        paths = sorted((taught.path / "vendor").iterdir())
        return [(path.name, path.read_bytes(), path.is_symlink(), os.access(path, os.X_OK)) for path in paths]

    before, status = tree(), taught.status()
    taught.hook("UserPromptSubmit-typed")
    with taught.running():
        taught.run("rm", "-r", "vendor")
        taught.write({"vendor/lib.js": "back\n", "vendor/new.js": "new\n", "vendor/link": "a file\n"})
        taught.git("add", "-A")
    follow(taught, taught.hook("Stop-plain"))
    assert (tree(), taught.status()) == (before, status) and taught.hook("Stop-after-block") == {}


def test_an_undo_keeps_what_a_pull_brought(taught):
    taught.git("switch", "-qc", "theirs")
    taught.commit({"vendor/lib.js": "theirs\n"}, "--no-verify")
    taught.git("switch", "-q", "main")
    taught.hook("UserPromptSubmit-typed")
    with taught.running():
        taught.git("merge", "theirs")
        taught.commit({"vendor/lib.js": "the script's\n"}, "--no-verify")
    follow(taught, taught.hook("Stop-plain"))
    assert (taught.path / "vendor/lib.js").read_text() == "theirs\n" and taught.hook("Stop-after-block") == {}


def test_the_command_works_from_a_subfolder_and_with_the_program_off_the_path(taught):
    env = {"PATH": ":".join(SYSTEM_PATH)}
    program = taught.git("config", "lessons.hook").out.strip()
    taught.hook("UserPromptSubmit-typed")
    taught.script_writes({"vendor/lib.js": "changed\n"})
    stop = '{"hook_event_name": "Stop", "session_id": "session-1", "cwd": "."}'
    command = re.search(r"as it was with: ([^\\]*)", taught.run(program, "claude", stdin=stop, env=env).out)[1]
    taught.at(taught.path / "src").run("sh", "-c", command, env=env)
    assert taught.status() == ""


def test_where_there_is_no_copy_nothing_is_advised(taught):
    taught.write({"vendor/lib.js": MINE})
    taught.hook("UserPromptSubmit-typed")
    taught.run("rm", "-r", ".git/lessons/copies")
    taught.script_writes({"vendor/lib.js": "changed\n"})
    reason = taught.hook("Stop-plain").reason
    assert "There is no copy" in reason and "undo" not in reason and "restore" not in reason


def test_a_copy_is_dropped_once_no_turn_needs_it(taught):
    taught.write({"vendor/lib.js": MINE, "src/app.js": "not protected"})
    taught.hook("UserPromptSubmit-typed")
    (copy,) = (taught.path / ".git/lessons/copies").iterdir()
    os.utime(copy, (0, 0))
    taught.git("restore", ".")
    taught.hook("UserPromptSubmit-typed", prompt_id="turn-2")
    assert not copy.exists()


def test_a_refused_commit_advises_nothing_that_changes_the_file(taught):
    refusal = taught.commit({"vendor/lib.js": MINE, "vendor/new.js": MINE}, code=1).err
    assert "git restore --staged <file>" in refusal and "Remove it" not in refusal


def test_an_unknown_code_is_a_clear_error(taught):
    assert "nothing to undo under the code ../x" in taught.lessons("undo", "../x", code=1).err


def test_the_named_command_is_no_new_change_in_the_next_turn(overwritten):
    overwritten.hook("UserPromptSubmit-typed", prompt_id="next")
    follow(overwritten, overwritten.answer)
    assert (overwritten.path / "vendor/lib.js").read_bytes() == MINE.encode() and overwritten.hook("Stop-plain") == {}


def test_a_session_may_take_back_its_change_of_an_earlier_turn(taught):
    taught.hook("UserPromptSubmit-typed")
    taught.script_writes({"vendor/lib.js": "the script's\n"})
    assert "changes vendor/lib.js" in taught.hook("Stop-plain").reason
    for turn in ("second", "third"):
        taught.hook("UserPromptSubmit-typed", prompt_id=turn)
    with taught.running("git restore vendor"):
        taught.git("restore", "vendor")
    assert taught.hook("Stop-plain") == {}


@pytest.mark.parametrize("command", ["git switch --discard-changes main", "git stash && git stash drop"])
def test_work_that_git_was_told_to_discard_can_be_had_back(taught, command):
    taught.write({"vendor/lib.js": MINE})
    taught.hook("UserPromptSubmit-typed")
    with taught.running(command):
        taught.run("sh", "-c", command)
    follow(taught, taught.hook("Stop-plain"))
    assert (taught.path / "vendor/lib.js").read_bytes() == MINE.encode()


def test_to_allow_an_edit_is_not_to_allow_a_deletion(taught):
    assert taught.tool_write("vendor/lib.js", "new\n").decision == "deny"
    taught.typed("allow", "never-edit", "--yes")
    assert taught.shell("rm vendor/lib.js").decision == "deny" and taught.tool_write("vendor/lib.js", "new\n") == {}
