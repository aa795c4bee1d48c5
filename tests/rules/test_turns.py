import random
from collections import Counter

import pytest

from dos_rules import (
    DECK,
    HouseRules,
    TooBigToSearch,
    TooManyCopies,
    best_turn,
    legal_matches,
    parse_cards,
)
from tests.rules.exhaustive import LOW_AND_WILD, USUAL, deal, deal_hard, exhaustive_best, merits

TWO_COLORS = [card for card in DECK if card.color in (None, "R", "B")]


def turn(row, hand):
    return best_turn(parse_cards(row), parse_cards(hand))


def check(row, hand, rules=USUAL):
    best = best_turn(row, hand, rules.decks, rules)
    assert merits(best, rules) == exhaustive_best(row, hand, rules), (row, hand)
    assert Counter(play.center for play in best.plays) <= Counter(row)
    assert Counter(card for play in best.plays for card in play.cards) <= Counter(hand)


@pytest.mark.parametrize("deck", [DECK, LOW_AND_WILD, TWO_COLORS], ids=["all", "low", "two colors"])
def test_the_best_turn_agrees_with_exhaustive_search(deck):
    rng = random.Random(1)
    for _ in range(400):
        wilds = rng.choice([(20, 40), (40, 20), (0, 5), (7, 7)])
        rules = HouseRules(200, *wilds, decks=rng.choice([1, 2]))
        check(*deal(rng, rng.randint(1, 5), rng.randint(1, 9), deck * rules.decks), rules)


@pytest.mark.slow
def test_it_agrees_on_hard_and_on_the_largest_positions():
    rng = random.Random(2)
    for _ in range(20):
        check(*deal_hard(rng, 4, 9))
    check(*deal(rng, 8, 15))


def test_of_two_turns_that_leave_as_many_cards_the_cheaper_is_suggested():
    assert turn("R9 B1 B3", "R6 G3 Y8 G8 G3 DOS Y#").points_left(USUAL) == 19
    row, hand = parse_cards("B5"), parse_cards("R3 DOS G#")
    kept = [best_turn(row, hand, rules=r).kept(r) for r in (USUAL, HouseRules(200, 1, 2))]
    assert [str(card) for (card,) in kept] == ["R3", "DOS"]


def test_going_out_by_a_bonus_card():
    best = turn("R7 B3", "R3 R4 G9")
    assert (best.cards_left, best.bonus_cards, best.opponents_draw, best.refill) == (0, 1, 1, 1)


def test_a_bonus_with_an_empty_hand_still_makes_the_others_draw():
    best = turn("R7 B9", "R3 R4")
    assert (best.cards_left, best.bonus_cards, best.opponents_draw) == (0, 0, 1)


@pytest.mark.parametrize(
    ("row", "hand", "calls"),
    [("R7 B9", "G7 Y1 Y1", True), ("R7 B9", "R7 Y1 Y1", True), ("R7 B9", "G3 G4 Y1", False)],
)
def test_dos_is_called_on_passing_through_two_cards(row, hand, calls):
    assert (turn(row, hand).call_after is not None) is calls


def test_each_different_play_is_listed_once():
    matches = legal_matches(parse_cards("R6 R6"), parse_cards("B3 B3 B3 G6"))
    assert [" ".join(map(str, match.cards)) for match in matches] == ["B3 B3", "G6"]


def test_limits():
    with pytest.raises(TooManyCopies, match="2 of R7"):
        turn("R7 R7", "R7")
    with pytest.raises(TooBigToSearch):
        best_turn(DECK[:2], DECK[2:18])
