"""Programs that write nothing but the files that the shell reader has found."""

from gitlessons.model.actions import Run
from gitlessons.shell import programs
from gitlessons.shell.options import is_lookup, read_arguments
from gitlessons.startup.on_use import re

# Whatever these write is among their arguments and redirects, so the shell reader has found it.
_PLAIN_PROGRAMS = set(
    """
    : [ [[ cal cd chmod chown cksum date df dig dirs exit false fd find free hostname id journalctl
    locale lsof md5sum nproc nslookup pgrep ping printenv ps pwd read readlink realpath seq set
    sha1sum sha256sum sleep tee tr tree true uname unset uptime wait whoami
    """.split()
)
_RUN_SCRIPTS = {"perl", "ruby", "source"}
_WRAPPERS = {
    "command",
    "env",
    "eval",
    "nice",
    "nohup",
    "rtk",
    "sudo",
    "time",
    "timeout",
    "xargs",
    *programs.SHELLS,
}
# What these put in the work tree was committed or stashed before, so it is not the caller's own
# change.
_MOVING_GIT_COMMANDS = set("cherry-pick merge pull rebase revert stash submodule switch".split())
_PLAIN_GIT_COMMANDS = _MOVING_GIT_COMMANDS | set(
    """
    add blame branch cat-file check-ignore config describe diff fetch for-each-ref grep log ls-files
    ls-remote ls-tree merge-base mv push reflog remote rev-list rev-parse rm shortlog show show-ref
    status symbolic-ref tag worktree
    """.split()
)
# Everyday questions to a service or a package manager. Some take minutes, in which the person works
# on.
_ASKING_COMMANDS = {
    "brew": "info list outdated search",
    "cargo": "search",
    "docker": "events history images info inspect logs ps stats top version",
    "gh": "auth browse checks diff list search status view watch",
    "glab": "diff list status trace view",
    "helm": "get history list ls search show status",
    "kubectl": "api-resources describe events explain get logs rollout top version wait",
    "npm": "explain info list ls outdated search show view why",
    "pip": "check freeze list show",
    "pip3": "check freeze list show",
    "pnpm": "list ls outdated view why",
    "podman": "events history images info inspect logs ps stats top version",
    "systemctl": "is-active list-units show status",
    "yarn": "info list outdated why",
}
_NOUN_FIRST = {"gh", "glab"}  # as in `gh run watch`
_CURL_SAVES = (
    r"-[a-zA-Z]*[cDJKoO]|--(?:output|remote-name|cookie-jar|dump-header|config|trace|etag-save)"
)


def are_all_plain(runs: list[Run]) -> bool:
    following = [*runs[1:], None]
    return all(
        _is_plain(run) or _only_starts(run, inner)
        for run, inner in zip(runs, following, strict=True)
    )


def _is_plain(run: Run) -> bool:
    if run.program in _RUN_SCRIPTS:
        return False
    if _is_our_undo(run) or _only_asks(run):
        return True
    if run.program == "git":
        return _git_command(run) in ("", *_PLAIN_GIT_COMMANDS) and not _discards_work(run)
    if run.program in _PLAIN_PROGRAMS or programs.is_utility(run.program):
        return True
    return is_lookup(run.args, read_arguments(run.program, run.args))


def moves_files(run: Run) -> bool:
    return _git_command(run) in _MOVING_GIT_COMMANDS or _is_our_undo(run)


def _is_our_undo(run: Run) -> bool:
    """It only puts back what was there before."""
    words = [*run.program.split("-"), *run.args]
    return words[:3] == ["git", "lessons", "undo"]


def _discards_work(run: Run) -> bool:
    discarding = {"switch": {"--discard-changes", "--force", "-f"}, "stash": {"drop", "clear"}}
    return not discarding.get(_git_command(run), set()).isdisjoint(run.args)


def _only_asks(run: Run) -> bool:
    if run.program == "curl":
        return not any(re.match(_CURL_SAVES, word) for word in run.args)
    if run.program not in _ASKING_COMMANDS:
        return False
    operands = read_arguments(run.program, run.args).operands
    verbs = operands[:2] if run.program in _NOUN_FIRST else operands[:1]
    return any(verb in _ASKING_COMMANDS[run.program].split() for verb in verbs)


def _git_command(run: Run) -> str:
    if run.program != "git":
        return ""
    return "".join(read_arguments("git", run.args, stop_after=0).operands[:1])


def _only_starts(run: Run, following: Run | None) -> bool:
    """As `timeout 5 ls` does. What it starts is judged by itself."""
    return run.program in _WRAPPERS and following is not None and len(following.via) > len(run.via)
