"""The model's part in `import`: what is sent, and what came of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gitlessons.cli.progress import reading_progress
from gitlessons.cli.terminal import say
from gitlessons.decisions.imports import Found
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting.importing import is_worth_asking, read_by_model
from gitlessons.hosts.table import DEFAULT_HOST, HOSTS
from gitlessons.llm import models
from gitlessons.model.text import counted, shorten

_MOST_PROBLEMS = 5
_MOST_PLACES = 3


@contextmanager
def sending(workspace: Workspace, what: str) -> Iterator[Callable[[str], None]]:
    """Gives the function that shows progress. It first tells the person what is sent."""
    notices = [_about_to_send(workspace.git.setting(models.SETTING), what)]
    with reading_progress() as show:

        def progress(text: str) -> None:
            # It is first called just before a question, and not at all if every answer is kept.
            if notices:
                is_resumed = not text.startswith("0 ")
                kept = f" Answered before, and not sent again: {text}." if is_resumed else ""
                say(notices.pop() + kept)
            show(text)

        yield progress


def with_model(workspace: Workspace, found: list[Found]) -> list[Found]:
    asked = list(filter(is_worth_asking, found))
    with sending(workspace, f"{_amount(asked, 'rule')}, with their headings") as progress:
        read = read_by_model(workspace, found, progress)
    for problem, places in list(read.problems.items())[:_MOST_PROBLEMS]:
        say(f"note: {_places(places)} read without the model: {problem}")
    if others := sum(map(len, list(read.problems.values())[_MOST_PROBLEMS:])):
        say(f"note: {others} more were read without the model, since its answers failed")
    return read.found


def _about_to_send(model: str, what: str) -> str:
    whom = f"{HOSTS[model].title}, on your quota" if model in HOSTS else f"`{shorten(model, 40)}`"
    return (
        f"Sending {what} and an outline of the repository, to {whom}. "
        "Ctrl-C keeps the answers so far, and --no-model sends nothing."
    )


def _places(places: list[str]) -> str:
    if len(places) > _MOST_PLACES:
        return f"{len(places)} lines were"
    return f"{', '.join(places)} {'was' if len(places) == 1 else 'were'}"


def what_a_model_would_add(found: list[Found]) -> list[str]:
    open_ones = [each for each in found if is_worth_asking(each) and not each.fields["checks"]]
    if not open_ones:
        return []
    setting = f"git config {models.SETTING} {DEFAULT_HOST}"
    return [f"hint: a model would look for checks in {_amount(open_ones, 'told rule')}: {setting}"]


def _amount(found: list[Found], noun: str) -> str:
    rules = sum(each.is_rule for each in found)
    parts = [counted(rules, noun)] if rules else []
    if doubts := len(found) - rules:
        parts.append(f"{counted(doubts, 'line')} in doubt")
    return " and ".join(parts)
