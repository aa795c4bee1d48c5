"""The referee's three parts, on the real screens."""

from itertools import combinations_with_replacement

import flet as ft
import pytest

from dos_app.screens.referee.picker import grid_for
from dos_app.screens.shared.rulings import rulings, topics
from dos_app.ui.widgets.look import LIGHT
from dos_app.words import turns
from dos_app.words.verdicts import why_no_bonus
from dos_rules import (
    FACES,
    Deal,
    HouseRules,
    Match,
    MatchKind,
    Scoring,
    best_turn,
    judge,
    parse_cards,
)
from dos_rules.cards import check_deck
from dos_rules.game import highest_draw
from tests.support import enter, start

SCORE, REFEREE, RULES = 0, 1, 2
USUAL = HouseRules()


@pytest.fixture
def phone(session, open_phone):
    (phone := open_phone(session)).go_to(REFEREE)
    return phone


def is_red(phone):
    return any(box.bgcolor == LIGHT.bad for box in phone.controls(ft.Container))


def test_a_half_entered_play_is_not_shown_as_wrong(phone):
    phone.tap("Blue 7", "Red 3")
    assert (phone.shows("Not a match yet. Add a 4"), is_red(phone)) == (True, False)
    phone.tap("Clear", "Blue 7", "Red 8")
    assert (phone.shows("Not a match. 8 is more than 7"), is_red(phone)) == (True, True)


@pytest.mark.parametrize(
    "cards", [("Red 3", "Wild DOS", "Blue 5"), ("Red 3", "Blue 5", "Wild DOS")]
)
def test_cards_in_another_order_are_offered_the_one_that_matches(phone, cards):
    phone.tap(*cards)
    assert phone.shows("Played on Blue 5? Then it's a match. On Red 3 it isn't.")
    assert not is_red(phone)
    phone.tap("Yes")
    assert phone.shows("Remove Blue 5 from the row")
    assert phone.shows("as 2. No bonus: Red 3 and Blue 5 are different colors.")


def test_cards_that_match_in_no_order_are_offered_none(phone):
    phone.tap("Red 3", "Green 4", "Blue 5")
    assert (is_red(phone), "Yes" in dict(phone.buttons())) == (True, False)


def test_every_match_without_a_bonus_has_its_reason():
    plays = [play for size in (1, 2) for play in combinations_with_replacement(FACES, size)]
    judged = (judge(center, play) for center in FACES for play in plays)
    plain = [each for each in judged if isinstance(each, Match) and not each.kind.bonus_cards]
    assert len(plain) == 336 + 5076
    for match in plain:
        named = {"Red", "Yellow", "Green", "Blue"} & {*why_no_bonus(match).split()}
        assert len(named) == 2


def test_the_referee_starts_clean_each_time(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "Ask the referee", "Red 5", "Blue 5", "What can I play?", "Red 7")
    phone.tap("Check a match")
    assert phone.shows("Single match")
    phone.tap("Back", "Ask the referee")
    assert phone.shows("Tap the Center Row card")
    phone.tap("What can I play?")
    assert not phone.shows("Remove Red 7")
    phone.tap("Red 7", "Blue 3", "Green 7", "Show my best turn")
    phone.go_to(RULES)
    phone.go_to(REFEREE)
    assert phone.shows("Tap the Center Row card")


@pytest.mark.parametrize(("width", "height"), [(296, 308), (351, 367), (312, 352), (616, 200)])
def test_the_picker_has_a_full_size_key_for_every_card(width, height):
    grid = grid_for(width, height, height)
    assert grid.across * grid.rows + grid.has_side_key >= len(FACES)
    assert grid.height <= height
    assert min(grid.key_height, width / (grid.across + grid.has_side_key)) >= 44


def test_the_disputes_are_in_small_groups(phone):
    phone.tap("Disputes")
    assert [len(topic) for topic in topics(USUAL).values()] == [2, 3, 4, 4, 4]
    assert all(name in phone.words for name in topics(USUAL))


def test_a_third_card_replaces_none(phone):
    phone.tap("Blue 9", "Red 4", "Red 1", "Red 5")
    assert phone.shows("Not a match. A match takes one or two cards, never more.")
    phone.tap("Red 6")
    assert (phone.shows("already too many"), phone.shows("Remove Red 6")) == (True, False)
    phone.tap("Remove Red 1")
    assert phone.shows("4 + 5 = 9")


