"""What `import` says of the rules that it found, and of the lines that it left out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from gitlessons.cli.replayed import held_in_words, sample_lines
from gitlessons.decisions.imports import Found
from gitlessons.model.text import counted, shorten
from gitlessons.proving.merged import Replayed
from gitlessons.wording.describe import catches

Replays = dict[int, Replayed]  # by a rule's number

_MOST_FILES_NAMED = 8
_DESCRIPTION = "Read as description; each would be a reminder"
_TOLD = "Told to agents as reminders, with no check"
_HOLDING = "With a check that would have stopped merged work, so `checks` leaves these out"
_ENFORCED = "Enforced by a check"


def listing(
    found: list[Found], replays: Replays, more: Callable[[int], Iterable[str]] = lambda _: ()
) -> list[str]:
    """What is enforced comes last, where a long list leaves it on the screen.

    `more` gives further lines on the rule with a number.
    """
    groups: dict[str, list[str]] = {_DESCRIPTION: [], _TOLD: [], _HOLDING: [], _ENFORCED: []}
    for number, each in enumerate(found, 1):
        replayed = replays.get(number)
        known = f"; already {each.known_as}" if each.known_as else ""
        lines = groups[_heading(each, replayed)]
        lines.append(f"{number:>3}  {each.fields['rule']}  ({each.place}{known})")
        lines += [f"       {line}" for line in (*_effects(each, replayed), *more(number))]
    return [line for heading, lines in groups.items() if lines for line in (heading, *lines, "")]


def _heading(found: Found, replayed: Replayed | None) -> str:
    if not found.fields["checks"]:
        return _TOLD if found.is_rule else _DESCRIPTION
    return _HOLDING if replayed and replayed["held"] else _ENFORCED


def _effects(found: Found, replayed: Replayed | None) -> Iterator[str]:
    """A check on commands or pushes has no count, since commits do not show those."""
    for check in found.fields["checks"]:
        yield f"{found.fields['level']}: {catches(check)}"
    if replayed and replayed["of"]:
        yield held_in_words(replayed)
        yield from (f"  {line}" for line in sample_lines(replayed)[:1])


def summary(found: list[Found], files: int, replays: Replays, left_out: int) -> str:
    """It counts the lines `left_out` again, since a long list pushes their note off the screen."""
    rules = [each for each in found if each.is_rule]
    if found and not rules:
        return f"{counted(len(found), 'line')} of description in {counted(files, 'file')}"
    enforced = sum(bool(each.fields["checks"]) for each in rules)
    text = (
        f"{counted(len(rules), 'rule')} in {counted(files, 'file')}, "
        f"{enforced} with a check and {len(rules) - enforced} told"
    )
    if holding := len(holding_numbers(replays)):
        text += f"; {counted(holding, 'check')} would have stopped merged work"
    if left_out:
        text += f"; {counted(left_out, 'line')} left out as description (see --left-out)"
    return text


def holding_numbers(replays: Replays) -> list[int]:
    return [number for number, replayed in replays.items() if replayed["held"]]


def holding_lines(number: int, found: Found, replayed: Replayed, is_picked: bool) -> list[str]:
    rule = f"{number} ({shorten(found.fields['rule'], 60)})"
    if not is_picked:
        return [
            f"note: {rule} is left out: it {held_in_words(replayed)}; to take it: --pick {number}"
        ]
    samples = (f"  {line}" for line in sample_lines(replayed))
    return [f"warning: {rule} {held_in_words(replayed)}, such as:", *samples]


def replay_notes(replays: Replays, is_partial: bool) -> list[str]:
    counts = [each["of"] for each in replays.values()]
    unfinished = [each["of"] for each in replays.values() if not each["is_complete"]]
    if unfinished:
        commits = counted(min(unfinished), "commit")
        return [f"the replay was cut short after {commits}; run this again to go on with it"]
    if counts and is_partial:
        return ["no check was replayed: in a partial clone that would fetch old files"]
    if counts and not any(counts):
        return ["no check was replayed: the default branch has no history here"]
    return []


def description_notes(left_out: list[Found]) -> list[str]:
    in_order = sorted(left_out, key=lambda each: (each.file, each.line))
    by_file = [
        (file, sorted({each.line for each in group}))
        for file, group in groupby(in_order, lambda each: each.file)
    ]
    way = "left out as description; to see them, add --left-out; to pick from all, --all"
    if len(by_file) > _MOST_FILES_NAMED:
        total = sum(len(numbers) for _, numbers in by_file)
        return [f"{total:,} lines of {len(by_file)} files are {way}"]
    return [f"{file}: {_lines_are(numbers)} {way}{_total(numbers)}" for file, numbers in by_file]


def _lines_are(numbers: list[int]) -> str:
    return f"line {numbers[0]} is" if len(numbers) == 1 else f"lines {_spans(numbers)} are"


def _total(numbers: list[int]) -> str:
    return f" ({len(numbers)} lines)" if len(numbers) > 1 else ""


def _spans(numbers: list[int]) -> str:
    """As in 3-5, 9."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][-1] == number - 1:
            spans[-1].append(number)
        else:
            spans.append([number])
    return ", ".join(map(_span, spans))


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
