"""The people who ask to become approvers. Every `status` reads these, so it loads little."""

import re
from pathlib import Path

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.lesson import PROPOSED
from gitlessons.trust import keys

EMAIL = r"[\w.+'%=-]+@[\w.-]+"


def requests(workspace: Workspace) -> dict[str, tuple[str, str]]:
    """Keys that wait to be added: each file's path, with its email address and key."""
    found = {}
    taken = {approver.key for approver in workspace.ledger.policy.approvers.values()}
    for path in sorted(Path(workspace.clone.root, PROPOSED).glob("*.pub")):
        text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
        key = keys.find_public_key(text)
        email = re.search(rf"\s({EMAIL})\s*$", text)
        if key and email and key not in taken:
            found[f"{PROPOSED}/{path.name}"] = (email[1], key)
    return found
