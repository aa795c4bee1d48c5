"""New game: a first launch, the form over a reload, and the way back to a game in progress."""

import json
import re

import flet as ft
import pytest

from tests.support import play_total, start

NAME = "Player's name"
INSTALL = "Install the app"


def reloaded(phone, session, open_phone, kept=None):
    """A new page, as the offline app makes, in a browser that has kept its preferences."""
    preferences = {}
    for message in phone.received:
        preferences |= message.get("prefer", {})
    again = open_phone(session, facts={})
    again.page_says(facts={"scale": 1}, preferences=preferences | (kept or {}))
    again.ui.nav.start_again()
    again.go_to(0)
    return again


def test_three_names_and_start_are_enough(session, open_phone):
    (phone := open_phone(session)).type(NAME, "Ann, Bob and Cy")
    phone.tap("Start game")
    assert [session.stored.roster.name(seat) for seat in session.game.seats] == ["Ann", "Bob", "Cy"]


def test_one_seat_at_a_time_has_its_tools_out(session, open_phone):
    phone = open_phone(session)
    for name in ("Ann", "Bob", "Cy"):
        phone.type(NAME, name, submit=True)
    assert not phone.shows("Remove")
    phone.tap("Move or remove Ann", "Move or remove Cy", "Move Cy up", "Move Cy up")
    assert not phone.shows("Remove Ann")
    phone.tap("Start game")
    assert phone.shows("Cy went out")
    assert session.stored.roster.name(session.game.seats[0]) == "Cy"


def test_the_form_survives_a_reload_until_its_game_starts(session, open_phone):
    phone = open_phone(session, facts={})
    for name in ("Ann", "Bob"):
        phone.type(NAME, name, submit=True)
    phone.tap("Bob deals first", re.compile("Game "), "Lowest score", re.compile("Head starts"))
    phone.type("Ann's head start", "30")
    phone.type(NAME, "Cy")
    (phone := reloaded(phone, session, open_phone)).tap("Start game")
    game = session.game
    ann, bob, _cy = game.seats
    assert (game.first_dealer, game.head_starts, game.rules.scoring) == (bob, {ann: -30}, "lowest")
    assert phone.browser.facts.new_game == ""


@pytest.mark.parametrize("kept", ["{", "[]", json.dumps({"seats": [{"player": 3}]})])
def test_a_kept_form_that_cannot_be_read_is_left_out(session, open_phone, kept):
    phone = reloaded(open_phone(session, facts={}), session, open_phone, {"newGame": kept})
    assert [field.value for field in phone.controls(ft.TextField)] == [""]
    assert not phone.shows("deals first")


def test_only_an_iphone_is_asked_to_install_before_its_first_game(session, open_phone):
    assert open_phone(session, facts={"install": "iphone", "installsApart": True}).shows(INSTALL)
    phone = open_phone(session, facts={"install": "menu"})
    assert not phone.shows(INSTALL)
    play_total(start(session), "ana", 50)
    phone.go_to(3)
    assert not phone.shows(INSTALL)
    play_total(session, "ana", 150)
    assert phone.shows(INSTALL)
    phone.tap("Not now")
    assert not phone.shows(INSTALL)


@pytest.mark.parametrize("way", [[], [re.compile("New game")]])
def test_a_game_in_progress_is_resumed_from_score(session, open_phone, way):
    play_total(start(session), "ana", 50)
    left = session.game.id
    play_total(start(session), "ben", 20)
    (phone := open_phone(session)).tap("Game menu", *way, "Resume a game 1 game in progress")
    phone.tap(re.compile("In progress. Ana 50"))
    assert session.game.id == left
    assert phone.shows("Ana went out")
