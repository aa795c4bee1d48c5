"""The best-turn search at its limit, against the tests' exhaustive one."""

import random
import time
from collections.abc import Iterator

from benchmarks.report import Row
from dos_rules import best_turn
from dos_rules.turns import MAX_HAND, MAX_ROW
from tests.rules.exhaustive import deal, deal_hard, exhaustive_best, merits


def measure() -> Iterator[Row]:
    rng = random.Random(0)
    for name, dealer, count in (("dealt", deal, 10), ("hard", deal_hard, 2)):
        pruned = exhaustive = 0.0
        for _ in range(count):
            row, hand = dealer(rng, MAX_ROW, MAX_HAND)
            began = time.perf_counter()
            best = best_turn(row, hand)
            between = time.perf_counter()
            assert exhaustive_best(row, hand) == merits(best)
            pruned += (between - began) * 1000 / count
            exhaustive += (time.perf_counter() - between) * 1000 / count
        yield Row(
            f"Best turn at 15 and 8, {name}, against exhaustive", [pruned], [exhaustive], 1 / 20
        )
