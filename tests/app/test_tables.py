"""Large tables, house rules and the slips of a real table, on the real screens."""

import re

import pytest

from dos_app.session import games, seats
from dos_rules import HouseRules, Scoring
from tests.support import enter, open_session, play, play_total, start

REFEREE, RULES, HISTORY = 1, 2, 3
TEN = "Ana Ben Cy Dee Eli Fay Gus Hal Ivy Jo"


def names(phone):
    return [label for label, _ in phone.buttons()]


def test_ten_are_seated_and_the_fifth_brings_the_offer_of_two_decks(session, open_phone):
    phone = open_phone(session)
    for number, name in enumerate([*TEN.split(), "Kim"], 1):
        phone.type("Player's name", name, submit=True)
        assert ("Two decks" in names(phone)) is (number > 4)
    assert phone.shows("All ten seats are taken.")
    phone.type("Player's name", "")
    phone.tap("Two decks", "Start game")
    phone.press("0")
    phone.tap(*["7", "Next player"] * 8, "7", "Save round")
    assert list(session.game.totals.values()) == [0] * 9 + [63]
    assert "First to 200 · Two decks" in phone.words


def test_the_plain_game_shows_no_house_rule(session, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee"))
    shown = phone.words
    phone.tap("Ana went out")
    assert not re.search("deck|[Ll]owest|[Pp]ool|Wild DOS 20", " ".join(shown + phone.words))


def test_lowest_wins_to_a_tie_and_one_more_round(session, open_phone):
    phone = open_phone(start(session, target=40, scoring=Scoring.LOWEST))
    phone.tap("Ana went out", "5", "Next player", "Points", "3", "0", "Save round")
    assert {"Leads, Deals", "5 behind, Plays first", "30 behind"} <= set(phone.words)
    phone.tap("Ben went out", "Cards", "5", "Next player", "10")
    assert phone.shows("+10. Cy goes to 40. It's a tie")
    phone.tap("Save round", "One more round", "Cy went out", "3", "Save round")
    assert phone.shows("Ben has no cards. Count that hand as 0?")
    phone.tap("1", "Save round")
    assert {"Ben wins!", "Ben 6, Ana 8, Cy 40"} <= set(phone.words)
    phone.tap("New game")
    assert phone.shows("Lowest wins, to 40")


def test_fixed_rounds_ignore_the_target_and_can_be_played_on(session, open_phone):
    play_total(start(session, rounds=2), "ana", 300)
    phone = open_phone(session)
    assert {"Highest after round 2", "300 behind"} <= set(phone.words)
    play_total(session, "ben", 20)
    phone.tap("Play on", "Play to round 3")
    play_total(session, "ben", 290)
    assert phone.shows("Ben wins!")
    phone.go_to(HISTORY)
    phone.tap(re.compile("Ben won"))
    assert phone.shows("Chart of the scores: Ben 310, Ana 300, Cy 0")


def test_one_hand_is_typed_while_the_others_are_tapped(session, folder, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee"))
    phone.tap("Ana went out", "3", "Next player", "Points", "2", "7")
    phone = open_phone(open_session(folder))
    phone.tap("Next player", "Cards", "Wild #", "Save round")
    assert phone.shows("Round 1: Ana, 70 points. Ben: 3 · Cy: 27 points · Dee: #")
    phone.tap(re.compile("Round 1"), "Cy's hand, 27 points", "Cards", "9", "Save round")
    assert open_session(folder).game.totals["ana"] == 52


def test_the_referee_and_the_rules_follow_the_house_rules(session, open_phone):
    phone = open_phone(start(session, decks=2, scoring=Scoring.LOWEST))
    phone.go_to(REFEREE)
    phone.tap("What can I play?", *["Red 7"] * 5)
    assert phone.shows("Two decks have only 4 copies of Red 7.")
    phone.tap("Show my best turn")
    phone.wait_for("You are out, and add nothing")
    phone.go_to(RULES)
    for rule in ("Shuffle two decks", "their own hand", "reaches 200, the lowest total wins"):
        assert phone.shows(rule)


def test_pooling_is_in_view_and_can_be_turned_off(session, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee"))
    phone.tap("Ana went out", "3", "Save round", "Save anyway", "Ana went out", "4")
    assert phone.shows("Counting one pile")
    phone.tap("Save round", "Ana went out", "5", "Next player", "5", "Save round")
    assert phone.shows("Dee has no cards. Count that hand as 0?")
    phone.tap("Remove Cy's 5", "Turn off", "Save round")
    assert phone.shows("Did you count all the cards as one pile?")
    assert session.game.totals["ana"] == 7


def test_a_question_takes_the_keypad_s_room_on_a_small_screen(session, open_phone):
    enter(start(session), "ana", ben="3")
    phone = open_phone(session, size=(320, 568))
    phone.tap("Save round")
    assert "7" not in names(phone)
    phone.tap("No, enter cards", "7", "Save round")
    assert session.game.totals["ana"] == 10


def test_a_double_tap_removes_one_card(session, open_phone):
    enter(start(session), "ana", ben="3 4 5")
    open_phone(session).double_tap("Remove Ben's 3", "Remove Ben's 4")
    assert session.entry[0].round.cards == ["4", "5"]


def test_a_double_tap_sits_one_out_moves_one_place_and_seats_one(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Game menu", re.compile("Players and dealer"))
    phone.double_tap("Cy: Sit out", "Cy: Come back")
    assert session.game.sitting_out == {"cy"}
    phone.tap("Done", "Game menu", "New game", "Other players")
    chips = [name for name in phone.words if name in ("Ana", "Ben", "Cy")]
    phone.tap("Add Ana")
    assert [name for name in phone.words if name in ("Ana", "Ben", "Cy")][:3] == chips
    assert "Add Ana" not in names(phone)
    phone.tap("Add Ben")
    phone.tap("Move or remove Ben")
    phone.double_tap("Move Ben up", "Move or remove Ana")
    assert "Move Ben down" in names(phone)
    phone.tap("Start game")
    assert session.game.seats == ("ben", "ana")


def test_deleting_and_discarding_a_round_look_different(session, open_phone):
    play(start(session), "ana", ben="3")
    phone = open_phone(session)
    for opener, shown, hidden in [
        ("Ana went out", "Discard", "Delete"),
        ("Round 1", "Delete", "Discard"),
    ]:
        phone.tap(re.compile(opener))
        assert (shown in phone.words, hidden in phone.words) == (True, False)
        phone.tap("Back")


def test_the_deal_follows_the_winner_once_an_override_is_put_back(session, open_phone):
    play(start(session), "ana", ben="3")
    for dealer in ("cy", "ana"):
        session.on_table(seats.set_dealer, dealer)
    open_phone(session).tap(re.compile("Round 1"), "Ben went out", "Save round")
    assert session.game.dealer == "ben"


@pytest.mark.parametrize("target", [222, 150])
def test_a_new_game_has_the_target_from_before_playing_on(session, open_phone, target):
    play_total(start(session, target=target), "ana", 230)
    phone = open_phone(session)
    phone.tap("Play on")
    assert phone.shows("nobody has won yet")
    phone.tap("Play to 250", "Game menu", re.compile("New game"), "Start game")
    assert session.game.rules == HouseRules(target)


def test_the_last_rules_are_remembered_with_no_game_on_the_table(session):
    play_total(start(session, rounds=1, decks=2), "ana", 5)
    session.delete_game(start(session).game.id)
    assert games.last_rules(session.stored) == HouseRules(rounds=1, decks=2)


def test_a_latecomer_does_not_join_in_the_lead_when_the_lowest_wins(session, open_phone):
    play(start(session, scoring=Scoring.LOWEST), "ana", ben="9", cy="DOS")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Players and dealer"), "Add a latecomer")
    phone.type("Player's name", "Dee")
    phone.tap("Join the game")
    assert phone.shows("Dee: 20")


def test_a_match_is_checked_only_with_cards_that_the_deck_has(session, open_phone):
    phone = open_phone(start(session))
    phone.go_to(REFEREE)
    phone.tap(*["Red Wild #"] * 3)
    assert phone.shows("The deck has only 2 copies of Red Wild #.")


def test_start_takes_a_tap_that_was_sent_before_a_house_rule_showed(session, open_phone):
    phone = open_phone(start(session, "Ana Ben"))
    phone.tap("Game menu", re.compile("New game"), re.compile("House rules"))
    button = dict(phone.buttons())["Start game"]
    phone.tap("Two decks")
    phone.press_on(button)
    assert session.game.rules.decks == 2
