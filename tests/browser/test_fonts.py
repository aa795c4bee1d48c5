"""Two letters of a script are drawn, and not boxes, if they look different from each other."""

from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page

from dos_app.hosting.bundle import make_bundle
from dos_app.hosting.site import site_files, write_files
from tests.browser.harness import Server, StaticHost, open_app, seen, wait_for_app
from tests.browser.hosts import wait_until_cached

# Romanian, Greek, Cyrillic, simplified and traditional Chinese, Hebrew, Arabic, emoji.
DRAWN = ["șț", "λΩ", "Жя", "张伟", "陳麗", "שא", "مع", "😀🎉"]
BOXES = ["김민", "𓀀𓀁"]
CELL = 60
SAMPLER = f"""
import flet as ft

def draw(page, host=None):
    page.padding = page.spacing = 0
    for pair in {DRAWN + BOXES!a}:
        cells = [ft.Text(letter, size=32, width={CELL}, height={CELL}) for letter in pair]
        page.add(ft.Row(cells, spacing=0))
    page.add(ft.Button("End"))
"""


def distinct_pairs(page: Page) -> list[str]:
    def cell(row: int, column: int) -> bytes:
        box = {"x": column * CELL, "y": row * CELL, "width": CELL, "height": CELL}
        return page.screenshot(clip=box)

    return [pair for row, pair in enumerate(DRAWN + BOXES) if cell(row, 0) != cell(row, 1)]


def check_scripts(page: Page) -> None:
    for _ in range(10):  # the fonts arrive after the first frame
        if (drawn := distinct_pairs(page)) == DRAWN:
            break
    assert drawn == DRAWN
    requests = list(seen(page).requests)
    page.wait_for_timeout(1000)
    assert [url for url in seen(page).requests[len(requests) :] if "woff2" in url] == []
    assert seen(page).foreign_requests == []
    assert seen(page).errors == []


@pytest.mark.parametrize("locale", ["en-US", "ja"])
def test_served_names_are_drawn_with_no_request_loop(
    browser: Browser, tmp_path: Path, locale: str
) -> None:
    serve = "from dos_app.hosting.serve import listen, run; run(listen(0), lambda: draw)"
    with Server(tmp_path, command=["-c", SAMPLER + serve]) as server:
        check_scripts(open_app(browser, server.url, locale=locale))


def test_fonts_once_needed_are_there_offline(
    browser: Browser, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PATH", "")  # also the one run of a site built without Node
    write_files(tmp_path, site_files(make_bundle(f"{SAMPLER}\nft.run(draw)")))
    with StaticHost(tmp_path) as host:
        page = open_app(browser, host.url)
        check_scripts(page)
        wait_until_cached(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    wait_for_app(page)
    check_scripts(page)
