"""Score sheets and a second phone's backup, in the offline app."""

import random
import re
from collections import Counter
from datetime import date, timedelta

from tests.browser.harness import (
    StaticHost,
    enable_semantics,
    open_app,
    open_for_fingers,
    seen,
    wait_for_app,
)
from tests.browser.hosts import PATH, wait_until_cached
from tests.browser.table import (
    download,
    go_to,
    middle,
    open_backups,
    pick,
    restore,
    said,
    score_round,
    sees,
    start_game,
    tap,
)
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
    tap(page, "Granny: A new player", "Grandma", "Add 50 games")
    sees(page, "Added 50 games. Added 1 player.")
    tap(page, "See the games", "Year")
    sees(page, "2025 · 50 games", ". ".join(podium))
    tap(page, "Undo")
    sees(page, "No games yet")

    tap(page, "Backup")
    pick(page, file)
    tap(page, "Granny: A new player", "Grandma", "Add 50 games")
    sees(page, "Added 50 games.")
    pick(page, file)
    sees(page, "50 games are already here", "Granny: Grandma")
    tap(page, "Done")
    restore(page, SAMPLES / "games-excel.csv")
    sees(page, "Added 3 games. Added 3 players.")
    tap(page, "See the games")
    sees(page, "Chloé won")
    assert (seen(page).errors, seen(page).foreign_requests) == ([], [])


def test_a_finger_s_double_tap_on_add_does_not_reach_the_tabs(offline):
    """A tap has a position only with the accessibility tree off, so one phone finds the spots."""
    page, file = offline.open(size=(320, 568)), SAMPLES / "games.csv"
    go_to(page, "History")
    backup = middle(page, "Backup")
    tap(page, "Backup")
    choose = middle(page, re.compile("^Restore"))
    pick(page, file)
    add = middle(page, "Add 3 games")

    page = open_for_fingers(offline.phone(size=(320, 568), has_touch=True), offline.url)
    for spot in ((280, 530), backup):
        page.touchscreen.tap(*spot)
        page.wait_for_timeout(4000)
    with page.expect_file_chooser() as chooser:
        page.touchscreen.tap(*choose)
    chooser.value.set_files(file)
    page.wait_for_timeout(10_000)  # the reader's code is loaded, with nothing to watch for
    for pause in (200, 1500):
        page.touchscreen.tap(*add)
        page.wait_for_timeout(pause)
    enable_semantics(page)
    sees(page, "Added 3 games.")


def test_two_phones_with_the_same_family_swap_backups(offline):
    phones, files = [offline.open(), offline.open()], []
    for page, names in zip(phones, (("Ana", "Ben"), ("Ben", "Ana")), strict=True):
        start_game(page, *names)
        score_round(page, names[0], "# # # # #")
        open_backups(page)
        files.append(download(page, "Back up"))
    restore(phones[0], files[1])
    restore(phones[1], download(phones[0], "Back up"))
    restore(phones[0], download(phones[1], "Back up"))
    for page in phones:
        go_to(page, "History")
        sees(page, "2 games", "Place 1: Ana and Ben, 1 win")
        tap(page, "Players")
        sees(page, "Ana: 1 win in 2 games", "Ben: 1 win in 2 games")
        assert said(page, re.compile(r"\(2\)")).count() == 0
