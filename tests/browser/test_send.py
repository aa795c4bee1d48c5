"""The code on the screen, read from a screenshot by a reader that shares nothing with segno."""

import io
from itertools import groupby

import pytest
import zxingcpp
from PIL import Image

from dos_app.session import games
from dos_rules import HouseRules
from dos_storage.exchange.link.receiving import read_link
from dos_storage.model.ids import new_id
from dos_storage.model.players import Player
from dos_storage.work import finish
from tests.browser.harness import seen
from tests.browser.table import sees, tap
from tests.browser.waiting import until
from tests.support import open_session, play

HANDS = ("3 7 10", "5 DOS", "1 4 6 8", "9", "# 3 5", "6 10 4", "8 1", "7 9 5")


def play_usual_game(session):
    """Four players and six rounds of cards, with ids as the app makes them."""
    players = [Player(new_id("p"), name) for name in ("Mia", "Leo", "Grandma", "Dad")]
    seats = [player.id for player in players]
    session.apply(games.start, players, seats[0], HouseRules(), {}, session.now(), (), None)
    for number in range(6):
        winner = seats[number % 4]
        others = (seat for seat in seats if seat != winner)
        hands = {seat: HANDS[(3 * number + n) % len(HANDS)] for n, seat in enumerate(others)}
        play(session, winner, **hands)
    return session.stored.game


@pytest.mark.parametrize("density", [1, 2.625])
def test_a_usual_games_code_is_read_at_320_px_in_the_dark(offline, data, density):
    game = play_usual_game(open_session(data))
    page = offline.open(
        size=(320, 568),
        dark=True,
        device_scale=density,
        permissions=["clipboard-read", "clipboard-write"],
    )
    tap(page, "Send")
    sees(page, "QR code", "Only this device can open the link")

    def screenshot():
        return Image.open(io.BytesIO(page.screenshot())).convert("L")

    code = until(lambda: zxingcpp.read_barcode(screenshot()), "a code that can be read")
    version, corners = int(code.extra["Version"]), code.position
    assert version <= 20
    left, right = corners.top_left.x, corners.top_right.x
    assert right - left > 0.7 * 320 * density

    # Each module is as many whole pixels as the next, black or white, with four of white around.
    module = round((right - left) / (17 + 4 * version))
    picture, middle = screenshot(), (corners.top_left.y + corners.bottom_left.y) // 2
    line = [picture.getpixel((x, middle)) for x in range(left - 4 * module, right + 4 * module)]
    runs = [(shade, len([*pixels])) for shade, pixels in groupby(line)]
    assert {shade for shade, _length in runs} == {0, 255}
    assert all(length % module == 0 for _shade, length in runs[1:-1])

    tap(page, "Copy link")
    sees(page, "Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == code.text
    assert code.text.startswith(f"{offline.url}#DOS1-")
    assert list(finish(read_link(code.text)).backup.games) == [game]
    assert not seen(page).errors
