"""Whose lessons a command is about: this repository's or, with --global, the person's own."""

import os
import re

import click

from gitlessons.model.errors import LessonsError
from gitlessons.repo.git import open_clone
from gitlessons.state import errands, personal
from gitlessons.state.clone import Clone, rooted_at

_KEY = "gitlessons.global"


def _note(context: click.Context, _: click.Parameter, is_given: bool) -> None:
    context.meta[_KEY] = is_given or context.meta.get(_KEY, False)


def global_option() -> click.Option:
    return click.Option(
        ["--global"],
        is_flag=True,
        expose_value=False,
        callback=_note,
        help="Your personal lessons.",
    )


def is_global() -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get(_KEY))


def select_global() -> None:
    click.get_current_context().meta[_KEY] = True


def with_global(line: str) -> str:
    """A command that is named as the next step has to be about the same lessons."""
    return re.sub(r"(: |^ +)git lessons (?!.*--global)", r"\1git lessons --global ", line)


def no_personal_lessons() -> LessonsError:
    return LessonsError(
        "you have no personal lessons yet", "set them up with: git lessons init --global"
    )


def clone_at_work(of_lessons: Clone) -> Clone:
    """Where refusals and allowances are kept: for personal lessons, where they held."""
    if not is_global():
        return of_lessons
    from gitlessons.snapshot.locate import home_of  # few listings get this far

    return next(iter(home_of(os.getcwd())), of_lessons)


def current_clone(is_founded: bool = True) -> Clone:
    if not is_global():
        here = open_clone()
        errands.wait(here)
        return here
    clone = rooted_at(personal.folder())
    if clone is None or (is_founded and not clone.has_lessons()):
        raise no_personal_lessons()
    return clone
