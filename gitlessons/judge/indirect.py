"""What a lesson holds against a call that goes through a project's scripts or wrappers.

A lesson about an effect holds in a script: a push, a commit, a deletion, `git stash`,
`terraform apply`. One about how the agent itself works does not: which package manager, which
search tool, which flag to add. What a lesson itself recommends always passes.
"""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.shared.command_effects import STEERING, words_of
from gitlessons.model.actions import Action, Run, Script, Write, scripts_of
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Lesson
from gitlessons.shell import programs
from gitlessons.startup.on_use import re

_CLEANING = r"clean|clear|clobber|purge"


def matches(lesson: Lesson, check: Check, work: Work) -> Iterator[Match]:
    if needs.RUNS in check.needs():  # a test has run wherever it was started
        yield from check.matches(work)
        return
    advice = words_of(f"{lesson.rule} {lesson.instead}")
    actions = [each for each in work.actions if not _is_recommended(each, advice)]
    yield from check.matches(work._replace(actions=[a for a in actions if not scripts_of(a)]))
    if not check.holds_in_scripts(lesson):
        return
    building = {run.scripts[0] for run in actions if isinstance(run, Run) and _builds(run)}
    for scripts, inside in groupby(actions, scripts_of):
        if scripts:
            is_tidying = scripts[0] in building or any(map(_is_for_cleaning, scripts))
            counts_deletions = not is_tidying or check.singles_out_deleting()
            own = _without_housekeeping(list(inside), counts_deletions)
            found = check.matches(work._replace(actions=own))
            yield from (_placed(match, scripts) for match in found if match.certain)


def _placed(match: Match, scripts: Sequence[Script]) -> Match:
    first, last = scripts[0], scripts[-1]
    way = "" if first == last else f", which {first.in_words} leads to"
    return match._replace(
        what=f"{match.what} (from {last.in_words}{way})",
        instead="Leave that script out, or ask the person to run it.",
    )


def _is_recommended(action: Action, advice: list[str]) -> bool:
    """As by "use ddev composer, not composer", or "publish only with make release"."""
    if isinstance(action, Run) and action.wrapper in advice and action.program != action.wrapper:
        return True
    return any(_is_named(script, advice) for script in scripts_of(action))


def _is_named(script: Script, advice: list[str]) -> bool:
    if not script.task:
        # A name such as `deploy` is also a word, so it needs its folder.
        name, path = os.path.basename(script.file).lower(), words_of(script.file)
        return name in advice if "." in name else len(path) > 1 and _text(path) in _text(advice)
    task = script.task.lower()
    return any(f" {script.runner} {way}{task} " in _text(advice) for way in ("", "run "))


def _text(words: list[str]) -> str:
    return f" {' '.join(words)} "


def _builds(run: Run) -> bool:
    """Whether a script does work of its own with it, after which it may tidy up."""
    only_steers = run.program in STEERING or run.program.endswith(".sh")
    return bool(run.scripts) and not (only_steers or programs.is_utility(run.program))


def _is_for_cleaning(script: Script) -> bool:
    name = script.task or os.path.basename(script.file)
    return bool(re.search(_CLEANING, name.lower()))


def _without_housekeeping(actions: list[Action], counts_deletions: bool) -> list[Action]:
    """What a script changes is its own work, and the gates after the call see it.

    Only a deletion counts beforehand, if nothing follows that may make the files anew.
    """
    kept = []
    for action, following in zip(actions, [*actions[1:], None], strict=True):
        is_removal = isinstance(action, Run) and action.program in programs.REMOVERS
        change = following if is_removal else action
        is_about_files = is_removal or isinstance(action, Write)
        if not is_about_files or (counts_deletions and _is_lasting_deletion(change)):
            kept.append(action)
    return kept


def _is_lasting_deletion(action: Action | None) -> bool:
    return isinstance(action, Write) and action.removes and not action.remade
