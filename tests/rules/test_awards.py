"""Each award, against a count that shares no code with it."""

import random
from collections import Counter
from dataclasses import replace

from dos_rules import DECK, HouseRules, Round, Scoring
from dos_rules.awards import Feat, awards
from dos_rules.variants import WAYS_WITH_POINTS
from tests.support import game_of

SEATS = ["a", "b", "c", "d"]


def worth(hand):
    return sum({"DOS": 20, "#": 40}.get(rank) or int(rank) for rank in hand)


def random_game(rng):
    seats = SEATS[: rng.randint(2, 4)]
    rules = HouseRules(
        rng.choice([60, 200]), scoring=rng.choice([*WAYS_WITH_POINTS, Scoring.WINNER])
    )
    game = game_of(" ".join(seats), rules=rules)
    while not game.is_over:
        winner, cards = rng.choice(seats), [card.rank for card in rng.sample(DECK, 12)]
        left = {
            s: tuple(cards.pop() for _ in range(rng.randint(1, 3))) for s in seats if s != winner
        }
        is_typed = rules.scoring is Scoring.WINNER and rng.random() < 0.05
        game = game.with_round(Round(winner, total=17) if is_typed else Round(winner, left))
    return game


def alone(figures, least):
    ranked = Counter(figures).most_common()
    is_alone = ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1])
    return ranked[0] if is_alone and ranked[0][1] >= least else None


def counted(game):
    lowest = game.rules.scoring is Scoring.LOWEST
    totals, sign = dict.fromkeys(game.seats, 0), -1 if lowest else 1
    best, outs, runs, wilds = {}, Counter(), Counter(), {seat: [] for seat in game.seats}
    run, last, behind, found = 0, None, (0, 0), {}
    for number, played in enumerate(game.rounds, 1):
        points = played.total or sum(map(worth, played.left.values()))
        gains = {s: worth(h) for s, h in played.left.items()} if lowest else {played.winner: points}
        totals = {seat: total + gains.get(seat, 0) for seat, total in totals.items()}
        if not lowest and points > best.get(played.winner, (0,))[0]:
            best[played.winner] = (points, number)
        run, last = run + 1 if played.winner == last else 1, played.winner
        runs[last], outs[last] = max(runs[last], run), outs[last] + 1
        for seat, hand in played.left.items():
            wilds[seat] += [rank for rank in hand if rank in ("DOS", "#")]
        if game.winner:
            gap = max(sign * total for total in totals.values()) - sign * totals[game.winner]
            behind = max(behind, (gap, -number))
    if behind[0] >= 20:
        found[Feat.COMEBACK] = (game.winner, behind[0], -behind[1])
    if top := alone({seat: points for seat, (points, _number) in best.items()}, 1):
        found[Feat.BIGGEST_ROUND] = (top[0], *best[top[0]])
    top = alone({seat: len(held) for seat, held in wilds.items()}, 2)
    if top and not any(played.total for played in game.rounds):
        found[Feat.MOST_WILDS] = (*top, worth(wilds[top[0]]))
    if streak := alone(runs, 3):
        found[Feat.STREAK] = (*streak, 0)
    if (top := alone(outs, 2)) and not (streak and streak[1] == top[1]):
        found[Feat.MOST_ROUNDS] = (*top, len(game.rounds))
    if game.winner:
        first, second, *_rest = sorted((sign * total for total in totals.values()), reverse=True)
        found[Feat.MARGIN] = (game.winner, first - second, 0)
    return [(feat, *facts) for feat, facts in found.items()][:3]


def test_each_award_agrees_with_a_separate_count():
    rng, given = random.Random(1), set()
    for _ in range(1000):
        game = random_game(rng)
        assert awards(game) == counted(game), game
        given |= {award.feat for award in awards(game)}
    assert given == set(Feat)


def test_final_scores_prove_only_a_margin_and_an_open_game_has_no_awards():
    known = game_of("a b c", final_scores={"a": 214, "b": 150, "c": 0})
    assert awards(known) == [(Feat.MARGIN, "a", 64, 0)]
    assert awards(replace(known, final_scores={"a": 200, "b": 200})) == []
    assert awards(game_of("a b", ("a", 150))) == []


def test_pooled_cards_catch_nobody():
    hand = {"b": tuple(card.rank for card in DECK if card.rank == "#")}
    game = game_of("a b c").with_round(Round("a", hand))
    assert [award.feat for award in awards(game)] == [Feat.BIGGEST_ROUND, Feat.MARGIN]
