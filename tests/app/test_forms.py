"""The forms that seat players and date games: refused at once, and never lost by accident."""

import re
from datetime import UTC, date, datetime

import pytest

from dos_app.session import corrections
from dos_app.session.corrections import Seat, Setup
from dos_app.session.typed import names_in
from dos_rules import HouseRules
from dos_storage.model.players import Player
from tests.support import contents, enter, open_session, play, play_total, start

HISTORY = 3
NAME, DATE = "Player's name", re.compile("Date")


def correcting(phone):
    phone.tap("Game menu", re.compile("Correct the game"))
    return phone


def give_seat(phone, name, to):
    phone.tap(f"{name}'s seat")
    phone.type(NAME, to, submit=True)
    phone.wait(1)


def people(session):
    return [player.name for player in session.roster.people]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Bob, Cy", ["Ann", "Bob", "Cy"]),
        ("Ann;Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Ann, Bob, and Cy,", ["Ann", "Bob", "Cy"]),
        ("太郎、花子", ["太郎", "花子"]),
        ("Grandma & Leo", ["Grandma & Leo"]),
    ],
)
def test_a_typed_list_is_split_into_names(typed, names):
    assert names_in(typed) == names


@pytest.mark.parametrize("answer", ["3 players", "Add player"])
def test_three_typed_names_are_offered_as_three_players(session, open_phone, answer):
    phone = open_phone(session)
    phone.type(NAME, "Ann, Bob, Cy")
    phone.tap("Add player")
    assert phone.shows("Add Ann, Bob and Cy?")
    phone.tap(answer, "Start game")
    assert [session.roster.name(seat) for seat in session.game.seats] == ["Ann", "Bob", "Cy"]


def test_a_name_with_a_comma_can_be_one_player_and_is_asked_about_once(session, open_phone):
    phone = open_phone(session)
    phone.type(NAME, "Lee, Jr.")
    phone.tap("Add player", "No, it's one name")
    phone.type(NAME, "Ana")
    phone.tap("Start game", "Game menu", re.compile("New game"))
    phone.type(NAME, "lee, jr.")
    phone.tap("Add player")
    assert phone.shows("Lee, Jr. deals first")
    assert people(session) == ["Ana", "Lee, Jr."]


def test_a_list_is_seated_whole_or_not_at_all(session, open_phone):
    phone = open_phone(session)
    phone.type(NAME, "Cy", submit=True)
    phone.type(NAME, "Ann, cy, ann")
    phone.tap("Add player", "2 players")
    assert phone.shows("cy is already at this table.")
    phone.tap("Move or remove Cy", "Remove Cy")
    phone.type(NAME, ",".join("ABCDEFGHIJK"))
    phone.tap("Add player")
    assert phone.shows("two to ten players.")
    assert not phone.shows("deals first")


def test_a_new_name_is_refused_a_second_seat_at_once(session, open_phone):
    play(start(session), "ana", ben="3", cy="4")
    phone = correcting(open_phone(session))
    give_seat(phone, "Ana", "Zed")
    give_seat(phone, "Ben", "zed")
    assert phone.shows("zed is already at this table.")
    phone.tap("Back", "See what changes", "Save correction")
    assert people(session) == ["Ben", "Cy", "Zed"]


@pytest.mark.parametrize(
    "taps",
    [
        ["Ben's seat"],
        ["Remove Ana"],
        ["Remove Cy"],
        [re.compile("House rules"), "One deck", "See what changes"],
    ],
)
def test_what_a_half_entered_round_forbids_is_refused_at_once(session, open_phone, taps):
    enter(start(session, decks=2), "ana", cy="6 " * 9)
    (phone := open_phone(session)).tap("Back")
    correcting(phone).tap(*taps)
    assert phone.shows("Save or discard the half-entered round first.")
    assert {"Correct the game", "Ana's seat", "Cy's seat"} <= set(phone.words)


