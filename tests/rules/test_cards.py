import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_rules import DECK, FACES, HouseRules, UnreadableCard, parse_cards
from tests.support import ranks

SWAPPED = HouseRules(wild_dos=40, wild_number=20)


def test_the_deck():
    assert (len(DECK), len(FACES), HouseRules().deck_points) == (108, 41, 1036)


@pytest.mark.parametrize(
    ("cards", "usual", "swapped"),
    [("DOS", 20, 40), ("#", 40, 20), ("3 4 DOS", 27, 47), ("1 4 #", 45, 25), ("10 9", 19, 19)],
)
def test_each_wild_has_its_own_points(cards, usual, swapped):
    assert HouseRules().points(ranks(cards)) == usual
    assert SWAPPED.points(ranks(cards)) == swapped


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("r5 Y10,g# dos", "R5 Y10 G# DOS"),
        ("5r 10Y #g", "R5 Y10 G#"),
        ("red 5 red5 RED-5", "R5 R5 R5"),
        ("5 red 3 blue", "R5 B3"),
        ("5 red, blue 3; 7", "R5 B3 7"),
        ("wild dos, Wild 2, 2, R2, red dos", "DOS DOS DOS DOS DOS"),
        ("green # green wild # wild #", "G# G# #"),
        ("\tＲ５\N{NO-BREAK SPACE}r 3,", "R5 R3"),
        ("", ""),
    ],
)
def test_cards_are_read_as_people_type_them(typed, cards):
    assert " ".join(map(str, parse_cards(typed))) == cards


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("R11", "r11"),
        ("0", "0"),
        ("purple 5", "purple"),
        ("red", "red"),
        ("r5b", "r5b"),
        ("wild", "either"),
    ],
)
def test_an_unreadable_card_is_named(typed, named):
    with pytest.raises(UnreadableCard, match=named):
        parse_cards(typed)


@given(st.lists(st.sampled_from(FACES)))
def test_printed_cards_read_back(cards):
    assert parse_cards(" ".join(map(str, cards))) == cards
