"""The ways to score a game, and the ways to end one. Nothing else knows whether high is good.

A new way to score is a member of `Scoring`, a class in `_WAYS_TO_SCORE`, and its sentences in
`dos_app.words.scoring`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from dos_rules.scoring import (
    MAX_TARGET,
    USUAL_TARGETS,
    USUAL_WINS,
    HouseRules,
    Missed,
    PlayerId,
    Round,
    Scoring,
)

Totals = Mapping[PlayerId, int]


class WayToScore(Protocol):
    """What a game, a screen or an export may ask about how points are given."""

    highest_wins: bool
    needs_each_hand: bool  # so a round cannot be one typed total, or one pooled hand
    counts_hands: bool  # if not, a round needs only its winner

    def gains(self, played: Round, rules: HouseRules, /) -> dict[PlayerId, int]:
        """The points that the round adds, for each player who scores in it.

        Ask `Game.gains`, which first leaves out partners and those who had not yet joined.
        """

    def merit(self, total: int) -> int:
        """A number by which to compare totals: the greater is the better."""


class WinnerScores:
    """Whoever goes out scores the other hands, and the highest total is best."""

    highest_wins = True
    needs_each_hand = False
    counts_hands = True

    def gains(self, played: Round, rules: HouseRules) -> dict[PlayerId, int]:
        return {played.winner: played.points(rules)}

    def merit(self, total: int) -> int:
        return total


class LowestWins:
    """Each player adds their own hand, and the lowest total is best."""

    highest_wins = False
    needs_each_hand = True
    counts_hands = True

    def gains(self, played: Round, rules: HouseRules) -> dict[PlayerId, int]:
        hands = played.hand_points(rules)
        if rules.missed is Missed.WORST and hands:
            return hands | dict.fromkeys(sorted(played.absent), max(hands.values()))
        return hands

    def merit(self, total: int) -> int:
        return -total


class RoundWins:
    """Nobody counts cards: going out scores 1, and the highest total is best."""

    highest_wins = True
    needs_each_hand = False
    counts_hands = False

    def gains(self, played: Round, _rules: HouseRules) -> dict[PlayerId, int]:
        return {played.winner: 1}

    def merit(self, total: int) -> int:
        return total


_WAYS_TO_SCORE: dict[Scoring, WayToScore] = {
    Scoring.WINNER: WinnerScores(),
    Scoring.LOWEST: LowestWins(),
    Scoring.WINS: RoundWins(),
}
WAYS_WITH_POINTS = tuple(scoring for scoring, way in _WAYS_TO_SCORE.items() if way.counts_hands)


def scoring_of(rules: HouseRules) -> WayToScore:
    return _WAYS_TO_SCORE[rules.scoring]


def advantage(points: int, rules: HouseRules) -> int:
    """How much it helps to have these points added: a bonus is above 0, and a penalty below.

    It also works the other way, and gives the points to add for an advantage of that size.
    """
    return scoring_of(rules).merit(points)


def for_new_game(rules: HouseRules) -> HouseRules:
    """The rules as the app gives them to a new game, in which nobody wins by sitting out."""
    return replace(rules, missed=Missed.FREE if scoring_of(rules).highest_wins else Missed.WORST)


def usual_rules(edition: int, scoring: Scoring | None = None) -> HouseRules:
    """The rules that a form begins with. Cards of unknown value are played for round wins."""
    rules = HouseRules(edition=edition)
    rules = replace(
        rules, scoring=scoring or (rules.scoring if rules.knows_cards else Scoring.WINS)
    )
    return rules if scoring_of(rules).counts_hands else replace(rules, target=USUAL_WINS[1])


def usual_targets(rules: HouseRules) -> tuple[int, ...]:
    """The targets to offer. None is known for the Second Edition's points."""
    if not scoring_of(rules).counts_hands:
        return USUAL_WINS
    return USUAL_TARGETS if rules.knows_cards else ()


def has_usual_points(rules: HouseRules) -> bool:
    """Whether hands are counted at the first edition's values, as in the plain game."""
    return rules.knows_cards and scoring_of(rules).counts_hands


def leaders_by_scoring(totals: Totals) -> dict[Scoring, set[PlayerId]]:
    """Who would lead under each way to score, the usual way first.

    An importer finds with this how a game was scored, from its totals and its winner.
    """
    leaders = {}
    for scoring, way in _WAYS_TO_SCORE.items():
        best = max(map(way.merit, totals.values()), default=0)
        leaders[scoring] = {seat for seat, total in totals.items() if way.merit(total) == best}
    return leaders


@dataclass(frozen=True)
class ToTarget:
    """The game ends when any total reaches the target."""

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
    """The game ends after a set number of rounds."""

    rounds: int
    max_starting_score = MAX_TARGET

    def is_reached(self, rounds: int, _totals: Totals) -> bool:
        return rounds >= self.rounds

    def full_scale(self, rounds: int, totals: Totals) -> float:
        """The total that fills a row, chosen so that the fullest row shows how far play has got."""
        return max(1, *totals.values()) * max(1, self.rounds / max(1, rounds))


def ending_of(rules: HouseRules) -> ToTarget | FixedRounds:
    return FixedRounds(rules.rounds) if rules.rounds else ToTarget(rules.target)


def is_race(rules: HouseRules) -> bool:
    """Whether the target is something to reach first, as in the plain game."""
    return scoring_of(rules).highest_wins and not rules.rounds
