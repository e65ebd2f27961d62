"""What would become of an action, with proposals tried too and suspensions counted."""

from typing import NamedTuple

from gitlessons.decisions.workspace import Workspace
from gitlessons.gates.explanation import Explanation, explanation
from gitlessons.model.lesson import Lesson, stricter
from gitlessons.state import allowances
from gitlessons.state.clone import Clone


class WhatIf(NamedTuple):
    explanation: Explanation
    inactive: dict[str, str]  # by lesson: proposed or suspended
    level: str  # the strictest that holds now


def what_if(
    workspace: Workspace, clone: Clone, kind: str, text: str, content: str | None
) -> WhatIf:
    proposed = [item for item in workspace.lessons if item.waiting and not item.binds_here]
    tried = [Lesson.of(item.content, item.name) for item in proposed]
    result = explanation(clone, kind, text, content, tried)
    inactive = dict.fromkeys(allowances.suspensions(clone), "suspended")
    inactive |= {item.id: "proposed" for item in proposed}
    levels = [finding.level for finding in result.findings if finding.lesson.id not in inactive]
    levels += [guard.level for guard in result.guards]
    return WhatIf(result, inactive, stricter("remind", *levels))
