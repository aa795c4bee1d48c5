"""Puts players in order, by skill or by wins."""

from collections.abc import Mapping
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from dos_rules.names import alphabetical
from dos_rules.scoring import PlayerId
from dos_rules.statistics.player import PlayerStatistics

# In simulated play, no measure found the strongest player half of the time with 20 games.
FEW_GAMES = 20


class Measure(StrEnum):
    """What a ranking is sorted by."""

    SKILL = auto()
    WINS = auto()


class Ranked(NamedTuple):
    """A player's place in a ranking, with the figures that earned it."""

    place: int
    player: PlayerId
    figures: PlayerStatistics


def ranking(
    players: Mapping[PlayerId, PlayerStatistics], names: Mapping[PlayerId, str], by: Measure
) -> list[Ranked]:
    """Rank those who have finished a game. Players who are equal in all share a place."""
    merit = {player: _merit(figures, by) for player, figures in players.items() if figures.finished}
    order = sorted(merit, key=lambda player: (alphabetical(names.get(player, "")), player))
    order.sort(key=merit.__getitem__, reverse=True)
    places: dict[tuple[Fraction | int, float], int] = {}
    return [
        Ranked(places.setdefault(merit[player], number), player, players[player])
        for number, player in enumerate(order, 1)
    ]


def _merit(figures: PlayerStatistics, by: Measure) -> tuple[Fraction | int, float]:
    """The measure, and then what settles it when it is equal."""
    if by is Measure.SKILL:
        return figures.skill, figures.rounds_won_in_finished
    return figures.wins, figures.win_rate or 0
