"""The referee's three parts, on the real screens."""

import flet as ft
import pytest

from dos_app.ui.widgets.look import LIGHT
from dos_app.words import turns
from dos_app.words.rulings import Basis, Topic, rulings
from dos_rules import Deal, HouseRules, MatchKind, Scoring, best_turn, parse_cards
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
    every = rulings(HouseRules(wild_dos=40, wild_number=20))
    turn = {topic: ruling.picture.turn for topic, ruling in every.items()}
    for pictured in turn.values():
        check_deck([*pictured.row, *pictured.hand])
    kinds = {topic: [play.kind for play in t.plays] for topic, t in turn.items() if t.plays}
    assert kinds == {
        Topic.KEEP_BONUS: [MatchKind.SINGLE_COLOR],
        Topic.TWO_BONUSES: [MatchKind.SINGLE_COLOR] * 2,
        Topic.OUT_ON_BONUS: [MatchKind.SINGLE_COLOR],
        Topic.EMPTY_HAND: [MatchKind.DOUBLE_COLOR],
        Topic.TWO_ONES: [MatchKind.DOUBLE],
        Topic.AFTER_DRAWING: [MatchKind.SINGLE],
        Topic.PASSING_TWO: [MatchKind.SINGLE],
        Topic.WONT_MATCH: [MatchKind.SINGLE],
        Topic.NUMBER_IN_ROW: [MatchKind.DOUBLE],
        Topic.DOS_IN_ROW: [MatchKind.DOUBLE_COLOR],
    }
    assert (turn[Topic.OUT_ON_BONUS].bonus_cards, turn[Topic.OUT_ON_BONUS].cards_left) == (1, 0)
    empty = turn[Topic.EMPTY_HAND]
    assert (empty.bonus_cards, empty.opponents_draw) == (0, every[Topic.EMPTY_HAND].picture.drawn)
    assert (turn[Topic.PASSING_TWO].call_after, turn[Topic.PASSING_TWO].cards_left) == (1, 2)
    assert len(turn[Topic.FORGOT_DOS].hand) == every[Topic.FORGOT_DOS].picture.drawn == 2

    def highest(topic):
        return highest_draw({str(card): card.rank for card in every[topic].picture.cards})

    assert (highest(Topic.WILD_FOR_DEAL), highest(Topic.TIE_FOR_DEAL)) == (["R1"], ["R9", "B9"])
    assert every[Topic.WILD_POINTS].picture.captions == (40, 20, 7)


def test_a_ruling_is_a_house_rule_only_where_the_table_has_one():
    def house(rules):
        return [t for t, ruling in rulings(rules).items() if ruling.basis is Basis.HOUSE_RULE]

    assert house(USUAL) == []
    assert house(HouseRules(wild_dos=40, deal=Deal.LEFT)) == [Topic.WILD_POINTS, Topic.WHO_DEALS]
    assert house(HouseRules(scoring=Scoring.LOWEST)) == [Topic.WHO_WINS]


def test_disputes_follow_the_game_agree_with_rules_and_leave_the_round_alone(session, open_phone):
    enter(start(session, wild_dos=40, wild_number=20), "ana", ben="3 #")
    phone, before = open_phone(session), session.table
    phone.tap("Ask the referee", "Disputes")
    assert [name for name, _box in phone.buttons()][4] == "Forgot to call DOS"
    every = rulings(session.game.rules)
    for ruling in every.values():
        phone.tap(ruling.title)
        assert phone.shows(ruling.answer.rstrip("."))
        assert phone.shows(ruling.reason)
    phone.tap("What are the wilds worth?")
    assert (phone.shows("Wild DOS 40, Wild # 20"), phone.shows("house rule")) == (True, True)
    phone.go_to(RULES)
    assert phone.words[3] == "The aim"
    assert all(phone.shows(ruling.answer.rstrip(".")) for ruling in every.values())
    phone.go_to(SCORE)
    assert (session.table, phone.shows("Remove Ben's Wild #")) == (before, True)
