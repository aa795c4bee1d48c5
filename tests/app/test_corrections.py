"""Correcting a game on the real screens: the effect first, and one Undo afterwards."""

import re
from datetime import date

import pytest

from dos_app.session import corrections, seats
from dos_app.session.corrections import Seat, Setup
from dos_rules import Deal, HouseRules, Scoring
from dos_storage.model.players import Player
from tests.app.phone import choose_day
from tests.support import contents, enter, open_session, play, play_total, refused, start

HISTORY = 3
RULES, SCORES = re.compile("House rules"), re.compile("(Starting|Final) scores")


def correcting(phone):
    phone.tap("Game menu", re.compile("Correct the game"))
    return phone


def test_seats_are_reordered_and_earlier_dealers_stay(session, open_phone):
    start(session, "Ana Ben Cy Dee", deal=Deal.LEFT)
    play(session, "ana", ben="3")
    play(session, "ana", ben="3")
    enter(session, "dee", cy="9")
    before, phone = session.game, open_phone(session)
    phone.tap("Back")
    correcting(phone).tap("Move Dee up", "Move Dee up", "See what changes")
    assert {"Seats: Ana, Dee, Ben, Cy.", "The game goes on."} <= set(phone.words)
    assert session.game == before
    phone.tap("Save correction")
    assert session.game.seats == ("ana", "dee", "ben", "cy")
    assert session.game.dealers == ["ana", "ben", "cy"]
    assert phone.shows("Dee went out, +9 so far")
    phone.tap("Undo")
    assert session.game == before


def test_a_past_game_s_seat_is_given_to_someone_new(session, folder, open_phone):
    play(start(session, "Ana Ben", target=40), "ben", ana="#")
    before, phone = contents(start(session, "Dee Eli")), open_phone(session)
    phone.go_to(HISTORY)
    phone.tap(re.compile("Ben won"), "Correct the game", "Ben's seat")
    phone.type("Player's name", "Cy", submit=True)
    phone.tap("See what changes")
    assert phone.shows("Cy now wins the game.")
    assert phone.shows("Cy gets Ben's seat")
    phone.tap("Save correction")
    (game,) = (restarted := open_session(folder)).games()
    assert restarted.roster.name(game.winner) == "Cy"
    phone.tap("Undo")
    assert contents(open_session(folder)) == before


def test_two_players_trade_seats_with_their_rounds(session, open_phone):
    play(start(session), "ana", ben="3", cy="4")
    correcting(open_phone(session)).tap(
        "Ana's seat", "Add Ben", "See what changes", "Save correction"
    )
    assert session.game.totals == {"ben": 7, "ana": 0, "cy": 0}
    assert session.game.rounds[0].left.keys() == {"ana", "cy"}


def test_a_latecomer_added_by_accident_is_removed_but_not_someone_who_played(session, open_phone):
    play(start(session), "ana", ben="3", cy="4")
    before = session.game
    session.join(Player("dee", "Dee"), "ana")
    phone = correcting(open_phone(session))
    phone.tap("Remove Dee", "Remove Cy")
    assert phone.shows("held cards in round 1")
    phone.tap("See what changes", "Save correction")
    assert session.game == before


def test_someone_who_went_home_before_a_rematch_has_no_game(session, open_phone):
    play_total(start(session), "ana", 200)
    session.rematch()
    session.on_table(seats.sit_out, "cy")
    play_total(session, "ben", 200)
    phone = open_phone(session)
    assert phone.shows("Cy did not take part in this game.")
    phone.go_to(HISTORY)
    phone.tap("Who is best")
    phone.wait_for("Cy: 0 wins in 1 game")
    assert phone.shows("Ana: 1 win in 2 games")


