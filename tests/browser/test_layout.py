"""Real layout at the edges: the smallest screens, the largest text, the longest names."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.harness import open_app, seen
from tests.browser.table import button, go_to, said, sees, tap
from tests.browser.waiting import settle
from tests.support import SIMULATED, enter, load_backup, open_session, play_total, start

LONG_NAME = "Maria-Alexandra Constantinescu"
KEYPAD = ["1", *map(str, range(3, 11)), "Wild DOS", "Wild #", "Next player", "Save round"]
BUTTONS = """[...document.querySelectorAll("flt-semantics[role=button]")].map(node => {
    const {x, y, width, height} = node.getBoundingClientRect();
    const list = node.parentElement.closest("[role=group]")?.getBoundingClientRect();
    const clipped = !!list && (y < list.top + 1 || y + height > list.bottom - 1);
    const name = node.getAttribute("aria-label") || node.textContent;
    return {name, x, y, width, height, clipped};
})"""


@pytest.fixture
def table(data):
    session = start(open_session(data), "Ana Ben Cy Dee")
    session.rename("ana", LONG_NAME)
    play_total(session, "ana", 137)
    return session


def check_buttons(page):
    """Each has a name, is 44 px or more, fits the width, and overlaps no other."""
    settle(page)
    boxes = [box for box in page.evaluate(BUTTONS) if not box["clipped"]]
    assert boxes
    for box in boxes:
        assert box["name"].strip(), box
        assert min(box["width"], box["height"]) >= 43.5, box
        assert 0 <= box["x"] <= page.viewport_size["width"] - box["width"] + 0.5, box
    for one, other in combinations(boxes, 2):
        shared = [
            min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at])
            for at, size in (("x", "width"), ("y", "height"))
        ]
        assert min(shared) < 1, (one, other)


def check_screens(page, *steps):
    """Each step opens another screen, from a button that may be scrolled out of view."""
    title = page.get_by_role("heading").first
    for step in steps:
        settle(page)
        before = title.text_content()
        button(page, step).dispatch_event("click")
        expect(title).not_to_have_text(before)
        check_buttons(page)


@pytest.mark.parametrize(
    ("size", "text_size"),
    [((320, 568), 200), ((568, 320), 200), ((320, 568), 100), ((1280, 800), 100)],
)
def test_nothing_is_cut_off_or_out_of_reach(browser, server, table, size, text_size):
    table.save_settings(text_size=text_size)
    enter(table, "ben", ana="3 4 5 6 7 8 9 10 # DOS 1 1", cy="3")
    page = open_app(browser, server.url, size=size)
    settle(page)
    for name in KEYPAD:
        box = button(page, name).bounding_box()
        assert box["height"] >= 44
        assert 0 <= box["y"] <= size[1] - box["height"], name
    check_buttons(page)
    check_screens(page, "Back", "Send", "Back", "Game menu", re.compile("^Players and dealer"))
    for tab in ("Referee", "History"):
        go_to(page, tab)
        check_buttons(page)
    check_screens(page, re.compile("^In progress"), "Correct the game", "Back", "Back")
    check_screens(page, "Add a past game")


def test_the_device_s_own_text_size_gives_the_same_layout_as_the_setting(browser, server, table):
    def boxes(page):
        settle(page)
        return [button(page, name).bounding_box() for name in ("Undo", f"{LONG_NAME} went out")]

    by_device = open_app(browser, server.url, size=(320, 568))
    usual = boxes(by_device)
    by_device.evaluate("document.documentElement.style.fontSize = '32px'")
    expect(by_device.locator("html")).to_have_css("--scale", "2")
    enlarged = boxes(by_device)
    table.save_settings(text_size=200)
    server.restart()
    assert usual != enlarged == boxes(open_app(browser, server.url, size=(320, 568)))


def test_a_long_name_leaves_the_scores_aligned_and_readable(browser, server, table):
    page = open_app(browser, server.url, size=(320, 568))
    sees(page, f"{LONG_NAME}: 137")
    lines = [said(page, words).bounding_box() for words in (f"{LONG_NAME}: 137", "Ben: 0")]
    buttons = [button(page, f"{name} went out").bounding_box() for name in (LONG_NAME, "Ben")]
    assert lines[0]["x"] == lines[1]["x"]
    assert lines[0]["x"] + lines[0]["width"] <= 320 - 80, "the total keeps its room"
    assert [(box["x"], box["width"], box["height"]) for box in buttons] == [(12, 296, 72)] * 2


def test_a_past_game_a_player_s_page_and_the_rules_are_drawn(browser, server, data):
    open_session(data).restore(load_backup(SIMULATED.read_bytes()))
    page = open_app(browser, server.url)
    go_to(page, "History")
    tap(page, re.compile(r" won\."))
    sees(page, "Chart of the race")
    tap(page, "Back", "Who is best", re.compile(" wins? in "))
    sees(page, "Rivals")
    go_to(page, "Rules")
    sees(page, "Wild DOS")
    assert seen(page).errors == []