def test_a_third_card_for_the_row_is_one_tap_away(phone):
    phone.tap("What can I play?", "Red 7", "Green 9", "Blue 10", "Move to the row")
    phone.tap("Red 3", "Add to the row", "Yellow 1", "Add to my hand", "Red 4")
    removable = [name for name, _box in phone.buttons() if name.startswith("Remove")]
    assert [name.endswith("from the row") for name in removable] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(
    ("row", "hand", "order"),
    [
        (
            "R7 G9 B10",
            "R3 R4 G6 B3 B10 Y8 Y8",
            "play play play DOS Discard Refill Lay Everyone You",
        ),
        ("R7 B9", "G7 Y9 Y1", "play DOS play Discard Refill"),
        ("R7 B9", "R7 B9 Y1 Y3 G4", "play play Discard Refill Lay DOS Lay"),
        ("R7 B9", "G3 G4 Y1", "play Discard Refill"),
        ("R1 B1", "Y8", "Draw DOS If If"),
        ("R1 B1", "Y8 Y9", "Draw If If DOS"),
    ],
)
def test_the_call_comes_at_the_moment_that_two_cards_are_held(row, hand, order):
    steps = turns.steps(best_turn(parse_cards(row), parse_cards(hand)), USUAL)
    kinds = ("play" if s.play else "DOS" if s.is_call else s.words.split()[0] for s in steps)
    assert " ".join(kinds) == order


def test_the_suggested_turn_counts_the_game_s_own_wilds(session, phone):
    start(session, wild_dos=1, wild_number=2)
    phone.tap("What can I play?", "Blue 5", "Add to my hand", "Red 3", "Wild DOS", "Green Wild #")
    phone.tap("Show my best turn")
    phone.wait_for("You keep Wild DOS: 1 point.")


def test_each_pictured_ruling_is_what_the_engine_says():
    every = {ruling.title: ruling for ruling in rulings(HouseRules(wild_dos=40, wild_number=20))}
    turn = {title: ruling.picture.turn for title, ruling in every.items()}
    for pictured in turn.values():
        check_deck([*pictured.row, *pictured.hand])
    kinds = {title: [play.kind for play in t.plays] for title, t in turn.items() if t.plays}
    assert kinds == {
        "Must I lay the bonus card?": [MatchKind.SINGLE_COLOR],
        "Two bonuses in one turn": [MatchKind.SINGLE_COLOR] * 2,
        "Going out on a bonus card": [MatchKind.SINGLE_COLOR],
        "A bonus with no cards left": [MatchKind.DOUBLE_COLOR],
        "Two different 1s on a Wild DOS": [MatchKind.DOUBLE],
        "Must I use the card I drew?": [MatchKind.SINGLE],
        "Two cards only for a moment": [MatchKind.SINGLE],
        "Can match, but doesn't want to": [MatchKind.SINGLE],
        "A Wild # in the Center Row": [MatchKind.DOUBLE],
        "A Wild DOS in the Center Row": [MatchKind.DOUBLE_COLOR],
    }
    out, empty = turn["Going out on a bonus card"], turn["A bonus with no cards left"]
    assert (out.bonus_cards, out.cards_left) == (1, 0)
    assert empty.bonus_cards == 0
    assert empty.opponents_draw == every["A bonus with no cards left"].picture.drawn
    passing = turn["Two cards only for a moment"]
    assert (passing.call_after, passing.cards_left) == (1, 2)
    assert len(turn["Forgot to call DOS"].hand) == every["Forgot to call DOS"].picture.drawn == 2

    def highest(title):
        return highest_draw({str(card): card.rank for card in every[title].picture.cards})

    assert highest("A wild in the draw for the deal") == ["R1"]
    assert highest("A tie in the draw for the deal") == ["R9", "B9"]
    assert every["What are the wilds worth?"].picture.captions == (40, 20, 7)


def test_a_ruling_is_a_house_rule_only_where_the_table_has_one():
    def house(rules):
        return [ruling.title for ruling in rulings(rules) if "house rule" in ruling.basis]

    assert house(USUAL) == []
    assert house(HouseRules(wild_dos=40, deal=Deal.LEFT)) == [
        "What are the wilds worth?",
        "Who deals next?",
    ]
    assert house(HouseRules(scoring=Scoring.LOWEST)) == ["Who scores, and who wins?"]


def test_disputes_follow_the_game_stand_once_and_leave_the_round_alone(session, open_phone):
    enter(start(session, wild_dos=40, wild_number=20), "ana", ben="3 #")
    phone, before = open_phone(session), session.table
    phone.tap("Ask the referee", "Disputes")
    assert [name for name, _box in phone.buttons()][4] == "Forgot to call DOS"
    every = rulings(session.game.rules)
    for ruling in every:
        phone.tap(ruling.title)
        assert phone.shows(ruling.answer.rstrip("."))
        assert phone.shows(ruling.reason)
    phone.tap("What are the wilds worth?")
    assert (phone.shows("Wild DOS 40, Wild # 20"), phone.shows("house rule")) == (True, True)
    phone.go_to(RULES)
    assert not any(phone.shows(ruling.title) for ruling in every)
    phone.tap("Settle a dispute", "What are the wilds worth?")
    assert phone.shows("Wild DOS 40, Wild # 20")
    phone.go_to(SCORE)
    assert (session.table, phone.shows("Remove Ben's Wild #")) == (before, True)
