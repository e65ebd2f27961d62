"""Caught and broken over time, as the bars of a small chart."""

import math
from datetime import date, timedelta
from typing import NamedTuple

BARS = 30


class Bar(NamedTuple):
    place: int
    when: str
    caught: int
    broken: int


class Chart(NamedTuple):
    bars: list[Bar]  # those with something to show
    start: date
    end: date
    days_a_bar: int

    @property
    def peak(self) -> int:
        return max(max(bar.caught, bar.broken) for bar in self.bars)


def chart_of(by_day: dict[str, dict[str, int]], today: date) -> Chart | None:
    """The last bar ends today. A bar covers as many days as it takes to reach the first day."""
    days = {date.fromisoformat(day): counted for day, counted in by_day.items()}
    if not days:
        return None
    end = max(today, *days)
    length = math.ceil(((end - min(days)).days + 1) / BARS)
    start = end - timedelta(length * BARS - 1)
    places: dict[int, list[dict[str, int]]] = {}
    for day, counted in sorted(days.items()):
        places.setdefault((day - start).days // length, []).append(counted)
    bars = [
        _bar(place, start + timedelta(place * length), length, found)
        for place, found in places.items()
    ]
    return Chart(bars, start, end, length)


def _bar(place: int, first: date, length: int, days: list[dict[str, int]]) -> Bar:
    when = str(first) if length == 1 else f"{first} to {first + timedelta(length - 1)}"
    caught = sum(day.get("caught", 0) for day in days)
    broken = sum(day.get("broken", 0) for day in days)
    return Bar(place, when, caught, broken)