def test_going_back_from_an_edited_correction_asks_first(session, open_phone):
    before = play_total(start(session), "ana", 20)
    phone = correcting(open_phone(session))
    phone.tap("Move Cy up", "Move Cy down", "Back")
    correcting(phone).tap("Move Cy up", "Back")
    assert phone.shows("Discard them?")
    phone.tap("See what changes")
    assert phone.shows("Seats: Ana, Cy, Ben.")
    phone.tap("Back")
    phone.go_to(0)  # the open tab, which would close the form
    phone.tap("Discard")
    assert not phone.shows("See what changes")
    assert session.game == before


def test_going_back_from_a_half_typed_past_game_asks_first(session, open_phone):
    phone = open_phone(start(session))
    phone.go_to(HISTORY)
    phone.tap("Add a past game", "Back", "Add a past game", "Add Ana", "Back")
    assert {"Save game", "Your changes are not saved yet. Discard them?"} <= set(phone.words)
    phone.tap("Discard")
    assert not phone.shows("Save game")


def test_a_replaced_name_with_no_other_game_goes_and_comes_back_with_undo(
    session, folder, open_phone
):
    play(start(session, "Ana Bne"), "ana", bne="3")
    before, phone = contents(session), correcting(open_phone(session))
    give_seat(phone, "Bne", "Ben")
    phone.tap("See what changes", "Save correction")
    assert people(session) == people(open_session(folder)) == ["Ana", "Ben"]
    phone.tap("Undo")
    assert contents(open_session(folder)) == before


@pytest.mark.parametrize("other_game", ["in History", "deleted", "under a merged name"])
def test_a_replaced_player_who_has_another_game_stays(session, open_phone, other_game):
    first = "Ana Benny" if other_game == "under a merged name" else "Ana Ben"
    old = play_total(start(session, first), "ana", 200)
    play_total(start(session, "Ana Ben"), "ana", 20)
    if other_game == "deleted":
        session.delete_game(old.id)
    elif other_game == "under a merged name":
        session.merge("benny", "ben")
    give_seat(phone := correcting(open_phone(session)), "Ben", "Zed")
    phone.tap("See what changes", "Save correction")
    assert people(session) == ["Ana", "Ben", "Zed"]


def add_past_game(session, winner, now):
    seats = [Seat(Player(name.lower(), name), 200 * (name == winner)) for name in ("Ana", "Ben")]
    session.apply(corrections.add_past_game, Setup(seats, HouseRules(), date(2026, 2, 20)), "", now)


def february(day, hour, minute=0):
    return datetime(2026, 2, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    "added",
    [
        [february(20, 22), february(21, 8), february(21, 7)],
        [february(20, 23, 59), february(21, 0), february(21, 0)],
        [february(21, 23), february(22, 8), february(25, 3)],
        [february(20, 1), february(21, 1), february(21, 9)],
    ],
)
def test_past_games_of_one_day_keep_the_order_in_which_they_were_added(session, added):
    for winner, now in zip(("Ana", "Ben", "Ben"), added, strict=True):
        add_past_game(session, winner, now)
    games = list(session.games())[::-1]
    assert [game.winner for game in games] == ["ana", "ben", "ben"]
    assert {game.started.date() for game in games} == {date(2026, 2, 20)}
    assert games[0].started < games[1].started < games[2].started


def test_the_time_of_a_game_is_corrected(session, open_phone):
    add_past_game(session, "Ana", february(20, 22))
    add_past_game(session, "Ben", february(21, 8))
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("All", re.compile("Ben won"), "Correct the game", DATE)
    phone.type("Hour", "24")
    phone.tap("See what changes")
    assert phone.shows("from 0 to 23")
    phone.type("Hour", "0")
    phone.type("Minute", "0")
    phone.tap("See what changes")
    assert phone.shows("Date: Fri 20 Feb, 00:00.")
    phone.tap("Save correction")
    assert [(game.winner, game.started) for game in session.games()] == [
        ("ana", february(20, 22)),
        ("ben", february(20, 0)),
    ]


def test_a_time_that_is_still_to_come_is_refused(folder, open_phone):
    session = open_session(folder, lambda: february(20, 19))
    play_total(start(session), "ana", 20)
    (phone := correcting(open_phone(session))).tap(DATE)
    phone.type("Hour", "20")
    phone.tap("See what changes")
    assert phone.shows("in the future")
