from collections import Counter
from itertools import combinations_with_replacement

import pytest

from dos_rules import FACES, Match, Reason, judge, parse_cards

PLAYS = [cards for size in (1, 2) for cards in combinations_with_replacement(FACES, size)]


def ruling(text):
    center, *cards = parse_cards(text)
    return judge(center, cards)


def test_counts_over_every_play():
    rulings = [judge(center, cards) for center in FACES for cards in PLAYS]
    assert len(rulings) == 36_982
    assert Counter(getattr(r, "kind", None) for r in rulings) == {
        None: 30_993,
        "single": 336,
        "single_color": 121,
        "double": 5_076,
        "double_color": 456,
    }
    for match in (r for r in rulings if isinstance(r, Match)):
        assert sum(match.numbers) in match.center.rank.numbers
        assert all(
            n in card.rank.numbers for n, card in zip(match.numbers, match.cards, strict=True)
        )


@pytest.mark.parametrize(
    ("play", "kind"),
    [
        ("R5 R3 DOS", "double_color"),
        ("DOS R1 B1", "double"),
        ("DOS R1 R#", "double_color"),
        ("DOS DOS", "single_color"),
        ("B# DOS DOS", "double_color"),
        ("B# G4 R6", "double"),
        ("7 3 4", "double"),
        ("R7 R3 4", "double"),
    ],
)
def test_wilds_get_their_best_declaration(play, kind):
    assert ruling(play).kind == kind


@pytest.mark.parametrize(
    ("play", "reason", "missing"),
    [
        ("R7", Reason.NO_CARDS, None),
        ("R7 R1 R3 R3", Reason.TOO_MANY_CARDS, None),
        ("R7 R3", Reason.TOO_LOW, 4),
        ("R7 R3 R5", Reason.TOO_HIGH, None),
        ("R10 R10 R#", Reason.TOO_HIGH, None),
        ("R# R5 R6", Reason.TOO_HIGH, None),
    ],
)
def test_a_play_that_is_not_legal_has_a_reason(play, reason, missing):
    assert (ruling(play).reason, ruling(play).missing) == (reason, missing)
