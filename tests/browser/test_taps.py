"""Real taps reach the app once each, in order, however slow the phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import enable_semantics, open_for_fingers
from tests.browser.table import (
    button,
    double_tap,
    finger,
    middle,
    middles,
    open_backups,
    sees,
    sees_totals,
    tap,
)
from tests.support import enter, open_session, start

ROUND = ["1", "3", "3", "4", "Next player", "5", "6", "6", "Next player", "7", "8", "9", "9"]


@pytest.fixture
def keypad(offline, data):
    """The offline app on a touch screen, with the keypad open."""
    start(open_session(data), "Ana Ben Cy Dee", target=999)
    page = offline.open(has_touch=True)
    tap(page, "Ana went out")
    sees(page, "Ana goes to 0")
    return page


def test_with_the_accessibility_tree_on_a_slow_phone_each_card_counts_once(keypad, offline):
    spots = middles(keypad, *ROUND)
    keypad.context.new_cdp_session(keypad).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for number in (1, 2):
        finger(keypad, spots, 0.15)
        sees(keypad, f"Ana goes to {61 * number}")
        tap(keypad, "Save round")
        sees_totals(keypad, Ana=61 * number)
        tap(keypad, "Ana went out")
        sees(keypad, "+0")
    hands = {"ben": ("1", "3", "3", "4"), "cy": ("5", "6", "6"), "dee": ("7", "8", "9", "9")}
    assert [played.left for played in offline.stored(keypad).game.rounds] == [hands, hands]


def test_a_double_tap_opens_the_file_picker_once(offline):
    page, pickers = offline.open(has_touch=True), []
    open_backups(page)
    page.on("filechooser", lambda chooser: pickers.append(chooser))
    double_tap(page, middle(page, re.compile("^Restore")))
    tap(page, "Back")
    sees(page, "No games yet")
    assert len(pickers) == 1


def test_the_hand_that_takes_the_cards_is_in_view_after_a_question(served, data):
    enter(session := start(open_session(data), "Ana Ben Cy Dee"), "ana", ben="3", cy="4")
    session.save_settings("de", 200)
    page = served.open(size=(320, 568))
    tap(page, "Runde speichern", "Nein, Karten eingeben")
    expect(button(page, "7")).to_be_visible()
    hand, keys = button(page, re.compile("Dee.*0 Punkte")), button(page, "1").bounding_box()
    page.wait_for_function(
        "([hand, top]) => hand.getBoundingClientRect().bottom < top && hand.offsetHeight > 30",
        arg=[hand.element_handle(), keys["y"] - 40],
    )


@pytest.mark.parametrize("has_tree", [True, False])
def test_a_double_tap_acts_once_and_a_key_twice(keypad, offline, has_tree):
    page, names = keypad, ("7", "Next player", "5", "Save round")
    spots = dict(zip(names, middles(page, *names), strict=True))
    if not has_tree:
        page.close()
        page = open_for_fingers(keypad.context, offline.url)
    for name in ("7", "Next player", "5", "Next player", "7", "Save round"):
        double_tap(page, spots[name])
    if not has_tree:
        enable_semantics(page)
    sees_totals(page, Ana=38)
    expect(button(page, "Undo")).to_be_visible()
    expect(page.get_by_role("tab", name="Score")).to_have_attribute("aria-selected", "true")
