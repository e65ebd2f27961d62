"""The `push` check: certain branches must not be pushed to, or not by force."""

from collections.abc import Iterator

from gitlessons.model import wildcards
from gitlessons.model.actions import UNKNOWN, Action, Push
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document

_OTHER_BRANCH = "Push to another branch (git push origin HEAD:<branch>) and open a pull request."
_WITHOUT_FORCE = "Merge the remote branch or add a new commit, then push without force."


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    by_force = check.get("force", False)
    if not isinstance(action, Push) or (by_force and not action.force):
        return
    # To allow a push is not to allow one that takes commits away.
    verb = "force-pushes" if action.force else "pushes"
    kind = "force" if action.force or action.removes else "push"
    instead = _WITHOUT_FORCE if by_force else _OTHER_BRANCH
    for pattern in check.get("to", ["*"]):
        pattern = pattern.removeprefix("refs/heads/")
        if wildcards.matches(action.branch, pattern):
            branch = action.branch.replace(UNKNOWN, "...")
            what = f"{verb} to {branch}, deleting it" if action.removes else f"{verb} to {branch}"
            yield Match(what, f"{kind}:{branch}", instead)
        elif wildcards.matches(pattern, action.branch):
            yield Match(f"{verb} every branch, {pattern} included", f"{kind}:{pattern}", instead)
        elif wildcards.matches(pattern, action.branch.replace(UNKNOWN, "*")):
            what = f"{verb} to a branch that is named only when the command runs, and may be {pattern}"
            yield Match(what, f"{kind}:{pattern}", "Write the branch's name out.", certain=False)
