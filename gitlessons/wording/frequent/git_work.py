"""As in "do not stage, commit or push" and "no direct pushes to main"."""

import re

from gitlessons.wording.frequent.unread import NEVER, Unread, words

_PRS = r"(?:an? |any |new )?(?:PRs?|pull requests?)"
_MAKING = r"(?:make|create|perform)(?: any| git)?"
# A longer phrase stands before one that is part of it.
_DEEDS = {
    "force push": r"force.push(?:es|ing)?(?: commits)?",
    "amend commits": r"amend(?: (?:a |existing )?commits?)?",
    "open a PR": (
        rf"(?:create|open|submit)(?: {_PRS}|(?= or merge {_PRS}))|(?<=issue or ){_PRS}|"
        rf"(?<=issues or ){_PRS}"
    ),
    "run `gh issue create`": r"(?:create|open|file) (?:an |any )?issues?",
    "merge PRs": rf"merge {_PRS}",
    "run `git worktree add`": r"create (?:git )?worktrees",
    "run `git add`": r"git add|stage(?: changes| files)?",
    "run `git stash`": r"(?:git )?stash",
    "run `git pull`": r"(?:git )?pull",
    "run `git rebase`": r"(?:git )?rebase",
    "push tags": r"push tags",
    "push": r"(?:git )?push(?:es|ing)?(?: branches| commits)?(?: to (?:the |a )?remote)?",
    # After any other verb, as in "never rebase commits", they are only its object.
    "commit": rf"(?:git )?commit(?:ting)?|(?:{_MAKING} |(?<=direct ))commits",
}
_IDLE = words("any anything changes code create make nor or perform run use")
_OF_BRANCHES = words("allowed branch branches direct directly")
_BRANCH = r"(?:origin/)?(main|master|develop)"
_ON_BRANCHES = r"\b(?:to|on|onto|into) (?:the )?(?=(?:origin/)?(?:main|master|develop)\b)"
_ON_REQUEST = (
    r"(?i)only (.+?) (?:when|if) (?:the user )?(?:explicitly )?"
    r"(?:asks|asked|requests|requested|told)(?: you| it)?(?: to(?: do so)?)?"
)


def read(part: str) -> str:
    if on_request := re.fullmatch(_ON_REQUEST, part):
        orders = _orders(f"never {on_request[1]}")
        return ". ".join(f"{order} unless asked" for order in orders)
    return ". ".join(_orders(part))


def _orders(part: str) -> list[str]:
    unread = Unread(part.replace("`", ""))
    if not unread.take(rf"^(?:{NEVER}|no(?= direct))"):
        return []
    deeds = [deed for deed, wording in _DEEDS.items() if unread.take(rf"(?<![\w-])(?:{wording})")]
    if unread.take(_ON_BRANCHES):
        return _on_branches(deeds, unread)
    return [f"never {deed}" for deed in deeds] if unread.is_only(_IDLE) else []


def _on_branches(deeds: list[str], unread: Unread) -> list[str]:
    branches = " or ".join(sorted(name.lower() for name in unread.take(_BRANCH)))
    if not unread.is_only(_IDLE | _OF_BRANCHES):
        return []
    return [f"never {deed} to {branches}" for deed in deeds]
