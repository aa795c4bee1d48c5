"""Two phones keep one score. Each has its own place, and no tap lands where it was not meant."""

import re

import pytest

from dos_app.ui.host import Host
from tests.support import play, play_total, start

HISTORY = 3
TOO_LATE = "Another phone got there first"


@pytest.fixture
def phones(session, open_phone):
    play_total(start(session), "cy", 200)
    play(start(session), "ben", ana="5", cy="5")
    return open_phone(session, facts={}), open_phone(session, facts={})


def points(session):
    return [played.points(session.game.rules) for played in session.game.rounds]


def test_back_on_one_phone_does_not_move_the_other(session, phones):
    a, b = phones
    a.tap("Ana went out")
    assert b.shows("Round 2")
    b.tap("Ana went out", "Next player", "Back")
    a.tap("7")
    b.tap("Continue", "Back")
    a.tap("Next player", "6", "Save round")
    assert session.game.rounds[1].left == {"ben": ("7",), "cy": ("6",)}


def test_a_correction_of_another_game_takes_none_of_these_cards(session, phones):
    a, b = phones
    a.tap("Ana went out", "7")
    b.go_to(HISTORY)
    b.tap(re.compile("Cy won"), "Correct this round", "Remove last digit")
    a.tap("Next player", "6", "Save round")
    b.tap("5", "Save round")
    assert [game.totals for game in session.games()] == [
        {"ana": 13, "ben": 10, "cy": 0},
        {"ana": 0, "ben": 0, "cy": 205},
    ]


def test_taps_made_on_an_old_picture_are_not_applied(session, phones):
    a, b = phones
    a.tap("Ana went out", "8")
    b.tap("Continue")
    b.stalled = True
    a.tap("7", "Next player", "6")
    b.tap("7", "Next player", "6", "Save round")
    assert b.shows(TOO_LATE)
    b.catch_up()
    b.tap("Save round")
    assert points(session) == [10, 21]


def test_each_phone_can_fill_a_hand_of_its_own_at_once(session, phones):
    a, b = phones
    a.tap("Ana went out")
    b.tap("Ana went out", "Next player")
    a.stalled = b.stalled = True
    for card in "34":
        a.tap(card)
        b.tap("10")
    assert session.entry[0].round.left == {"ben": ("3", "4"), "cy": ("10", "10")}


def test_keys_pressed_for_a_round_that_was_saved_start_no_other(session, phones):
    a, b = phones
    a.tap("Ana went out", "3", "Next player", "4")
    b.tap("Continue")
    b.stalled = True
    a.tap("Save round")
    b.wait(5)
    b.press("3", "4", "Enter", "4", "Enter")
    assert (points(session), session.table.half_entered) == ([10, 7], ())


def test_a_finger_still_on_the_keypad_does_not_open_the_round_beneath(session, phones):
    a, b = phones
    a.tap("Ana went out", "3", "Next player", "4")
    b.tap("Continue")
    a.tap("5")
    b.tap("Save round")
    assert a.shows("Round 2 was saved on another phone.")
    a.tap(re.compile("Round 1"))
    assert not a.shows("Correcting")
    a.wait(1)
    a.tap(re.compile("Round 1"))
    assert a.shows("Correcting round 1")


@pytest.mark.parametrize("apart", [0, 0.15])
def test_two_undos_at_once_take_back_one_round(session, phones, apart):
    play(session, "ana", ben="3")
    a, b = phones
    a.event(dict(a.buttons())["Undo"], "click")
    b.wait(apart)
    b.tap("Undo")
    assert points(session) == [10]
    b.wait(1)
    b.tap("Undo")
    assert points(session) == []


@pytest.mark.parametrize("other_taps", [["7"], ["7", "Next player", "6", "Save round"]])
def test_a_question_dies_with_its_subject(session, phones, other_taps):
    a, b = phones
    a.tap("Ana went out", "Save round")
    answer = a.ui.messages.current.action
    b.tap("Ana went out", *other_taps)
    assert not a.shows("Save anyway")
    b.tap(*(["Cy went out"] if len(other_taps) > 1 else []))
    saved = points(session)
    a.ui.taps.act(answer)  # as if it had been on its way
    assert points(session) == saved
    assert a.shows("did not count")


def test_the_phone_that_tapped_is_drawn_first_and_watchers_last(session, phones, open_phone):
    a, b = phones
    watcher = open_phone(session, host=Host(can_score=False))
    late_scorer, drawn = open_phone(session), []
    went_out = dict(b.buttons())["Ana went out"]
    listeners = [lambda *_, p=phone: drawn.append(p) for phone in (a, b, watcher, late_scorer)]
    for phone, listener in zip((a, b, watcher, late_scorer), listeners, strict=True):
        phone.ui.display.changed.subscribe(listener)
    b.event(went_out, "click")
    assert drawn == [b]
    b.wait(0.1)
    assert drawn == [b, a, late_scorer, watcher]


def test_a_scorer_on_the_keypad_hears_of_another_phone_s_undo_and_deletion(session, open_phone):
    play(start(session), "ana", ben="3", cy="4")
    one, other = open_phone(session), open_phone(session)
    one.tap("Ben went out", "7")
    other.tap("Undo")
    assert one.shows("Undone on another phone: round 1.")
    assert one.shows("Remove Ana's 7")
    session.delete_game(session.game.id)
    assert one.shows("Another phone has deleted this game.")
