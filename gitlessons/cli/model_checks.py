"""Asking the person whether code may be sent to their model, and showing how it judges."""

from collections.abc import Iterator
from contextlib import suppress

import click

from gitlessons.cli.terminal import ask, is_person, say
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Workspace
from gitlessons.hosts.presence import agent_mark
from gitlessons.hosts.table import HOSTS
from gitlessons.linting.by_model import asking, consent, examples, excerpts
from gitlessons.llm import models, one_shot
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted
from gitlessons.repo.git import Git, open_clone
from gitlessons.state import agreements, personal
from gitlessons.state.clone import Clone
from gitlessons.wording.describe import example_line

QUESTION = "Turn model checks on in this clone?"
TO_STOP = f"{consent.TO_AGREE} --withdraw"
_WHAT_IS_SENT = (
    "  What: after each turn, unasked, the lines that the agent added to files",
    f"    which a signed `model` check covers, {excerpts.AROUND} lines around them, and the files'",
    "    names. Also the checks' words and examples. Later lessons count too.",
    "  Never: a file that a lesson forbids reading, or what looks like a secret.",
)


def _usable(context: click.Context, option: click.Parameter, model: str) -> str:
    if model and models.why_unusable(model):
        raise click.BadParameter(f"give {', '.join(one_shot.CLIENTS)} or a command")
    return model


model_option = click.option(
    "--model",
    default="",
    metavar="MODEL",
    callback=_usable,
    help="For a workflow: send added lines to this client or command, for the merged lessons' "
    "model checks. They only annotate.",
)


def here() -> Clone:
    """The yes for a personal lesson too is about the clone that the person is in."""
    clone = open_clone()
    return personal.with_lessons(clone) or clone


def tell_terms(model: str) -> None:
    say("Model checks send your code to a model.", *_WHAT_IS_SENT)
    if model in one_shot.CLIENTS:
        say(f"  To whom: the provider that your own {HOSTS[model].title} is set up to use.")
    else:
        say("  To whom: this command, which runs as you, and wherever it sends them:")
        say(f"    {model if model.isprintable() else ascii(model)}")
    say(f"  On whose quota: yours, for up to {asking.MOST_A_DAY} questions a day.")


def prepare_cards(workspace: Workspace, planned: list[Step]) -> None:
    """Before an approval. --yes does not answer the question, and a no does not stop it."""
    steps = [step for step in planned if step.status == "active" and _is_for_model(step.content)]
    if not steps:
        return
    clone = _clone_of(workspace)
    model = Git(clone.root).setting(models.SETTING)
    is_new = any(not _is_for_model(step.item.signed) for step in steps)
    if is_new and is_person() and consent.why_off(clone) and not models.why_unusable(model):
        tell_terms(model)
        if ask(QUESTION):
            agreements.set_model(clone, model)
    for step in steps:
        judge_examples(workspace, step.content)


def judge_examples(workspace: Workspace, content: Content) -> None:
    """The answer is kept, and `card_lines` shows it."""
    if not _is_for_model(content) or agent_mark():
        return
    clone = _clone_of(workspace)
    if consent.why_off(clone) or examples.as_judged(clone, content) is not None:
        return
    say("Asking the model about the examples...")
    try:
        examples.judge(clone, content)
    except LessonsError as error:
        say(f"note: the examples could not be judged: {error}")


def card_lines(workspace: Workspace, content: Content) -> Iterator[str]:
    """For a lesson that has a model check."""
    if any(item.id == content["id"] and item.source for item in workspace.items):
        yield "none is asked for a linked lesson, so it only reminds"
        return
    clone = _clone_of(workspace)
    if reason := consent.why_off(clone):
        yield f"none is asked, so it only reminds and its examples are not judged: {reason}"
        return
    signed = [item.signed.get("checks") for item in workspace.items if item.id == content["id"]]
    when = "" if content["checks"] in signed else "once this is signed, "
    yield f"{when}it reads added lines here. To stop that: {TO_STOP}"
    yield from _result_lines(examples.as_judged(clone, content))


def _result_lines(tried: list[examples.Tried] | None) -> Iterator[str]:
    if tried is None:
        yield "it has not judged the examples"
    elif not tried:
        yield "it has no example to judge; add some with: git lessons edit ID --violates TEXT"
    else:
        wrong = [each for each in tried if not each.is_right]
        yield f"it is right about {len(tried) - len(wrong)} of {counted(len(tried), 'example')}"
        for group, example, _ in wrong:
            fault = "MISSES" if group == "violates" else "WRONGLY FLAGS"
            yield f"it {fault}: {example_line(example)}"


def _is_for_model(content: Content) -> bool:
    return consent.has_check(content.get("checks", []))


def _clone_of(workspace: Workspace) -> Clone:
    if personal.is_it(workspace.clone):
        with suppress(LessonsError):  # personal lessons are also edited outside any repository
            return here()
    return workspace.clone
