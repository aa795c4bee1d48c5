"""One player's results over some games, and their skill."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from dos_rules.statistics.summary import GameSummary, Rounds

BY_CHANCE = 100  # the skill of a player who wins as often as chance would have it
STEADYING_WINS = 3  # added to both sides of the ratio, so that one lucky game tops no list
# Chances are counted in parts of a win that every number of sides divides, so sums are exact.
_PARTS = 2520


@dataclass
class PlayerStatistics:
    """One player's figures. `Statistics` fills them in."""

    games: list[GameSummary] = field(default_factory=list)  # the finished ones, oldest first
    results: list[bool] = field(default_factory=list)  # whether each of those was won
    unfinished: int = 0
    wins: int = 0
    streak: int = 0  # wins in a row, up to the newest finished game
    rounds_won_in_finished: int = 0  # which settles equal skill
    round_figures: tuple[int, ...] = Rounds()
    _chances: int = 0

    @property
    def finished(self) -> int:
        return len(self.games)

    @property
    def rounds(self) -> Rounds:
        return Rounds(*self.round_figures)

    @property
    def chance_wins(self) -> Fraction:
        """How many of these games a player would win by chance alone."""
        return Fraction(self._chances, _PARTS)

    @property
    def skill(self) -> Fraction:
        return BY_CHANCE * (self.wins + STEADYING_WINS) / (self.chance_wins + STEADYING_WINS)

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.finished if self.finished else None

    @property
    def average_round(self) -> float | None:
        rounds = self.rounds
        return rounds.points_won / rounds.scored if rounds.scored else None

    @property
    def average_left(self) -> float | None:
        rounds = self.rounds
        return rounds.points_left / rounds.hands_recorded if rounds.hands_recorded else None

    def form(self) -> Iterator[float]:
        """The skill after each finished game, oldest first."""
        wins, chances = STEADYING_WINS, STEADYING_WINS * _PARTS
        for game, won in zip(self.games, self.results, strict=True):
            wins, chances = wins + won, chances + _chance_in(game)
            yield BY_CHANCE * wins * _PARTS / chances

    def add_result(self, game: GameSummary, won: bool) -> None:
        self.games.append(game)
        self.results.append(won)
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self._chances += _chance_in(game)

    def copy(self) -> "PlayerStatistics":
        return replace(self, games=self.games.copy(), results=self.results.copy())


def _chance_in(game: GameSummary) -> int:
    """Each player's chance of a win, in parts. A tie gives no win, and so no chance."""
    return _PARTS // len(game.sides) if game.winners else 0