def test_a_starting_score_and_the_rules_are_corrected_with_the_effect_first(session, open_phone):
    play(start(session), "ben", ana="DOS", cy="DOS")
    phone = correcting(open_phone(session))
    phone.tap(SCORES, RULES, "Wild DOS 40, Wild # 20", "To the left")
    phone.type("Ben's score", "200")
    phone.tap("See what changes")
    assert phone.shows("below the target, 200")
    phone.type("Ben's score", "150")
    phone.tap("See what changes")
    assert {"Ben now wins the game.", "Ben: 230, was 40"} <= set(phone.words)
    assert phone.shows("Ben starts on 150, not 0.")
    phone.tap("Save correction")
    assert (session.game.winner, session.game.rules) == ("ben", HouseRules(200, 40, 20, Deal.LEFT))


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ("Lowest score", "There is a problem with round 2. When the lowest"),
        ("One deck", "only 8 copies"),
    ],
)
def test_rules_that_a_round_cannot_have_are_refused(session, open_phone, choice, reason):
    play(start(session, decks=2), "ana", ben="6 6 6 6 6", cy="6 6 6 6")
    before = play_total(session, "ben", 20)
    phone = correcting(open_phone(session))
    phone.tap(RULES, choice, "See what changes")
    assert phone.shows(reason)
    assert session.game == before


def test_a_correction_never_drops_a_half_entered_round(session):
    enter(start(session), "ana", cy="9")
    before, game = contents(session), session.game
    two = [Seat(Player(seat, seat), 0, seat) for seat in ("ana", "ben")]
    setup = Setup(two, game.rules, game.started.date())
    with refused("half-entered round first"):
        session.apply(corrections.correct, game.id, setup, session.now())
    assert contents(session) == before


def test_the_date_is_corrected_and_the_game_moves_in_history(session, folder, open_phone):
    play_total(start(session), "ana", 200)
    play_total(start(session), "ben", 200)
    phone = correcting(open_phone(session))
    phone.tap(re.compile("Date"))
    phone.tap("Choose a day", "A year earlier", "Back")
    choose_day(phone, date(2025, 12, 24))
    phone.tap("See what changes")
    assert phone.shows("Ben still wins.")
    assert phone.shows("Date: Wed 24 Dec 2025")
    phone.tap("Save correction")
    assert [game.winner for game in open_session(folder).games()] == ["ana", "ben"]


def test_a_past_game_is_added_from_its_final_scores_and_then_corrected(session, folder, open_phone):
    on_table, phone = start(session).game, open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("Add a past game", "Add Ana", "Add Ben")
    phone.type("Ana's score", "214")
    phone.type("Note", "At the lake\nIt rained")
    choose_day(phone, date(2026, 2, 21))
    phone.tap("Save game")
    assert phone.shows("Type every score, or choose who won.")
    phone.type("Ben's score", "150")
    phone.tap("Save game")
    (game,) = open_session(folder).games()
    assert (game.winner, game.totals, game.rounds) == ("ana", {"ana": 214, "ben": 150}, ())
    assert (game.started.date(), game.note) == (date(2026, 2, 21), "At the lake\nIt rained")
    assert session.game == on_table
    phone.tap(re.compile("Ana won"), "Correct the game", SCORES)
    phone.type("Ben's score", "214")
    phone.tap("See what changes")
    assert phone.shows("The game is now a tie.")
    phone.tap("Save correction", "One more round", "Ben went out", "5", "Save round")
    assert (session.game.winner, session.game.note) == ("ben", game.note)


def test_a_note_is_kept_refused_when_too_long_and_undone(session, folder, open_phone):
    play_total(start(session), "ana", 20)
    phone = open_phone(session)
    phone.tap("Game menu", "Note")
    phone.type("Note", "x" * 2001)
    phone.tap("Save note")
    assert phone.shows("up to 2000 characters")
    phone.type("Note", " Ben blames the dog ")
    phone.tap("Back")
    assert open_session(folder).game.note == "Ben blames the dog"
    phone.tap("Undo")
    assert open_session(folder).game.note == ""


def test_someone_whom_nobody_brought_back_is_given_a_hand_and_then_the_round(session, open_phone):
    start(session).on_table(seats.sit_out, "cy")
    play(session, "ana", ben="3")
    phone = open_phone(session)
    phone.tap(re.compile("Round 1"), "Cy played this round", "9", "Save round")
    assert session.game.totals["ana"] == 12
    phone.tap(re.compile("Round 1"), "Ana played this round")
    assert phone.shows("That player went out in this round.")
    phone.tap("Cy went out", "Ana played this round", "Save round")
    assert (session.game.totals["cy"], session.game.rounds[0].absent) == (3, {"ana"})


