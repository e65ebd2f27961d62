"""When each commit reached a branch."""

from gitlessons.repo.git import Git

_MOST = 20_000


def dated_commits(git: Git, tip: str, path: str = "", since: int = 0) -> list[tuple[int, str]]:
    """Along first parents, newest first. With `path`, those that changed something there."""
    options = ["--first-parent", "--timestamp", f"--max-count={_MOST}", f"--max-age={since}"]
    rows = git.lines("rev-list", *options, tip, "--", *filter(None, [path]))
    return [(int(at), commit) for at, commit in map(str.split, rows)]


def last_until(git: Git, tip: str, moment: int) -> str:
    """The first along first parents that is no later. Empty if there is none."""
    return git.text("rev-list", "--first-parent", "-1", f"--min-age={moment}", tip, "--")
