"""Three family games in the offline app, from New game to their pictures and exports."""

import io
import json
import re
from urllib.parse import unquote

from openpyxl import load_workbook
from PIL import Image

from dos_storage.exchange.bg_stats.link import bg_stats_link
from tests.browser.harness import seen, wait_for_app
from tests.browser.hosts import wait_until_cached
from tests.browser.table import (
    add_player,
    download,
    fill,
    open_backups,
    score_round,
    sees,
    sees_totals,
    tap,
)
from tests.browser.test_early_scores import lines, reopen


def row(words):
    return re.compile(f"^{re.escape(words)}")


def seat(page, names):
    for name in names.split():
        add_player(page, name)


def restarted(page):
    """The page after a restart, and the scores that it showed before the app was up."""
    page.wait_for_function("localStorage.getItem('dos-companion-unsaved') === null")
    page = reopen(page)
    page.locator("#early-scores section").first.wait_for()
    early = lines(page)
    page.evaluate("carryOn()")
    wait_for_app(page)
    return page, early


def call_out(page, winner, *hands):
    """One tap a digit and one a player."""
    taps = [key for points in hands for key in (*str(points), "Next player")]
    tap(page, f"{winner} went out", *taps[:-1], "Save round")


def check_exports(offline, page, ranking, winner, scores):
    """`scores` has each player's total, and `winner` is as the spreadsheet writes it."""
    tap(page, "Share")
    sees(page, *ranking)
    with page.expect_download() as saved:
        tap(page, "Save picture")
    assert Image.open(io.BytesIO(saved.value.path().read_bytes())).width == 1200
    tap(page, "Back")
    kept = offline.stored(page)
    link = json.loads(unquote(bg_stats_link(kept.game, kept.roster).partition("=")[2]))
    assert {player["name"]: player["score"] for player in link["players"]} == scores
    assert " & ".join(p["name"] for p in link["players"] if p["winner"]) == winner
    wait_until_cached(page)
    open_backups(page)
    file = download(page, "Export a spreadsheet")
    heading, *rows = load_workbook(io.BytesIO(file.read_bytes())).active.values
    last = [
        r for r in (dict(zip(heading, r, strict=True)) for r in rows) if r["Game"] == kept.game.id
    ][-1]
    seats = range(1, len(scores) + 1)
    assert {last[f"Player {n}"]: last[f"Player {n} total"] for n in seats} == scores
    assert last["Game winner"] == winner
    assert seen(page).errors == []


def test_two_against_two_with_a_penalty_and_a_correction(offline):
    page = offline.open()
    seat(page, "Mia Leo Gran Dad")
    tap(page, row("Partners"), "Across the table", "Start game")
    score_round(page, "Mia", "# 10", "DOS 3")
    tap(page, "Game menu", row("Penalty or bonus"), "Dad", "10")
    fill(page, "Reason (optional)", "peeked")
    tap(page, "Give penalty")
    score_round(page, "Leo", "5", "6")
    tap(page, row("Round 2:"), "9", "Save round")
    page, early = restarted(page)
    assert early == [
        "Mia and Gran 127 to go 73 Mia Gran Plays first",
        "Leo and Dad 190 to go 10 Leo Deals Dad",
    ]
    score_round(page, "Gran", "# #", "# 7")
    sees(page, "Mia and Gran win!")
    scores = {"Mia": 200, "Leo": 10, "Gran": 200, "Dad": 10}
    check_exports(offline, page, ["Mia and Gran 200", "Leo and Dad 10"], "Mia & Gran", scores)


def test_five_call_out_their_hands_with_a_head_start_and_play_a_rematch(offline):
    page = offline.open()
    seat(page, "Mia Leo Gran Dad Mum")
    tap(page, row("Head starts"))
    fill(page, "Leo's head start", "50")
    tap(page, "Start game", "Mia went out", "Points", "Back")
    call_out(page, "Mia", 27, 45, 8, 120)
    sees(page, "Mia wins!")
    tap(page, "Rematch")
    sees_totals(page, Mia=0, Leo=50)
    call_out(page, "Dad", 3, 14, 15, 9)
    page, early = restarted(page)
    assert early[1] == "Leo 50 150 to go"
    call_out(page, "Leo", 40, 41, 42, 43)
    sees(page, "Leo wins!")
    scores = {"Mia": 0, "Leo": 216, "Gran": 0, "Dad": 41, "Mum": 0}
    check_exports(offline, page, ["Leo 216", "Dad 41"], "Leo", scores)


def test_a_second_edition_game_to_three_wins(offline):
    page = offline.open()
    tap(page, "I have the Second Edition")
    seat(page, "Mia Leo Gran")
    tap(page, "Start game", "Mia went out", "Leo went out", "Mia went out")
    sees_totals(page, Mia=2, Leo=1)
    page, early = restarted(page)
    assert early[0] == "Mia 2 1 win to go Deals"
    tap(page, "Mia went out")
    sees(page, "Mia wins!")
    check_exports(offline, page, ["Mia 3", "Leo 1"], "Mia", {"Mia": 3, "Leo": 1, "Gran": 0})
