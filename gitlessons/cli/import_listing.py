"""What `import` says of the rules that it found, and of the lines that it left out."""

from collections.abc import Iterator
from itertools import groupby

from gitlessons.cli.replayed import held_in_words, sample_lines
from gitlessons.decisions.imports import Found
from gitlessons.model.text import counted, shorten
from gitlessons.proving.merged import Replayed
from gitlessons.wording.describe import catches

Replays = dict[int, Replayed]  # by a rule's number

_MOST_FILES_NAMED = 8


def rule_lines(number: int, found: Found, replayed: Replayed | None) -> Iterator[str]:
    known = f"; already {found.known_as}" if found.known_as else ""
    yield f"{number:>3}  {found.fields['rule']}  ({found.place}{known})"
    yield from (f"       {line}" for line in _effects(found, replayed))


def _effects(found: Found, replayed: Replayed | None) -> Iterator[str]:
    checks = found.fields["checks"]
    if not checks:
        yield "told: a reminder" if found.is_rule else "reads as description; if picked, a reminder"
    for check in checks:
        yield f"enforced, {found.fields['level']}: {catches(check)}"
    if checks and replayed is None:
        yield "not replayed: commits do not show this"
    elif replayed and replayed["held"]:
        yield f"{held_in_words(replayed)}, so `checks` does not pick it"
        yield from (f"  {line}" for line in sample_lines(replayed)[:1])
    elif replayed and replayed["of"]:
        yield held_in_words(replayed)


def summary(found: list[Found], files: int, replays: Replays) -> str:
    rules = [each for each in found if each.is_rule]
    if found and not rules:
        return f"{counted(len(found), 'line')} of description in {counted(files, 'file')}"
    enforced = sum(bool(each.fields["checks"]) for each in rules)
    text = (
        f"{counted(len(rules), 'rule')} in {counted(files, 'file')}, "
        f"{enforced} with a check and {len(rules) - enforced} told"
    )
    holding = len(holding_numbers(replays))
    return (
        f"{text}; {counted(holding, 'check')} would have stopped merged work" if holding else text
    )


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
