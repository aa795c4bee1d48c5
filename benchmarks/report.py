"""One line of the benchmark's table."""

from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

T = TypeVar("T")

HEADER = "| Measure | App | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"


class Row(NamedTuple):
    name: str
    app: Sequence[float]
    against: Sequence[float]
    target: float
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = median(self.app) / median(self.against)
        figures = (f"{_with_spread(side)} {self.unit}" for side in (self.app, self.against))
        shown = f"{ratio:.2f}x" if self.target >= 0.1 else f"1/{1 / ratio:.0f}"
        target = f"{self.target:g}x" if self.target >= 0.1 else f"1/{1 / self.target:.0f}"
        met = "yes" if ratio <= self.target else "NO"
        return f"| {' | '.join((self.name, *figures, shown, target, met))} |"


class Limit(NamedTuple):
    """A line whose target is a fixed figure, which even the worst turn must keep to."""

    name: str
    app: Sequence[float]
    most: float
    unit: str = "ms"

    def __str__(self) -> str:
        worst, met = max(self.app), "yes" if max(self.app) <= self.most else "NO"
        return f"| {self.name} | {worst:,.0f} {self.unit} | | | {self.most:,} {self.unit} | {met} |"


def side_by_side(
    timed: Callable[[T], float], one: T, other: T, turns: int
) -> list[Sequence[float]]:
    return list(zip(*((timed(one), timed(other)) for _ in range(turns)), strict=True))


def _with_spread(values: Sequence[float]) -> str:
    """The median, and the middle half of the values."""
    shown = f"{{:,.{int(median(values) < 100)}f}}".format
    if len(values) < 4:
        return shown(median(values))
    low, middle, high = quantiles(values, method="inclusive")
    return f"{shown(middle)} ({shown(low)}–{shown(high)})"
