"""The page's templates, and what they can call."""

from collections.abc import Callable
from functools import cache

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template
from markupsafe import Markup

from gitlessons.files.resources import resource
from gitlessons.model.text import counted, plain_line
from gitlessons.page import chart, facts
from gitlessons.page.cards import Card
from gitlessons.page.compiled import compiled_templates
from gitlessons.system import parallel

_WORTH_A_CORE = 150


def page() -> Template:
    return _environment().get_template("page.html")


def part(name: str) -> str:
    return resource(f"templates/page/{name}")


def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(part),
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
