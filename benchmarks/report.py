"""The lines of the benchmark's table, and how two sides are compared fairly."""

import random
from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

T = TypeVar("T")
F = TypeVar("F")

HEADER = "| Measure | App | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"
RESAMPLES = 2000
FEWEST_TURNS = 5  # from which an interval is worked out

_order = random.Random(0)


class Row(NamedTuple):
    """A line whose target is a ratio. `app[n]` and `against[n]` were measured in the same turn."""

    name: str
    app: Sequence[float]
    against: Sequence[float]
    target: float
    unit: str = "ms"
    sittings: int = 1  # equal runs of turns, each in a browser profile or a process of its own

    def __str__(self) -> str:
        ratio = median(self.app) / median(self.against)
        figures = (f"{_with_spread(side)} {self.unit}" for side in (self.app, self.against))
        shown = f"{ratio:.2f}x" if self.target >= 0.1 else f"1/{1 / ratio:.0f}"
        target = f"{self.target:g}x" if self.target >= 0.1 else f"1/{1 / self.target:.0f}"
        met = "yes" if ratio <= self.target else "NO"
        if len(self.app) >= FEWEST_TURNS:
            low, high = self.interval()
            shown += f" ({low:.2f}–{high:.2f})"
            met += ", unsure" if low <= self.target < high else ""
        return f"| {' | '.join((self.name, *figures, shown, target, met))} |"

    def interval(self) -> tuple[float, float]:
        """The ratio's 95% bootstrap interval.

        Sittings are drawn first, and then turns from each, because one profile or process can be
        slower than another in all of its turns.
        """
        turns, draw = list(zip(self.app, self.against, strict=True)), random.Random(0).choices
        size = len(turns) // self.sittings
        sittings = [turns[start : start + size] for start in range(0, len(turns), size)]
        ratios = []
        for _ in range(RESAMPLES):
            drawn = [turn for one in draw(sittings, k=len(sittings)) for turn in draw(one, k=size)]
            app, against = zip(*drawn, strict=True)
            ratios.append(median(app) / median(against))
        low, *_, high = quantiles(ratios, n=40)
        return low, high


class Limit(NamedTuple):
    """A line whose target is a fixed figure, which even the worst turn must keep to."""

    name: str
    app: Sequence[float]
    most: float
    unit: str = "ms"

    def __str__(self) -> str:
        worst, met = max(self.app), "yes" if max(self.app) <= self.most else "NO"
        return f"| {self.name} | {worst:,.0f} {self.unit} | | | {self.most:,} {self.unit} | {met} |"


def in_turns(timed: Callable[[T], F], sides: Sequence[T]) -> list[F]:
    """One figure for each side. Their order is shuffled, so that none gains by going first."""
    order = _order.sample(range(len(sides)), len(sides))
    figures = {place: timed(sides[place]) for place in order}
    return [figures[place] for place in range(len(sides))]


def side_by_side(
    timed: Callable[[T], float], one: T, other: T, turns: int
) -> list[Sequence[float]]:
    return list(zip(*(in_turns(timed, [one, other]) for _ in range(turns)), strict=True))


def _with_spread(values: Sequence[float]) -> str:
    """The median, and the middle half of the values."""
    shown = f"{{:,.{int(median(values) < 100)}f}}".format
    if len(values) < 4:
        return shown(median(values))
    low, middle, high = quantiles(values, method="inclusive")
    return f"{shown(middle)} ({shown(low)}–{shown(high)})"
