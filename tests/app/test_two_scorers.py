"""Two phones keep one score. Each has its own place, and no tap lands where it was not meant."""

import random
import re
from collections import deque

import pytest

from dos_app.session import corrections
from dos_app.ui.page.host import Host
from dos_rules import Rank
from tests.support import open_session, play, play_total, start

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
    assert a.shows(TOO_LATE)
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
    answer = dict(a.buttons())["Save anyway"]
    b.tap("Ana went out", *other_taps)
    assert not a.shows("Save anyway")
    b.tap(*(["Cy went out"] if len(other_taps) > 1 else []))
    saved = points(session)
    a.press_on(answer)  # it was on its way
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


def test_a_lost_tap_says_so_until_it_is_acknowledged(session, phones):
    a, b = phones
    a.tap("Ana went out", "8")
    b.tap("Continue")
    b.stalled = True
    a.tap("7")
    b.tap("5", "6")
    b.catch_up()
    b.tap("Next player", "4", "Save round")
    b.wait(60)
    assert b.shows(f"“5” and “6” did not count. {TOO_LATE}")
    b.tap("OK")
    assert not b.shows("did not count")


def test_a_card_that_the_deck_lacks_is_not_passed_over_in_silence(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", *["10"] * 9, "3")
    assert phone.shows("“10” did not count.")


def test_a_save_is_refused_for_a_card_that_another_program_has_just_added(session, folder, phones):
    a, _b = phones
    a.tap("Ana went out", "3", "Next player", "4")
    open_session(folder).add_card(Rank.TEN)
    a.tap("Save round")
    assert (a.shows(TOO_LATE), points(session)) == (True, [10])
    a.tap("Save round")
    assert points(session) == [10, 17]


def test_a_note_and_a_round_do_not_get_in_each_other_s_way(session, phones):
    a, _b = phones
    a.stalled = True
    session.apply(corrections.set_note, session.game.id, "Birthday")
    a.tap("Ana went out", "3", "Next player", "4", "Save round")
    assert (points(session), session.game.note) == ([10, 7], "Birthday")


def test_a_scorer_who_arrives_during_a_correction_lands_on_the_scoreboard(
    session, phones, open_phone
):
    a, _b = phones
    a.go_to(HISTORY)
    a.tap(re.compile("Cy won"), "Correct this round", "Remove last digit")
    assert any(re.fullmatch(r"Correcting round 1\n\w+ \d+ \w+, \d\d:\d\d", w) for w in a.words)
    late = open_phone(session, facts={})
    assert late.shows("Tap who went out")
    a.tap("Save round")
    assert any(re.match(r"\w+ \d+ \w+, \d\d:\d\d: Round 1 corrected", w) for w in a.words)


@pytest.mark.slow
def test_two_scorers_on_a_slow_line_lose_no_tap_to_another_game(session, open_phone):
    """Each tap is made on the picture of some taps ago, and neither phone's answers arrive."""
    rng = random.Random(1)
    old = play(start(session, target=99_999), "cy", ana="5", ben="5").id
    start(session, target=99_999)
    a, b = open_phone(session, facts={}), open_phone(session, facts={})
    b.go_to(HISTORY)
    b.tap(re.compile("In progress"))
    expected = {"new": [], "old": 10}

    def hand():
        return [rng.choice("13456789") for _ in range(rng.randint(1, 4))]

    def new_round():
        one, other = hand(), hand()
        expected["new"].append(sum(map(int, one + other)))
        return [["Ana went out"], [*one, "Next player", *other, "Save round"]]

    def correction():
        card = rng.choice([c for c in "13456789" if c != str(expected["old"] - 5)])
        expected["old"] = 5 + int(card)
        return [["Correct this round"], ["Remove last card", card, "Save round"]]

    plans, on_the_way, taps = {a: new_round, b: correction}, {a: deque(), b: deque()}, 0
    screens = {a: deque(), b: deque()}
    while taps < 300 or any([*screens.values(), *on_the_way.values()]):
        phone = rng.choice([a, b])
        phone.stalled = True
        if on_the_way[phone]:
            phone.press_on(on_the_way[phone].popleft())
            taps += 1
        elif screens[phone]:  # the user waits for a new screen, and then taps ahead of it
            picture = dict(phone.buttons())
            on_the_way[phone] += [picture[name] for name in screens[phone].popleft()]
        elif taps < 300:
            screens[phone] += plans[phone]()
        if rng.random() < 0.1:
            phone.catch_up()
    assert points(session) == expected["new"]
    assert session.stored.find(old).totals["cy"] == expected["old"]
    assert not any(phone.shows("did not count") for phone in (a, b))


def test_each_lost_tap_keeps_its_own_reason(session, phones):
    a, b = phones
    a.tap("Ana went out", *["10"] * 8)
    b.tap("Continue", "10", "10")
    b.stalled = True
    a.tap("7")
    b.tap("5")
    assert b.shows(
        f"“10” (2×) did not count. The deck has only 8 copies of 10. “5” did not count. {TOO_LATE}"
    )


def test_another_phone_cannot_move_the_hand_in_turn_after_a_new_winner(session, open_phone):
    start(session, "Ana Ben Cy Dee")
    a, b = open_phone(session, facts={}), open_phone(session, facts={})
    a.tap("Ana went out")
    b.tap("Ana went out")
    a.tap("Change the winner", "Ben went out")
    b.tap(re.compile("Dee's hand"))
    a.tap("7")
    assert session.entry[0].round.left == {"ana": ("7",)}


def test_every_tap_on_a_keypad_that_has_gone_is_counted(session, phones):
    a, b = phones
    a.tap("Ana went out", "3", "Next player", "4")
    seven = dict(a.buttons())["7"]
    b.tap("Continue", "Save round")
    a.wait(1)
    for _ in range(3):
        a.touch(seven)
        a.wait(0.15)
    assert a.shows("3 taps did not count.")


def test_a_card_that_a_failed_read_costs_is_named_until_ok(session, folder, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out")
    folder.unreadable = "players.json".__eq__
    phone.tap("7")
    folder.unreadable = lambda _name: False
    phone.tap("4")
    assert phone.shows("“7” did not count.")
