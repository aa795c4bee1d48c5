"""A served page whose connection is cut, or goes quiet."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.harness import START_MS, open_app, seen, wait_for_app
from tests.browser.relay import Relay
from tests.browser.table import (
    button,
    enter_cards,
    finger,
    go_to,
    middle,
    middles,
    sees,
    sees_totals,
    tap,
)
from tests.support import open_session, play_total, start


def cut(page):
    with page.expect_event("load"):
        page.evaluate("socket.close()")
    wait_for_app(page)


def test_a_round_is_finished_across_two_cuts(served, data):
    start(open_session(data))
    page = served.open()
    tap(page, "Ana went out", "3", "Wild #")
    expect(button(page, "Remove Ben's Wild #")).to_be_visible()
    cut(page)
    tap(page, "Next player", "9")
    expect(button(page, "Remove Cy's 9")).to_be_visible()
    cut(page)
    tap(page, "Wild DOS", "Save round")
    sees_totals(page, Ana=72, Ben=0, Cy=0)
    assert len(served.stored(page).game.rounds) == 1

    go_to(page, "Referee")
    tap(page, "Red 5", "Red 3", "Wild DOS")
    sees(page, "Double color match")
    cut(page)
    sees(page, "Double color match")
    assert seen(page).errors == []


def test_a_silent_network_is_noticed_and_the_page_catches_up(browser, server, data):
    session = start(open_session(data), "Ana Ben")
    with closing(Relay(server.port)) as network:
        page = open_app(browser, network.url)
        tap(page, "Ana went out", "3")
        expect(button(page, "Remove Ben's 3")).to_be_visible()
        nine = middle(page, "9")

        network.stall()
        page.mouse.click(2, 300)  # in the margin: unanswered, though it changes nothing
        expect(page.get_by_text("whether your last taps counted")).to_be_visible()
        page.mouse.click(*nine)
        page.keyboard.press("9")
        network.resume()
        wait_for_app(page)
        enter_cards(page, "4")
        tap(page, "Save round")
        sees_totals(page, Ana=7)

        with page.expect_event("load", timeout=START_MS):
            network.forget_connections()
            play_total(session, "ben", 30)
        wait_for_app(page)
        sees_totals(page, Ana=7, Ben=30)


def test_the_page_waits_for_a_server_that_is_restarted(served, data):
    start(open_session(data), "Ana Ben")
    page = served.open()
    tap(page, "Ben went out", "8")
    expect(button(page, "Remove Ana's 8")).to_be_visible()
    served.server.kill()
    expect(page.get_by_text("check the Wi-Fi")).to_be_visible()
    with page.expect_event("load"):
        served.server.start()
    wait_for_app(page)
    tap(page, "Save round")
    sees_totals(page, Ben=8)


def test_save_just_after_next_player_keeps_the_app_running(app, data):
    """The reply to the hands' scrolling then comes when they have gone."""
    start(open_session(data))
    page = app.open(has_touch=True)
    loads = []
    page.on("load", loads.append)
    for number, seconds_apart in enumerate((0.04, 0.06, 0.08, 0.1), 1):
        tap(page, "Ana went out", "3", "Next player", "4")
        expect(button(page, "Remove Cy's 4")).to_be_visible()
        finger(page, middles(page, "Next player", "Save round"), seconds_apart)
        sees_totals(page, Ana=7 * number)
    assert loads == []
