"""A tap redraws only what has changed, and that must never leave the screen out of date."""

import random

import flet as ft
import msgpack
import pytest
from flet.controls.base_control import BaseControl
from flet.messaging.protocol import configure_encode_object_for_msgpack

from dos_app.screens.shared.entry.screen import EntryScreen
from dos_app.ui.page.navigation import Tab
from tests.support import EVENING, MemoryFolder, enter, open_session, play, play_total, start

SIZES = [(320, 568), (360, 740), (740, 360), (1280, 800)]
KEYS = ["1", "3", "7", "10", "Wild #", "Remove last card", "Remove last digit"]
LEAVING = ("Back", "Discard round", "Delete round", "Ask the referee")


def picture(phone):
    """All that a new client would show, without the ids that differ from page to page."""

    def without_ids(control):
        if "controls" in control:
            control["controls"] = [one for one in control["controls"] if one.get("visible", True)]
        return {name: value for name, value in control.items() if name not in ("_i", "key")}

    phone.buttons()  # waits for another phone's change to be drawn
    sent = msgpack.packb(phone.page.views, default=configure_encode_object_for_msgpack(BaseControl))
    return msgpack.unpackb(sent, object_hook=without_ids)


def something_happens(rng, phone, other, session, folder):
    dice, names = rng.random(), [name for name, _ in phone.buttons()]
    if not isinstance(phone.ui.nav.top, EntryScreen):
        phone.tap(next((name for name in names if name.endswith("went out")), "Undo"))
    elif dice < 0.5:
        phone.tap(rng.choice([name for name in names if name in KEYS] or ["No, enter cards"]))
    elif dice < 0.6:
        phone.tap("Save round" if "Save round" in names else "No, enter cards")
    elif dice < 0.8:
        phone.tap(rng.choice([n for n in names if n not in LEAVING and not n.isdecimal()]))
    elif dice < 0.85:
        phone.resize(*rng.choice(SIZES))
    elif dice < 0.9:
        folder.writes_left = 0 if folder.writes_left is None else None
    elif dice < 0.95 and isinstance(other.ui.nav.top, EntryScreen):
        other.press(rng.choice(["4", "Backspace"]))
    elif folder.writes_left is None:  # another process, whose change the next tap finds
        open_session(folder).save_settings("en", rng.choice([100, 200]))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_the_keypad_looks_as_if_it_were_drawn_anew_after_every_tap(seed, open_phone):
    twins = []
    for _ in range(2):
        session = start(open_session(folder := MemoryFolder()), "Ana Ben Cy", target=999)
        play(session, "ben", ana="7 8", cy="DOS")
        session.went_out("ana")
        phones = [open_phone(session, size=SIZES[seed], facts={}) for _ in range(2)]
        twins.append((random.Random(seed), *phones, session, folder))
    usual, anew = (twin[1] for twin in twins)
    for _ in range(60):
        for twin in twins:
            something_happens(*twin)
        anew.ui.display.draw_anew()
        assert picture(usual) == picture(anew)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_a_hidden_screen_comes_back_as_if_it_were_drawn_anew(seed, seasoned, folder, open_phone):
    rng, seasoned = random.Random(seed), open_session(folder, lambda: EVENING)  # the clock stands
    phone = open_phone(start(seasoned, target=60), size=SIZES[seed], facts={})
    changes = [
        lambda: seasoned.game.is_over or play_total(seasoned, "ana", rng.randrange(1, 40)),
        lambda: start(seasoned, target=60),
        lambda: seasoned.delete_game(rng.choice([*seasoned.games()][2:]).id),
        lambda: seasoned.save_settings(rng.choice(["en", "de"]), rng.choice([100, 200])),
        lambda: phone.resize(*rng.choice(SIZES)),
    ]
    for _ in range(12):
        for tab in (Tab.SCORE, Tab.HISTORY, Tab.RULES):
            phone.go_to(tab)
        for change in rng.choices(changes, k=3):
            change()
        phone.go_to(rng.choice([Tab.SCORE, Tab.HISTORY]))
        phone.wait(1)
        shown = picture(phone)
        phone.ui.display.draw_anew()
        phone.wait(1)
        assert shown == picture(phone)


def test_rows_that_were_drawn_while_their_screen_was_hidden_take_taps(folder, open_phone):
    session = open_session(folder, lambda: EVENING)
    for _ in range(7):
        play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.go_to(Tab.HISTORY)
    phone.go_to(Tab.RULES)  # before the rows after the fifth have followed
    phone.wait(1)
    phone.go_to(Tab.HISTORY)
    phone.press_on([box for name, box in phone.buttons() if " won" in name][6])
    assert phone.shows("Correct the game")


def test_a_return_to_history_keeps_the_games_that_have_not_changed(seasoned, open_phone):
    phone = open_phone(start(seasoned))

    def past_games():
        phone.go_to(Tab.HISTORY)
        phone.tap("All")
        return [box for name, box in phone.buttons() if " won" in name]

    before = past_games()
    phone.go_to(Tab.RULES)
    assert not phone.shows(" won")
    assert before
    assert [*map(id, past_games())] == [*map(id, before)]


@pytest.mark.parametrize(
    ("mode", "shown"),
    [([], "Ben's hand, 12 points"), (["Type a total"], "Ana goes to 75")],
    ids=["cards", "digits"],
)
def test_a_key_leaves_the_rest_of_the_screen_alone(session, open_phone, mode, shown):
    phone = open_phone(start(session))
    phone.tap("Ana went out", *mode)
    (before,) = phone.controls(ft.View)
    phone.tap("7", "5")
    assert phone.shows(shown)
    assert phone.controls(ft.View)[0] is before


def test_a_page_that_reconnects_shows_the_cards_that_were_tapped_meanwhile(session, open_phone):
    enter(start(session), "ana", ben="3")
    phone, other = open_phone(session, facts={}), open_phone(session, facts={})
    with phone.disconnected():
        other.tap("5")
    assert phone.shows("Ben's hand, 8 points")


def test_a_key_clears_a_question(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "Save round")
    assert phone.shows("No cards are entered")
    phone.tap("7")
    assert not phone.shows("No cards are entered")


def test_drawing_the_keypad_reads_no_file(session, folder, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "7")
    phone.ui.display.draw_anew()  # Flet draws on a later turn of the loop
    folder.reads.clear()
    assert phone.shows("Ben's hand, 7 points")
    assert folder.reads == []
