"""About how many rounds a race lasts, and so which target suits a large table."""

from collections.abc import Sequence
from math import factorial

from dos_rules.game import USUAL_PLAYERS
from dos_rules.scoring import HouseRules
from dos_rules.variants import has_usual_points, is_race

# What a round was worth in simulated play of the first edition, by the number of players.
ROUND_POINTS = {2: 13, 3: 40, 4: 80, 6: 200, 10: 720}
LONGER_TARGETS = (300, 500, 750, 1000, 1500, 2000)
ENOUGH_ROUNDS = 6  # as long as four players take to reach 200


def longer_target(rules: HouseRules, side_sizes: Sequence[int]) -> int | None:
    """The target that gives a large table a game of the usual length.

    It is None for a small table, and wherever the figures do not apply: they are for a race
    for the first edition's points, between sides of one size.
    """
    if not (is_race(rules) and has_usual_points(rules)) or len(set(side_sizes)) != 1:
        return None
    if sum(side_sizes[1:]) < USUAL_PLAYERS:  # the hands that a round's winner scores
        return None
    return next((n for n in LONGER_TARGETS if rounds_to(n, side_sizes) >= ENOUGH_ROUNDS), None)


def rounds_to(target: int, side_sizes: Sequence[int]) -> int:
    """About how many rounds it takes until one of these equal sides reaches the target."""
    players = sum(side_sizes)
    worth = _round_points(players) * sum(side_sizes[1:]) / (players - 1)  # less partners' hands
    # The last round overshoots the target. A third of a round's points fits the simulated games.
    wins, more = divmod(max(1, target / worth + 1 / 3), 1)
    fewer, longer = (_rounds_until(int(wins) + n, len(side_sizes)) for n in (0, 1))
    return round(fewer + more * (longer - fewer))


def _round_points(players: int) -> float:
    """A round's worth. Between two measured tables, each player adds the same percentage."""
    below = max(count for count in ROUND_POINTS if count <= players)
    above = min(count for count in ROUND_POINTS if count >= players)
    growth = ROUND_POINTS[above] / ROUND_POINTS[below]
    return float(ROUND_POINTS[below] * growth ** ((players - below) / max(1, above - below)))


def _rounds_until(wins: int, sides: int) -> float:
    """The mean number of rounds until some side has won so many, if all are equally good.

    That is the sum, over each number of rounds, of the chance that no side has yet. `ways[n]`
    counts the orders of winners in which that is so after n rounds, divided by n factorial.
    """
    ways = [1.0]
    for _side in range(sides):
        ways = [
            sum(ways[n - won] / factorial(won) for won in range(wins) if 0 <= n - won < len(ways))
            for n in range(len(ways) + wins - 1)
        ]
    return sum(count * factorial(n) / float(sides**n) for n, count in enumerate(ways))
