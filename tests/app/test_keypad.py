"""Called-out hands, teams and round wins, as the keypad takes them."""

import re

import flet as ft

from dos_app.session import seats
from dos_rules import Scoring
from tests.support import open_session, play, play_total, ranks, start


def start_teams(session, **rules):
    return start(session, "Mia Leo Gran Dad", [("mia", "gran"), ("leo", "dad")], **rules)


def names(phone):
    return [name for name, _box in phone.buttons()]


def has_digits(phone):
    return "0" in names(phone) and "Wild #" not in names(phone)


def test_points_cost_a_tap_a_digit_and_one_a_player(session, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee"))
    phone.tap("Ana went out", "Points")
    rows = [[text.value for text in phone.controls(ft.Text, r)] for r in phone.controls(ft.Row)]
    assert all(list(keys) in rows for keys in ("123", "456", "789", "0"))
    phone.tap("2", "7", "Next player", "4", "5", "Next player", "8", "Save round")
    phone.tap("Ben went out")
    phone.press("1", "0", "9", "Backspace", "Enter")
    phone.press("2", "Enter")
    phone.press("0", "Enter")  # a typed 0 is an answer, so nothing is asked
    assert [played.typed for played in session.game.rounds] == [
        {"ben": 27, "cy": 45, "dee": 8},
        {"ana": 10, "cy": 2},
    ]


def test_the_switch_outlasts_undo_a_rematch_and_a_restart(session, folder, open_phone):
    phone = open_phone(start(session, "Ana Ben", target=9))
    phone.tap("Ana went out", "Points", "9", "Save round", "Undo", "Redo", "Rematch")
    phone = open_phone(open_session(folder))
    phone.tap("Ben went out")
    assert has_digits(phone)
    phone.tap("Cards")
    assert not has_digits(open_phone(open_session(folder)))


def test_switching_loses_nothing(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "3", "4", "Points", "Next player", "2", "0", "Cards", "Points")
    assert phone.shows("+27. Ana goes to 27")
    phone.tap("Type a total", "9", "9")
    assert phone.shows("+99")
    phone.tap("Back to the hands", "Next player", "5")
    assert phone.shows("+25")
    phone.tap("Remove last digit", "Remove last digit", "Save round")
    (played,) = session.game.rounds
    assert (played.left, played.typed, played.total) == ({"ben": ranks("3 4")}, {"cy": 20}, None)


def test_a_correction_opens_each_hand_as_it_was_entered(session, open_phone):
    phone = open_phone(start(session))
    phone.tap(
        "Ana went out", "3", "Next player", "Points", "8", "Save round", re.compile("Round 1")
    )
    phone.tap("Remove last card", "10", "Next player")
    assert has_digits(phone)
    phone.tap("1", "Save round", "Ben went out")
    assert session.game.totals["ana"] == 91
    assert has_digits(phone)


def test_another_phone_does_not_change_the_keys_under_a_finger(session, open_phone):
    start(session).went_out("ana")
    a, b = open_phone(session, facts={}), open_phone(session, facts={})
    a.tap("Next player", "Points", "3", "0")
    b.tap("Wild DOS", "Save round")
    assert session.game.totals["ana"] == 50


def test_the_keypad_skips_the_partner_and_says_what_the_team_goes_to(session, open_phone):
    play_total(start_teams(session), "gran", 150)
    phone = open_phone(session)
    phone.tap("Mia went out", "6", "Next player", "7")
    assert not phone.shows("Gran's hand")
    assert phone.shows("+13. Mia and Gran go to 163")
    phone.tap("Wild #")
    assert phone.shows("+53. Mia and Gran win with 203!")


def test_a_correction_gives_the_round_to_the_other_team(session, open_phone):
    play(start_teams(session), "mia", leo="6", dad="7")
    phone = open_phone(session)
    phone.tap(re.compile("Round 1"), "Leo went out")
    assert phone.shows("+6. Leo and Dad go to 6")
    phone.tap("Save round")
    assert phone.shows("Gran has no cards")
    phone.tap("9", "Save round")
    assert session.game.totals == {"mia": 0, "gran": 0, "leo": 15, "dad": 15}


def test_a_partner_can_be_put_back_into_a_round(session, open_phone):
    start_teams(session).on_table(seats.sit_out, "gran", True)
    play(session, "mia", leo="6", dad="7")
    open_phone(session).tap(re.compile("Round 1"), "Gran played this round", "Save round")
    assert not session.game.rounds[0].absent


def test_the_sum_tells_what_sitting_out_will_cost(session, open_phone):
    start(session, "Ana Ben Cy Dee", scoring=Scoring.LOWEST).on_table(seats.sit_out, "dee", True)
    phone = open_phone(session)
    phone.tap("Ana went out", "9", "Next player", "4")
    assert {"+4. Cy goes to 4", "Dee sits out and adds 9."} <= set(phone.words)
    assert "Type a total" not in names(phone)


def test_a_round_win_is_one_tap_and_one_step(session, open_phone):
    phone = open_phone(start(session, scoring=Scoring.WINS, target=5))
    phone.tap("Ana went out")
    phone.double_tap("Ben went out")
    phone.press("3", "3")
    assert [played.winner for played in session.game.rounds] == ["ana", "ben", "cy"]
    phone.tap("Undo")
    assert session.game.totals == {"ana": 1, "ben": 1, "cy": 0}
    assert not session.table.drafts


def test_two_scorers_record_one_round_win(session, open_phone):
    start(session, scoring=Scoring.WINS, target=5)
    a, b = open_phone(session, facts={}), open_phone(session, facts={})
    a.tap("Ana went out")
    b.tap("Ana went out")
    assert len(session.game.rounds) == 1
    assert b.shows("Another phone got there first")
    b.wait(1)
    b.tap("OK", "Ben went out")
    assert len(session.game.rounds) == 2


def test_a_round_win_is_corrected_without_a_pad(session, open_phone):
    phone = open_phone(start(session, scoring=Scoring.WINS, target=5))
    phone.tap("Ana went out", re.compile("Round 1"))
    assert {"1", "Points", "Next player", "Type a total"}.isdisjoint(names(phone))
    phone.press("7")
    phone.tap("Ben went out", "Cy played this round", "Save round")
    (played,) = session.game.rounds
    assert (played.winner, played.absent, played.hands) == ("ben", {"cy"}, [])
    phone.tap(re.compile("Round 1"), "Delete round")
    assert not session.game.rounds


def test_the_second_edition_has_only_digits_and_no_deck_limit(session, open_phone):
    phone = open_phone(start(session, "Ana Ben", edition=2, target=5000))
    phone.tap("Ana went out")
    assert has_digits(phone)
    assert "Cards" not in names(phone)
    phone.press("D", "#", "2", "0", "0", "0", "Enter")
    assert session.game.totals["ana"] == 2000
