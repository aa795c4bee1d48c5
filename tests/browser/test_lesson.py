"""The lesson and the disputes, on the smallest screen with the largest text."""

import pytest
from playwright.sync_api import expect

from dos_app.i18n import LANGUAGES, _, speaking
from dos_app.screens.shared.rulings import rulings
from dos_app.words.cards import card_name
from dos_rules import HouseRules, parse_cards
from tests.browser.harness import seen
from tests.browser.table import button, go_to, said, sees, tap
from tests.browser.test_layout import check_buttons
from tests.browser.waiting import settle
from tests.support import enter, open_session, start

# Each scene's taps, the first of them often wrong.
ANSWERS = [
    "R9 Y7 row",
    "R3 B6 R3 Y4",
    "R5 Y10",
    "G4 G5 R10",
    "G8 DOS Y4",
    "R#",
    "Y8 pile Y8",
    "G6 call",
]
ANSWERS += ["Y3 G5 R3 B9 DOS G#"]
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def press_on(page, name):
    """By keyboard alone."""
    settle(page)
    for _tab in range(40):
        focused = page.evaluate(
            "document.activeElement.ariaLabel ?? document.activeElement.textContent"
        )
        if focused == name:
            settle(page)
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
        page.evaluate(TWO_FRAMES)  # in which Flutter moves the focus
    raise AssertionError(f"Tab never reached {name}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lesson_and_three_disputes(request, data, language):
    # One language is enough for the offline app, and one for the slow way round, by keyboard.
    app = request.getfixturevalue("offline" if language == "en" else "served")
    press = press_on if language == "de" else tap
    session = start(open_session(data))
    enter(session, "ana", ben="3 #")
    session.save_settings(language, 200)
    page = app.open(size=(320, 568))
    with speaking(language):
        look_up_disputes(page, press)
        learn(page, press)
    assert app.stored(page).table == session.table
    assert seen(page).errors == []


def test_a_played_card_lands_on_its_match(served):
    page = served.open(size=(390, 844))
    go_to(page, "Rules")
    tap(page, "Learn to play", "Yellow 7")
    settle(page)
    match = button(page, "Blue 7 in the row").bounding_box()
    played = button(page, "Yellow 7, just played").bounding_box()
    assert played["x"] == pytest.approx(match["x"], abs=1)
    assert played["y"] == pytest.approx(match["y"] + match["height"], abs=1)
    assert match["width"] > 100


def look_up_disputes(page, press):
    for name in (_("Ask the referee"), _("Disputes")):
        press(page, name)
    for ruling in rulings(HouseRules())[:3]:
        press(page, ruling.title)
        expect(said(page, ruling.answer)).to_be_in_viewport(ratio=0.999)
    go_to(page, _("Score"))
    sees(page, "+43")


def learn(page, press):
    tap(page, _("Ask the referee"))
    go_to(page, _("Rules"))
    press(page, _("Learn to play"))
    names = {"pile": _("Draw pile"), "call": _("DOS!")}
    names["row"] = _("{card} in the row").format(card=card_name(*parse_cards("B7")))
    for answer in ANSWERS:
        expect(button(page, _("Next"))).to_be_disabled()  # the last scene may have the same card
        for word in answer.split():
            name = names.get(word) or card_name(*parse_cards(word))
            expect(button(page, name)).to_be_in_viewport(ratio=0.999)
            press(page, name)
        check_buttons(page)
        press(page, _("Next"))
    sees(page, _("You can play DOS!"))
