"""What New game and the calendar need of a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.table import add_player, button, fill, go_to, sees, tap
from tests.browser.waiting import settle


def test_the_form_is_there_after_the_app_has_started_anew(served):
    page = served.open()
    add_player(page, "Ann")
    add_player(page, "Bob")
    fill(page, "Player's name", "Cy")
    settle(page)
    served.restart(page)
    tap(page, "Start game")
    for name in ("Ann", "Bob", "Cy"):
        expect(button(page, f"{name} went out")).to_be_visible()


def test_a_day_is_chosen_by_keyboard_on_a_small_phone(served):
    page = served.open(size=(320, 568))
    go_to(page, "History")
    tap(page, "Add a past game", "Choose a day", "A year earlier")
    second = button(page, re.compile(r"^\w+ 2 \w+ \d+$"))
    for _press in range(12):
        page.keyboard.press("Tab")
        settle(page)
        if second.evaluate("day => day === document.activeElement"):
            break
    expect(second).to_be_focused()
    page.keyboard.press("Enter")
    sees(page, "Add a past game")
    expect(button(page, "Choose a day")).to_have_attribute("aria-current", "true")
