"""Two game nights a week apart, on a plain host and with an iPhone's insets."""

import io
import itertools
import re
from datetime import UTC, datetime, timedelta

from PIL import Image, ImageColor
from playwright.sync_api import expect

from dos_app.ui.widgets.look import LIGHT
from dos_storage.model.tokens import COLORS
from tests.browser.harness import new_tab, seen, wait_for_app
from tests.browser.hosts import wait_until_cached
from tests.browser.insets import UPRIGHT, set_insets, wait_until_clear
from tests.browser.table import button, go_to, score_round, sees, start_game, tap

NAMES = MINJUN, PRIYA, SOMSAK, NINO = "김민준", "प्रिया", "สมศักดิ์", "ნინო"
FIRST_NIGHT = datetime(2026, 3, 31, 19, tzinfo=UTC)
SECOND_NIGHT = FIRST_NIGHT + timedelta(weeks=1)
SET_CLOCK = """(time) => {
    const now = Date.now;
    const ahead = time - now();
    Date.now = () => now() + ahead;
}"""
FORGET_FONTS = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const request of await cache.keys()) {
        if (/korean|more-scripts/.test(request.url)) await cache.delete(request);
    }
}"""


def open_on(night, page, url):
    """Python reads the clock of its worker, and takes far longer to start than this does."""
    with page.expect_worker() as started:
        page.goto(url)
    started.value.evaluate(SET_CLOCK, night.timestamp() * 1000)
    wait_for_app(page)


def saved_picture(page):
    with page.expect_download() as saved:
        tap(page, "Save picture")
    return Image.open(io.BytesIO(saved.value.path().read_bytes())).convert("RGB")


def name_in(picture, player):
    """The part of the ranking that lies beside this player's face."""
    color = ImageColor.getrgb(LIGHT.players[COLORS.index(player.token.color)])
    below_banner = range(picture.height // 3, picture.height)  # it has the winner's color too
    runs = itertools.groupby(below_banner, lambda y: picture.getpixel((88, y)) == color)
    faces = (rows for is_own, run in runs if is_own and 20 < len(rows := list(run)) < 100)
    rows = next(faces)
    return picture.crop((180, rows[0], 520, rows[-1])).tobytes()


def test_a_rematch_a_week_later_has_its_own_day_and_the_picture_has_the_names(offline):
    offline.host.types |= dict.fromkeys((".mjs", ".wasm", ".woff2"), "application/octet-stream")
    page = new_tab(offline.phone(size=(390, 844), timezone_id="UTC"))
    set_insets(page, UPRIGHT)
    open_on(FIRST_NIGHT, page, offline.url)
    start_game(page, *NAMES)
    score_round(page, MINJUN, "# 10", "DOS 10", "DOS")
    score_round(page, MINJUN, "# 10", "DOS 10", "DOS")
    sees(page, f"{MINJUN} wins!")
    wait_until_clear(button(page, "Rematch").or_(page.get_by_role("tab")), UPRIGHT)
    tap(page, "Rematch")
    expect(button(page, f"{PRIYA} went out")).to_be_visible()
    wait_until_cached(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.clearBrowserCache")

    with offline.host.switched_off():
        open_on(SECOND_NIGHT, page, offline.url)
        score_round(page, PRIYA, "# DOS 10", "# DOS 10", "# DOS")
        sees(page, f"{PRIYA} wins!")
        tap(page, "Share")
        picture = saved_picture(page)
        tap(page, "Back")
        go_to(page, "History")
        tap(page, "All")
        sees(page, "Tue 31 Mar", "Tue 7 Apr")
        for winner in (MINJUN, PRIYA):
            expect(button(page, re.compile(f"^{winner} won"))).to_be_attached()
        kept = offline.stored(page)
        days = {game.started.date(): max(game.totals.values()) for game in kept.games()}
        assert days == {FIRST_NIGHT.date(): 200, SECOND_NIGHT.date(): 200}

        # Without the fonts each name is boxes, until they arrive and the picture is made again.
        page.evaluate(FORGET_FONTS)
        open_on(SECOND_NIGHT, page, offline.url)
        tap(page, "Share")
        boxes = saved_picture(page)
    page.wait_for_function("facts.fonts === 2")
    for player in kept.stored.roster.players.values():
        assert name_in(picture, player) != name_in(boxes, player), player.name
    assert saved_picture(page).tobytes() == picture.tobytes()
    assert seen(page).foreign_requests == seen(page).errors == []
