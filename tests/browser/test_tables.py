"""Larger tables and longer forms: what matters stays in view as they scroll."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import seen
from tests.browser.table import (
    add_player,
    button,
    double_click,
    enter_cards,
    fill,
    go_to,
    middle,
    score_round,
    sees,
    sees_totals,
    tap,
)
from tests.browser.waiting import settle
from tests.support import enter, load_backup, many_games, open_session, play, play_total, start

SIX = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]


def in_view(page, *names):
    settle(page)
    boxes = [button(page, name).first.bounding_box() for name in names]
    lowest = page.viewport_size["height"]
    return all(box["height"] >= 44 and 0 <= box["y"] <= lowest - box["height"] for box in boxes)


def sees_hand_above_keys(page, name):
    settle(page)
    card, key = (button(page, n).bounding_box() for n in (f"Remove {name}'s 3", "1"))
    assert 40 <= card["y"] <= key["y"] - 44, name


def scroll(page, distance):
    settle(page)
    page.mouse.move(180, 300)
    page.mouse.wheel(0, distance)
    settle(page)


def test_six_players_with_two_decks(served, data):
    start(open_session(data), " ".join(SIX))
    page = served.open()
    tap(page, "Game menu", "New game", "Two decks", "Start game")
    sees(page, "Tap who went out")
    assert in_view(page, *(f"{name} went out" for name in SIX))
    last = button(page, "Fay went out").bounding_box()
    assert last["y"] + last["height"] <= 740 - 64
    score_round(page, "Fay", *["10 10"] * 5)
    score_round(page, "Fay", "#", "#", "DOS", "1", "3")
    sees(page, "Fay wins!", "Fay 204")
    go_to(page, "History")
    tap(page, re.compile("^Fay won"))
    sees(page, "Chart of the race to 200", "Two decks")
    assert seen(page).errors == []


def test_the_house_rules_open_in_view(served):
    page = served.open()
    for name in SIX[:3]:
        add_player(page, name)
    tap(page, re.compile("^House rules"))
    assert in_view(page, "Lowest score")
    tap(page, "Lowest score", "Start game")
    sees(page, "Tap who went out")
    assert served.stored(page).game.rules.scoring == "lowest"


def test_a_name_and_a_starting_score_are_typed_into_a_correction(served, data):
    play(start(open_session(data)), "ben", ana="#", cy="5")
    page = served.open()
    tap(page, "Game menu", re.compile("^Correct the game"), "Move Cy up", "Ben's seat")
    fill(page, "Player's name", "Dee")
    page.keyboard.press("Enter")
    tap(page, re.compile("^Starting scores"))
    fill(page, "Dee's score", "150")
    tap(page, "See what changes")
    sees(page, "Dee gets Ben's seat", "Seats: Ana, Cy, Dee.", "Dee: 195")


@pytest.mark.parametrize(("size", "text_size"), [((360, 740), 100), ((320, 568), 200)])
def test_with_ten_the_hand_the_keys_and_save_stay_in_view(served, data, size, text_size):
    names = [*SIX, "Gus", "Hal", "Ivy", "Jo"]
    start(open_session(data), " ".join(names)).save_settings(text_size=text_size)
    page = served.open(size=size)
    tap(page, "Ana went out")
    for name in names[1:]:
        enter_cards(page, "3")
        sees_hand_above_keys(page, name)
        assert in_view(page, "Save round")
        tap(page, "Save round" if name == "Jo" else "Next player")
    sees_totals(page, Ana=27)


def test_a_card_entered_at_once_still_brings_the_next_hand_into_view(served, data):
    enter(start(open_session(data), " ".join(SIX)), "ana", ben="3")
    open_session(data).save_settings(text_size=200)
    page = served.open(size=(320, 568))
    tap(page, re.compile("^Ben's hand"))
    for name in SIX[2:]:
        settle(page)
        page.keyboard.type("\n3")
        expect(button(page, f"Remove {name}'s 3")).to_be_attached()
        sees_hand_above_keys(page, name)


def test_a_real_double_tap_removes_one_card_and_seats_one_player(served, data):
    enter(start(open_session(data)), "ana", ben="3 4 5", cy="1")
    page = served.open()
    double_click(page, middle(page, "Remove Ben's 3"))
    tap(page, "Save round")
    sees_totals(page, Ana=10)
    tap(page, "Game menu", re.compile("^New game"), "Other players")
    double_click(page, middle(page, "Add Ana"))
    settle(page)
    expect(button(page, re.compile("deals first$"))).to_have_count(1)


def test_history_keeps_its_place_while_a_round_is_corrected(served, data):
    session = start(open_session(data))
    for _ in range(15):
        play_total(session, "ana", 12)
    page = served.open()
    go_to(page, "History")
    tap(page, re.compile("^In progress"))
    sees(page, "Chart of the race")
    scroll(page, 3000)
    before = button(page, "Correct this round").bounding_box()
    tap(page, "Correct this round", "Remove last digit", "Save round")
    sees(page, "Round 15 corrected.")
    settle(page)
    assert button(page, "Correct this round").bounding_box() == pytest.approx(before, abs=20)


def test_the_scoreboard_and_history_are_found_where_they_were_scrolled_to(served, data):
    session = open_session(data)
    session.restore(load_backup(many_games(80)))
    start(session, target=999)
    for _ in range(15):
        play_total(session, "ana", 12)
    page = served.open()

    def place():
        settle(page)
        return button(page, re.compile(r"^Round 1:|\bwon\b")).first.bounding_box()

    scroll(page, 300)
    on_scoreboard = place()
    go_to(page, "History")
    tap(page, "All")
    scroll(page, 500)
    in_history = place()
    go_to(page, "Score")
    assert place() == pytest.approx(on_scoreboard, abs=20)
    go_to(page, "History")
    assert place() == pytest.approx(in_history, abs=20)
