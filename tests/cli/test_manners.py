"""Help, completion, the pager, colour and a closed pipe."""

import os
import shutil

import pexpect
import pytest
from gitlessons.cli.program import lessons

from tests.support.tools import PROJECT

SHARE = PROJECT / "share"
SHELLS = {
    "bash": (["--norc"], "source /usr/share/bash-completion/completions/git; source <(git lessons completion bash)"),
    "zsh": (["-f"], f"fpath+={SHARE}/zsh/site-functions; autoload compinit; compinit -uD"),
}


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_the_manual_page_and_the_reference_are_what_the_program_says(plain):
    assert plain.lessons("manual").out == (SHARE / "man/man1/git-lessons.1").read_text(), "run: make docs"
    assert plain.lessons("manual", "--markdown").out == (PROJECT / "docs/commands.md").read_text()


def test_h_works_for_every_command(capsys):
    for name in (*lessons.list_commands(None), "skills install", "approvers add"):
        assert lessons.main([*name.split(), "-h"], "git lessons", standalone_mode=False) == 0
        assert f"Usage: git lessons {name}" in capsys.readouterr().out


@pytest.mark.parametrize("shell", [pytest.param(shell, marks=needs(shell)) for shell in SHELLS])
def test_tab_completes_commands_options_and_lessons(taught, shell):
    options, setup = SHELLS[shell]
    if shell == "bash" and not os.path.exists(setup.split()[1].rstrip(";")):
        pytest.skip("git's completion for bash is not installed")
    with pexpect.spawn(shell, options, cwd=taught.path, env=taught.env | {"TERM": "vt100"}, timeout=60) as child:
        child.sendline(f"{setup}; echo rea''dy")
        child.expect("ready")
        child.send("git lessons sho\tuse-p\t--js\t\n")
        child.expect(f'"id": "{taught.ids["npm"]}"')


@needs("fish")
def test_fish_completes_them_too(taught):
    def offered(line):
        return taught.run("fish", "-c", f"git lessons completion fish | source; complete -C '{line}'").out.split()

    assert offered("git lessons appro") == ["approve", "approvers"] and "use-pnpm-not-npm" in offered(
        "git lessons log "
    )
    assert offered(f"git lessons show {taught.ids['npm'][:6]}") == [taught.ids["npm"]]


def test_long_output_goes_through_gits_pager_on_a_terminal(taught):
    taught.git("config", "core.pager", "sed s/^/paged:/")
    short, tall = ({"TERM": "xterm", "LINES": lines} for lines in ("3", "50"))
    assert taught.typed("list", env=short).out.count("paged:") == 5
    unpaged = [taught.typed("list", env=tall), taught.lessons("list", env=short)]
    unpaged += [taught.typed("list", env=short | {"GIT_PAGER": pager}) for pager in ("cat", "no-such-pager")]
    assert all("paged:" not in each.out and "never push" in each.out for each in unpaged)


def test_colour_is_only_for_a_terminal_that_wants_it(repo):
    def is_coloured(run, **env):
        return "\x1b[31m" in run("retire", "nope", env={"TERM": "xterm", **env}, code=1).text

    assert [is_coloured(repo.typed), is_coloured(repo.typed, NO_COLOR="1"), is_coloured(repo.lessons)] == [1, 0, 0]
    repo.git("config", "color.ui", "never")
    assert not is_coloured(repo.typed)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("words", ["list", "list --json", "-h", "manual"])
def test_output_that_cannot_be_written_is_one_error(taught, words):
    error, hint = taught.run("sh", "-c", f"git lessons {words} >/dev/full", code=3).err.splitlines()
    assert error.startswith("error: ") and error.endswith(": No space left on device") and hint.startswith("hint: ")


def test_a_closed_pipe_is_quiet(taught):
    closing = "import os, sys; out, end = os.pipe(); os.close(out); os.dup2(end, 1); os.execvp('git', sys.argv[1:])"
    assert taught.run("python", "-c", closing, "git", "lessons", "list", code=None).err == ""


def test_a_suspension_shows_wherever_the_lesson_does(taught):
    taught.typed("allow", "use-pnpm", "--for", "8h")
    for words in ([], ["list"], ["show", "use-pnpm"]):
        assert "suspended" in taught.lessons(*words).out.lower()
