"""The page as one file of HTML, which loads nothing and runs only our own script."""

import base64
import hashlib
import os
from contextlib import ExitStack

from markupsafe import Markup

from gitlessons.decisions.workspace import Workspace
from gitlessons.page.cards import Card, program_of
from gitlessons.page.contents import Contents, Shown
from gitlessons.state import personal


def render(workspace: Workspace, shown: Shown, own: Workspace | None) -> bytes:
    """`own` has the personal lessons."""
    with ExitStack() as copies:
        return _filled_in(Contents(copies, workspace, shown, own)).encode()


def _filled_in(contents: Contents) -> str:
    from gitlessons.page import templates  # Jinja loads while the copies work

    page = templates.page()
    style = "".join(map(templates.part, ("page.css", "lessons.css")))
    script = "".join(map(templates.part, ("search.js", "view.js", "page.js")))
    clone, sections = contents.workspace.clone, contents.sections()
    return page.render(
        name="Personal" if personal.is_it(clone) else os.path.basename(clone.root),
        commit=contents.workspace.ledger.commits[0],
        now=contents.now,
        shown=contents.shown,
        notices=contents.notices(),
        program=program_of(contents.workspace),
        sections=sections,
        every_card=[card for cards in sections.values() for card in cards],
        charts=contents.usages.charts,
        chores=contents.chores(),
        decisions=contents.decisions,
        rules=contents.rules(),
        homes=_homes(sections),
        style=Markup(style),
        script=Markup(script),
        policy=_policy(style, script),
    )


def _homes(sections: dict[str, list[Card]]) -> dict[str, tuple[str, Card]]:
    """By lesson, the section and the card that links lead to. A later section wins."""
    homes: dict[str, tuple[str, Card]] = {}
    for name in ("waiting", "skills", "history", "active"):
        homes |= {card.id: (name, card) for card in sections[name] if not card.is_personal}
    return homes


def _policy(style: str, script: str) -> str:
    sources = f"style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    return f"default-src 'none'; {sources}; base-uri 'none'; form-action 'none'"


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
