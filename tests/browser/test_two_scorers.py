"""Two phones keep one score, and one of them is on a network that stalls."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.harness import open_app, wait_for_app
from tests.browser.relay import Relay
from tests.browser.table import button, middles, sees, sees_totals, tap
from tests.browser.waiting import settle
from tests.support import open_session, play, start

TOO_LATE = "Another phone got there first"


def test_two_scorers_work_at_once(browser, server, data):
    play(start(open_session(data)), "ben", ana="5", cy="5")
    with closing(Relay(server.port)) as network:
        a, b = open_app(browser, server.url), open_app(browser, network.url)
        tap(a, "Ana went out", "8")
        tap(b, "Continue", "Back")
        sees(b, "+8 so far")
        tap(b, "Continue")
        expect(button(b, "Remove Ben's 8")).to_be_visible()
        spots = middles(b, "7", "Next player", "6", "Save round")

        # Both enter the same cards, and B's taps arrive only after A's.
        network.stall()
        for page in (b, a):
            for spot in spots[: 4 if page is b else 3]:
                page.mouse.click(*spot)
        expect(button(a, "Remove Cy's 6")).to_be_visible()
        network.resume()
        wait_for_app(b)
        sees(b, TOO_LATE, "+21")
        tap(b, "Save round")
        sees(a, "Round 2 was saved on another phone.")
        for page in (a, b):
            sees_totals(page, Ana=21, Ben=10)

        moment = a.evaluate("Date.now() + 1000")
        for page, late in ((a, 0), (b, 150)):
            page.evaluate(
                """(moment) => void setTimeout(() => {
                    const isUndo = (node) => (node.ariaLabel ?? node.textContent) === "Undo";
                    [...document.querySelectorAll("flt-semantics")].findLast(isUndo).click();
                    window.hasTapped = true;
                }, moment - Date.now())""",
                moment + late,
            )
        for page in (a, b):
            sees_totals(page, Ana=0, Ben=10)
        for page in (a, b):
            page.wait_for_function("window.hasTapped")
            settle(page)
    assert len(open_session(data).game.rounds) == 1