def test_a_correction_says_before_it_is_saved_that_the_win_would_go(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.tap(re.compile("Round 1"), "Remove last digit")
    assert phone.shows("the game is open again")
    assert session.game.winner == "ana"


def test_a_correction_is_not_made_on_a_game_that_changed_after_its_effect(session, open_phone):
    phone = correcting(open_phone(start(session)))
    phone.tap("Move Cy up", "See what changes")
    play(session, "ana", ben="3")
    assert phone.shows("Check your changes again.")
    phone.wait(1)
    phone.tap("See what changes", "Save correction")
    assert session.game.totals == {"ana": 3, "cy": 0, "ben": 0}


def test_pooled_cards_are_not_charged_to_one_player_by_a_change_to_lowest(session, open_phone):
    before = play(start(session), "ana", ben="10 9 #")
    (phone := correcting(open_phone(session))).tap(RULES, "Lowest score", "See what changes")
    assert phone.shows("There is a problem with round 1. Its cards were counted as one pile.")
    assert session.game == before


def test_a_player_switched_off_and_on_in_a_round_has_their_hand_back(session, open_phone):
    before = play(start(session), "ana", ben="3", cy="4")
    taps = [re.compile("Round 1"), "Cy played this round", "Cy played this round", "Save round"]
    open_phone(session).tap(*taps)
    assert session.game == before


def test_a_correction_that_takes_the_tie_away_opens_the_game_again(session, open_phone):
    play(start(session, target=40, scoring=Scoring.LOWEST), "ana", ben="5", cy="DOS")
    play(session, "ben", ana="5", cy="DOS")
    phone = open_phone(session)
    phone.tap("One more round")
    play(session, "cy", ana="1", ben="3")
    correcting(phone).tap("Move Cy up", "See what changes", "Save correction")
    assert {"Ana wins!", "Lowest wins, to 40 · Tie-break"} <= set(phone.words)
    phone.tap(re.compile("Round 2"), "Remove Cy's Wild DOS", "1")
    assert phone.shows("Nobody has reached 40 now")
    phone.tap("Save round")
    assert (session.game.is_over, session.game.rules.rounds) == (False, None)


def test_leaving_a_note_untouched_keeps_another_phone_s_note(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Game menu", "Note")
    session.on_table(corrections.set_note, "From the other phone")
    phone.tap("Back")
    assert session.game.note == "From the other phone"


def test_a_correction_that_ends_the_game_says_what_became_of_the_next_round(session, open_phone):
    play_total(start(session), "ana", 20)
    phone, other = open_phone(session), open_phone(session)
    phone.tap("Ben went out", "7", "Back")
    other.tap("Continue")
    phone.tap(re.compile("Round 1"), "0", "Save round")
    assert phone.shows("The game is now over, so this round counts only if you play on.")
    assert "Continue" not in dict(phone.buttons())
    assert other.shows("A change on another phone has ended the game.")
    phone.tap("Play on", "Play to 250", "Continue")
    assert phone.shows("Remove Ana's 7")


def test_a_tie_break_after_an_early_end_is_still_a_game_to_200(session, open_phone):
    play_total(start(session), "ana", 15)
    play_total(session, "ben", 15)
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("End game now"), "One more round")
    assert phone.shows("First to 200 · Ended early · Tie-break")
    play_total(session, "ana", 5)
    assert {
        "Ana wins!",
        "The game was ended early.",
        "It was a tie after round 2, so play went on.",
    } <= {*phone.words}
    phone.tap("Play on", "Play to 200")
    assert (session.game.is_over, session.game.rules) == (False, HouseRules())


def test_correcting_away_the_tie_of_an_early_end_leaves_the_game_ended(session, open_phone):
    play_total(start(session), "ana", 15)
    play_total(session, "ben", 15)
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("End game now"), "One more round")
    phone.tap(re.compile("Round 2"), "Remove last digit", "Save round")
    assert (session.game.winner, session.game.rules) == ("ana", HouseRules())


def test_back_from_the_whistle_returns_to_a_correction_opened_in_history(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = open_phone(start(session))
    phone.go_to(3)
    phone.tap(re.compile("Ana won"), "Correct this round", "Ask the referee")
    assert phone.ui.nav.depth == 4
    phone.tap("Back")
    assert phone.shows("Correcting round 1")
