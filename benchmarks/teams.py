"""The round that is timed with teams and without, both in Python and in the browser."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from benchmarks.report import in_turns

T = TypeVar("T")

TEAMS_TARGET = 1.25
TEAM_TAPS = ["Ana went out", "7", "Save round"]


def time_team_taps(
    sides: Sequence[T], timed: Callable[..., float], untimed: Callable[[T, str], object]
) -> list[list[float]]:
    """Play a round of four on both sides. The first has teams, and so one hand fewer to enter."""
    pairs = [in_turns(partial(timed, name=name), sides) for name in TEAM_TAPS[:-1]]
    for side, more_hands in zip(sides, (1, 2), strict=True):
        for name in ["Next player", "4"] * more_hands:
            untimed(side, name)
    return [*pairs, in_turns(partial(timed, name=TEAM_TAPS[-1]), sides)]
