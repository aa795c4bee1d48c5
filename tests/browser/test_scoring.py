import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    enable_semantics,
    new_tab,
    open_app,
    open_for_fingers,
    seen,
    wait_for_app,
)
from tests.browser.table import (
    add_player,
    button,
    double_click,
    double_tap,
    go_to,
    middle,
    middles,
    open_backups,
    score_round,
    sees,
    sees_totals,
    start_game,
    tap,
)
from tests.browser.waiting import settle
from tests.support import open_session, start


@pytest.mark.parametrize(
    "app", ["served", pytest.param("offline", marks=pytest.mark.quick)], indirect=True
)
def test_a_whole_game_with_round_1_corrected_and_that_undone_after_a_restart(app):
    page = app.open()
    start_game(page, "Ana", "Ben", "Chloé")
    score_round(page, "Ana", "3 4 DOS", "10 # 4")
    score_round(page, "Ben", "9 # #", "7")
    score_round(page, "Ana", "DOS 1", "#")
    sees(page, "Round 4", "Ana deals")
    sees_totals(page, Ana=142, Ben=96, Chloé=0)

    tap(page, re.compile("^Round 1:"), "Remove Ben's 3", "5", "Save round")
    sees_totals(page, Ana=144)
    app.restart(page)
    expect(button(page, "Undo")).to_have_accessible_description("the correction of round 1")
    tap(page, "Undo")
    sees(page, "Undone: the correction of round 1.")
    sees_totals(page, Ana=142)
    tap(page, "Redo")
    sees_totals(page, Ana=144)

    score_round(page, "Ana", "3 4 DOS", "1 4 #")
    sees(page, "Ana wins!", "Ana 216, Ben 96, Chloé 0")
    tap(page, "Rematch")
    sees_totals(page, Ana=0, Ben=0, Chloé=0)
    tap(page, "Undo")
    sees(page, "Ana wins!")
    assert (seen(page).foreign_requests, seen(page).errors) == ([], [])


def test_twenty_taps_with_no_pause_and_a_double_tap_on_save(app, data):
    start(open_session(data), "Ana Ben")
    page = app.open()
    tap(page, "Ana went out")
    keys = middles(page, "1", "7", "10", "Wild DOS")
    for key in keys * 5:
        page.mouse.click(*key)
    double_click(page, middle(page, "Save round"))
    sees_totals(page, Ana=190)
    (played,) = app.stored(page).game.rounds
    assert played.cards == ["1", "7", "10", "DOS"] * 5


def test_fingers_double_tap_with_no_screen_reader(served, data):
    start(open_session(data), "Ana Ben")
    page = served.open()
    went_out = middle(page, "Ben went out")
    tap(page, "Ben went out")
    seven, save = middles(page, "7", "Save round")
    tap(page, "Back")
    sees_totals(page, Ben=0)

    page = open_for_fingers(served.phone(has_touch=True), served.url)
    for spot in (went_out, seven, save):
        double_tap(page, spot)
    settle(page)
    assert page.locator("flt-semantics").count() == 0
    session = served.stored(page)
    assert (session.game.totals, session.entry) == ({"ana": 0, "ben": 14}, None)
    enable_semantics(page)
    sees_totals(page, Ben=14)  # the second tap on Save did not open the tab beneath it


def test_the_server_is_killed_mid_round_and_the_game_carries_on(browser, server, data):
    start(open_session(data))
    page = open_app(browser, server.url)
    tap(page, "Ana went out", "3", "Next player", "Wild #")
    expect(button(page, "Remove Cy's Wild #")).to_be_visible()
    server.restart()
    page.close()
    page = open_app(browser, server.url)
    tap(page, "5", "Save round")
    sees_totals(page, Ana=48)


def test_a_keyboard_scores_a_round(served, data):
    start(open_session(data))
    page = served.open(size=(1280, 800))
    tap(page, "Ben went out")
    sees(page, "Ana's hand", "Ben: 0")  # the scoreboard stands beside the keypad
    for hand in (["0", "d", "7", "Backspace"], ["#", "Shift+Digit3", "3"]):
        settle(page)  # two presses of Enter within 0.4 s would be a double tap
        for key in (*hand, "Enter"):
            page.keyboard.press(key)
    sees_totals(page, Ben=113)


def test_back_goes_up_one_screen_and_loses_nothing(app, data):
    start(open_session(data))
    page = app.open()
    tap(page, "Ana went out", "8")
    settle(page)
    page.go_back()
    sees(page, "+8 so far")
    go_to(page, "Referee")
    tap(page, "What can I play?", "Red 7", "Blue 3", "Green 7", "Show my best turn")
    sees(page, "You go out!")
    page.go_back()
    expect(button(page, "Remove Green 7")).to_be_visible()
    settle(page)
    page.go_back()
    tap(page, "Continue")
    expect(button(page, "Remove Ben's 8")).to_be_visible()


def test_after_a_reload_one_back_leaves_the_offline_app(offline):
    page = new_tab(offline.phone())
    page.goto(offline.url)
    wait_for_app(page)
    open_backups(page)
    expect(page).to_have_url(re.compile("#/2$"))
    page.reload()
    wait_for_app(page)
    page.evaluate("history.back()")
    expect(page).to_have_url("about:blank")


def test_names_are_typed_one_after_another_with_no_tap_between(served):
    page = served.open()
    add_player(page, "Ana")
    for typed, shown in (("Ben", "Ben deals first"), ("ben", "already at this table")):
        settle(page)
        expect(page.get_by_role("textbox", name="Player's name")).to_be_focused()
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        sees(page, shown)
    expect(page.get_by_role("textbox", name="Player's name")).to_be_focused()
