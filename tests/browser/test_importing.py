"""Score sheets, imported in the offline app."""

import random
import re
from collections import Counter
from datetime import date, timedelta

from tests.browser.harness import (
    StaticHost,
    open_app,
    seen,
    wait_for_app,
)
from tests.browser.hosts import wait_until_cached
from tests.browser.table import (
    double_tap,
    middle,
    open_backups,
    pick,
    restore,
    sees,
    start_game,
    tap,
)
from tests.browser.waiting import settle
from tests.built_site import PATH
from tests.imports.sheets import SAMPLES, as_xlsx


def test_a_year_s_workbook_is_imported_with_the_host_gone(browser, www, tmp_path):
    rng, names, rows = random.Random(1), ["mia", "Leo", "Granny"], []
    for week in range(50):
        scores = rng.sample([rng.randint(200, 260), rng.randint(0, 199), rng.randint(0, 199)], 3)
        rows.append([date(2025, 1, 3) + timedelta(weeks=week), *scores])
    (file := tmp_path / "2025.xlsx").write_bytes(as_xlsx(Games=[["Date", *names], *rows]))
    winners = (["Mia", "Leo", "Grandma"][row.index(max(row[1:])) - 1] for row in rows)
    podium = [
        f"Place {n}: {w}, {wins} wins"
        for n, (w, wins) in enumerate(Counter(winners).most_common(), 1)
    ]

    with StaticHost(www) as host:
        page = open_app(browser, host.url + PATH)
        wait_until_cached(page)
    page.reload()
    wait_for_app(page)
    start_game(page, "Mia", "Grandma")
    open_backups(page)
    pick(page, file)
    sees(page, "Add 50 games?", "mia: Mia")
    tap(page, re.compile("Granny: New player"), "Grandma", "Add 50 games")
    sees(page, "Added 50 games. Added 1 player.")
    tap(page, "See the games", "Year", "Who is best", "Wins", "Back")
    sees(page, "2025 · 50 games", ". ".join(podium))
    tap(page, "Undo")
    sees(page, "No games yet")

    tap(page, "Backup")
    pick(page, file)
    tap(page, re.compile("Granny: New player"), "Grandma", "Add 50 games")
    sees(page, "Added 50 games.")
    pick(page, file)
    sees(page, "Already here: Count once. 50 games", "Granny: Grandma")
    tap(page, "Done")
    restore(page, SAMPLES / "games-excel.csv")
    sees(page, "Added 3 games. Added 3 players.")
    tap(page, "See the games")
    sees(page, "Chloé won")
    assert (seen(page).errors, seen(page).foreign_requests) == ([], [])


def test_a_sheet_that_is_not_unicode_is_asked_about_and_read_offline(offline, tmp_path):
    text = "Datum;Jürgen;Özge;Zoë\n03.01.;1;3;2\n10.01.;2;1;3\n17.01.;1;2;3\n"
    (file := tmp_path / "plätze.csv").write_bytes(text.encode("cp1252"))
    page = offline.open()
    open_backups(page)
    pick(page, file)
    sees(page, "In which year")
    tap(page, "Continue", re.compile("The places in a game"))
    sees(page, "Wins: Jürgen 2", "Letters: Western European")
    tap(page, "Add 3 games", "See the games")
    sees(page, "Özge won")
    assert (seen(page).errors, seen(page).foreign_requests) == ([], [])


def test_a_finger_s_double_tap_on_add_does_not_reach_the_tabs(offline):
    page = offline.open(size=(320, 568), has_touch=True)
    open_backups(page)
    pick(page, SAMPLES / "games.csv")
    double_tap(page, middle(page, "Add 3 games"))
    settle(page)
    sees(page, "Added 3 games.")
