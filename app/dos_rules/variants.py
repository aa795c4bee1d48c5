"""The ways to score a game, and the ways to end one. Nothing else knows whether high is good."""

from collections.abc import Mapping
from dataclasses import dataclass

from dos_rules.scoring import MAX_TARGET, HouseRules, PlayerId, Round, Scoring

Totals = Mapping[PlayerId, int]


class WinnerScores:
    """Whoever goes out scores the other hands, and the highest total is best."""

    needs_each_hand = False

    def gains(self, played: Round, rules: HouseRules) -> dict[PlayerId, int]:
        return {played.winner: played.points(rules)}

    def merit(self, total: int) -> int:
        return total


class LowestWins:
    """Each player adds their own hand, and the lowest total is best."""

    needs_each_hand = True

    def gains(self, played: Round, rules: HouseRules) -> dict[PlayerId, int]:
        return played.hand_points(rules)

    def merit(self, total: int) -> int:
        return -total


@dataclass(frozen=True)
class ToTarget:
    target: int

    @property
    def max_starting_score(self) -> int:
        return self.target - 1

    def is_reached(self, _rounds: int, totals: Totals) -> bool:
        return max(totals.values()) >= self.target

    def full_scale(self, _rounds: int, _totals: Totals) -> float:
        """The total that fills a player's row."""
        return self.target


@dataclass(frozen=True)
class FixedRounds:
    rounds: int
    max_starting_score = MAX_TARGET

    def is_reached(self, rounds: int, _totals: Totals) -> bool:
        return rounds >= self.rounds

    def full_scale(self, rounds: int, totals: Totals) -> float:
        """The top total's row is as full as the game is played."""
        return max(1, *totals.values()) * max(1, self.rounds / max(1, rounds))


def scoring_of(rules: HouseRules) -> WinnerScores | LowestWins:
    return LowestWins() if rules.scoring == Scoring.LOWEST else WinnerScores()


def ending_of(rules: HouseRules) -> ToTarget | FixedRounds:
    return FixedRounds(rules.rounds) if rules.rounds else ToTarget(rules.target)


def is_race(rules: HouseRules) -> bool:
    """Whether the target is something to reach first, as in the plain game."""
    return rules.scoring == Scoring.WINNER and not rules.rounds
