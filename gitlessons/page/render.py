"""The page as one file of HTML, which loads nothing and runs only our own script."""

import base64
import hashlib
import os
from collections.abc import Callable
from functools import cache

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from gitlessons.files.resources import resource
from gitlessons.model.text import counted, plain_line
from gitlessons.page import chart, facts
from gitlessons.page.cards import Card, program_of
from gitlessons.page.compiled import compiled_templates
from gitlessons.page.contents import Contents
from gitlessons.state import personal
from gitlessons.system import parallel

_WORTH_A_CORE = 150


def render(contents: Contents) -> str:
    clone, sections = contents.workspace.clone, contents.sections()
    style = _part("page.css") + _part("lessons.css")
    script = _part("search.js") + _part("view.js") + _part("page.js")
    page = _environment().get_template("page.html")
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


def _part(name: str) -> str:
    return resource(f"templates/page/{name}")


def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_part),
        bytecode_cache=compiled_templates(),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "cache": cache,
        "counted": counted,
        "each_card": _each_card,
        "is_link": facts.is_link,
        "BARS": chart.BARS,
        "SIGNATURES": facts.SIGNATURES,
    }
    return environment


def _each_card(
    macro: Callable[[Card, str], Markup], cards: list[Card], section: str
) -> list[Markup]:
    return parallel.each(lambda card: macro(card, section), cards, _WORTH_A_CORE)


def _as_text(value: object) -> object:
    """Escaping leaves direction overrides in, and those could make a rule read as another."""
    if isinstance(value, Markup) or not isinstance(value, str) or value.isprintable():
        return value
    return plain_line(value)


def _policy(style: str, script: str) -> str:
    sources = f"style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    return f"default-src 'none'; {sources}; base-uri 'none'; form-action 'none'"


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
