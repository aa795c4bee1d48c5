"""Two letters of a script are drawn, and not boxes, if they look different from each other."""

import io
import time
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import Browser, Page

from dos_app.hosting.offline.bundle import make_bundle
from dos_app.hosting.offline.site import site_files, write_files
from tests.browser.harness import START_MS, Server, StaticHost, open_app, seen, wait_for_app
from tests.browser.hosts import wait_until_cached
from tests.browser.table import tap

# Romanian, Greek, Cyrillic, Hebrew, Arabic, emoji.
ALWAYS = ["șț", "λΩ", "Жя", "שא", "مع", "😀🎉"]
# Chinese twice, Japanese twice, Korean, Thai, Devanagari, Bengali, Tamil, Georgian, Armenian.
ON_DEMAND = ["张伟", "陳麗", "さク", "﨑凜", "김민", "สม", "कम", "কম", "கம", "ნი", "Աշ"]
BOXES = ["𓀀𓀁"]
PAIRS = ALWAYS + ON_DEMAND + BOXES
CELL = 36
SAMPLER = f"""
import flet as ft

def draw(page, host=None):
    def show(pairs):
        for pair in pairs:
            cells = [ft.Text(letter, size=22, width={CELL}, height={CELL}) for letter in pair]
            page.controls.insert(-1, ft.Row(cells, spacing=0))
        page.update()

    page.padding = page.spacing = 0
    page.add(ft.Button("More", on_click=lambda: show({ON_DEMAND + BOXES!a})))
    show({ALWAYS!a})
"""


def wait_until_drawn(page: Page, wanted: list[str]) -> None:
    def distinct_pairs() -> list[str]:
        screen = Image.open(io.BytesIO(page.screenshot()))

        def cell(row: int, column: int) -> bytes:
            x, y = column * CELL, row * CELL
            return screen.crop((x, y, x + CELL, y + CELL)).tobytes()

        shown = PAIRS if wanted != ALWAYS else ALWAYS
        return [pair for row, pair in enumerate(shown) if cell(row, 0) != cell(row, 1)]

    deadline = time.monotonic() + START_MS / 1000
    while (drawn := distinct_pairs()) != wanted and time.monotonic() < deadline:
        pass
    assert drawn == wanted


def fonts_asked(addresses: list[str]) -> list[str]:
    """Those that are not part of every first visit, with any repeats."""
    names = (Path(address).stem for address in addresses if address.endswith(".woff2"))
    return sorted(n for n in names if not n.startswith(("roboto", "faces", "blank", "scripts")))


# Flutter asks for other files, for the same characters, according to the phone's language.
@pytest.mark.parametrize(
    ("locale", "forms"), [("en-US", "chinese"), ("ja", "japanese"), ("ko", "chinese")]
)
def test_served_names_are_drawn_and_each_font_is_fetched_once(
    browser: Browser, tmp_path: Path, locale: str, forms: str
) -> None:
    serve = "from dos_app.hosting.server.serve import listen, run; run(listen(0), lambda: draw)"
    with Server(tmp_path, command=["-c", SAMPLER + serve]) as server:
        page = open_app(browser, server.url, locale=locale)
        tap(page, "More")
        wait_until_drawn(page, ALWAYS + ON_DEMAND)
    assert fonts_asked(seen(page).requests) == [forms, "korean", "more-scripts"]
    assert seen(page).foreign_requests == seen(page).errors == []


def test_fonts_come_when_there_is_a_network_and_then_stay_through_an_update(
    browser: Browser, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PATH", "")  # also the one run of a site built without Node
    files = site_files(make_bundle(f"{SAMPLER}\nft.run(draw)"))
    write_files(tmp_path, files)
    with StaticHost(tmp_path) as host:
        page = open_app(browser, host.url)
        wait_until_cached(page)
        wait_until_drawn(page, ALWAYS)
        assert fonts_asked(host.asked) == []

        with host.switched_off():
            tap(page, "More")
            page.wait_for_function("failedFonts.size === 3")
        wait_until_drawn(page, ALWAYS + ON_DEMAND)

        newer = files["service-worker.js"] + b"// a new version"
        write_files(tmp_path, files | {"service-worker.js": newer})
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.get_by_role("button", name="Update").wait_for(timeout=START_MS)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with page.expect_event("load"):
        page.evaluate("document.querySelector('#offer button').click()")
    wait_for_app(page)
    tap(page, "More")
    wait_until_drawn(page, ALWAYS + ON_DEMAND)
    assert seen(page).foreign_requests == seen(page).errors == []
