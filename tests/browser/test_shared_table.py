"""`--lan`, with every phone played by a browser on loopback."""

import re
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, expect

from tests.browser.harness import Server, open_app, open_tab, seen, wait_for_app
from tests.browser.table import (
    button,
    enter_cards,
    go_to,
    score_round,
    sees,
    sees_totals,
    start_game,
    tap,
)
from tests.support import open_session


@pytest.fixture
def table(tmp_path: Path) -> Iterator[Server]:
    with Server(tmp_path, "--lan") as server:
        yield server


def test_a_scorer_and_three_watchers_stay_in_step(browser: Browser, table: Server) -> None:
    scorer = open_app(browser, table.link("Keep score"))
    start_game(scorer, "Ana", "Ben")
    watchers = [open_app(browser, table.link("Watch only")) for _ in range(3)]
    score_round(scorer, "Ana", "3 4 DOS")
    for page in watchers:
        sees_totals(page, Ana=27, Ben=0)
        expect(button(page, re.compile("went out$|^Undo$"))).to_have_count(0)

    tap(scorer, "Ben went out")
    enter_cards(scorer, "9")
    sees(watchers[0], "+9")
    for key in ("5", "Enter"):
        watchers[0].keyboard.press(key)
    go_to(watchers[1], "Referee")
    expect(button(watchers[1], "Red 5")).to_be_visible()
    tap(scorer, "Save round")
    go_to(watchers[1], "Score")
    for page in (scorer, *watchers):
        sees_totals(page, Ana=27, Ben=9)
        assert seen(page).foreign_requests == []

    stranger = browser.new_page()
    assert stranger.goto(f"http://127.0.0.1:{table.port}/").status == 403


def test_two_scorers_share_one_round_and_a_dropped_one_rejoins(
    browser: Browser, table: Server
) -> None:
    first, second = (open_app(browser, table.link("Keep score")) for _ in range(2))
    start_game(first, "Ana", "Ben")
    tap(first, "Ana went out")
    enter_cards(first, "3")
    tap(second, "Continue")
    enter_cards(second, "4")
    expect(button(first, "Remove Ben's 4")).to_be_visible()

    with second.expect_event("load"):
        second.evaluate("socket.close()")
        enter_cards(first, "5")
    wait_for_app(second)
    expect(button(second, "Remove Ben's 5")).to_be_visible()

    # Each taps at the same agreed moment, before either screen can have changed.
    moment = first.evaluate("Date.now() + 1000")
    for page in (first, second):
        button(page, "Save round").evaluate(
            "(key, moment) => { setTimeout(() => key.click(), moment - Date.now()) }", moment
        )
    for page in (first, second):
        sees_totals(page, Ana=12, Ben=0)
    assert [len(game.rounds) for game in open_session(table.folder).games()] == [1]

    table.restart()
    expect(second.get_by_text("This link no longer works")).to_be_visible()


def test_a_watchers_language_and_text_size_stay_on_their_phone(
    browser: Browser, table: Server
) -> None:
    guest = open_app(browser, table.link("Watch only"))
    tap(guest, "Settings", "200%", "Español")
    sees(guest, "Ajustes")
    scorer = open_app(browser, table.link("Keep score"))
    start_game(scorer, "Ana", "Ben")

    again = open_tab(guest.context, table.link("Watch only"))
    sees(again, "Ronda 1")
    table.kill()
    expect(again.get_by_text("Conexión perdida")).to_have_css("font-size", "24px")
    expect(scorer.get_by_text("Connection lost")).to_have_css("font-size", "16px")
