"""How long a race lasts, and the longer target for a large table."""

import random
from statistics import mean

import pytest

from dos_rules import HouseRules, Scoring
from dos_rules.pace import ROUND_POINTS, longer_target, rounds_to


@pytest.mark.parametrize(("players", "rounds"), [(2, 26), (3, 11), (4, 6), (6, 2), (10, 1)])
def test_a_race_to_200_is_within_a_round_of_simulated_play(players, rounds):
    assert abs(rounds_to(200, [1] * players) - rounds) <= 1


@pytest.mark.parametrize(("sides", "size"), [(6, 1), (10, 1), (3, 2), (2, 5)])
def test_the_estimate_agrees_with_races_that_are_played_out(sides, size):
    chance, players = random.Random(22), sides * size
    hand = ROUND_POINTS[players] / (players - 1)
    target = longer_target(HouseRules(), [size] * sides)

    def race():
        totals, rounds = [0] * sides, 0
        while max(totals) < target:
            points = sum(chance.uniform(0, 2 * hand) for _ in range(players - size))
            totals[chance.randrange(sides)] += points
            rounds += 1
        return rounds

    assert abs(mean(race() for _ in range(1000)) - rounds_to(target, [size] * sides)) <= 1


def test_each_large_table_has_a_target_that_lasts_six_to_nine_rounds():
    targets = {n: longer_target(HouseRules(), [1] * n) for n in range(5, 11)}
    assert (targets[5], targets[6], targets[10]) == (300, 500, 1500)
    assert all(6 <= rounds_to(target, [1] * n) <= 9 for n, target in targets.items())


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [
        ({}, [1] * 4),
        ({}, [3, 3]),
        ({}, [2, 2, 1, 1]),
        ({"scoring": Scoring.LOWEST}, [1] * 6),
        ({"scoring": Scoring.WINS}, [1] * 6),
        ({"rounds": 5}, [1] * 6),
        ({"edition": 2}, [1] * 6),
    ],
)
def test_nothing_is_offered_to_a_small_table_or_without_a_figure(rules, sizes):
    assert longer_target(HouseRules(**rules), sizes) is None
