"""Plays the real app in Chromium and writes the README's pictures: python -m tools.screenshots"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page

from dos_storage import DiskFolder
from tests.browser.harness import ROOT, Server, chromium, open_app
from tests.browser.table import enter_cards, go_to, tap
from tests.keeper import Keeper
from tests.support import play, play_total, start

GAP = 32


def main() -> None:
    for dark in (False, True):
        with tempfile.TemporaryDirectory() as scratch:
            session = Keeper(DiskFolder(Path(scratch)))
            for winner in ("ben", "ana", "chloé", "ben", "ana"):
                play_total(start(session, "Ana Ben Chloé"), winner, 204)
            start(session, "Ana Ben Chloé")
            play(session, "ben", ana="9 # #", chloé="7")
            play(session, "ana", ben="3 4 DOS", chloé="10 # 4")
            play(session, "chloé", ana="8 5", ben="10 DOS")
            play(session, "ana", ben="DOS 1", chloé="#")
            with Server(Path(scratch)) as server, chromium() as browser:
                shots = tour(open_app(browser, server.url, dark=dark, device_scale=1.5))
        path = ROOT / "docs" / "images" / f"screens-{'dark' if dark else 'light'}.png"
        path.parent.mkdir(exist_ok=True)
        side_by_side(shots).save(path, optimize=True)
        print(f"Wrote {path.relative_to(ROOT)}")


def tour(page: Page) -> list[Image.Image]:
    shots = []

    def shoot() -> None:
        page.mouse.move(0, 0)
        page.wait_for_timeout(1200)  # ripples and the chart come to rest
        shots.append(Image.open(io.BytesIO(page.screenshot())))

    shoot()
    tap(page, "Ana went out")
    enter_cards(page, "3 4 DOS")
    tap(page, "Next player")
    enter_cards(page, "1 4 #")
    shoot()
    tap(page, "Save round")
    page.wait_for_timeout(2000)  # the confetti has fallen
    shoot()
    go_to(page, "Referee")
    tap(page, "Red 7", "Red 3", "Red 4")
    shoot()
    go_to(page, "History")
    shoot()
    return shots


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    corners = Image.new("L", (width * 3, height * 3))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 72, fill=255)
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + GAP), 0), corners.resize(shot.size))
    return sheet


if __name__ == "__main__":
    main()
