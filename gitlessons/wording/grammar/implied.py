"""What one check of a rule means for the others."""

from gitlessons.wording.grammar.clause import Checks

_SIGNING_OFF = {"command": {"program": "git", "args": ["commit"], "without": ["-s"]}}


def without_prefixes(banned: Checks, forms: Checks) -> Checks:
    """`feat:` is banned as a prefix, not as text."""
    if not any("subject_bans" in form.get("message", {}) for form in forms):
        return banned
    return [check for check in banned if not check.keys() & {"message", "reply", "text"}]


def signing_off(checks: Checks) -> Checks:
    """Git's hooks and CI cannot see the flag, but they can see what it adds."""
    return [{"message": {"requires": ["^Signed-off-by: "]}}] if _SIGNING_OFF in checks else []
