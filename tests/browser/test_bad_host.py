"""A first visit to a host that has only part of the site."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.harness import START_MS, new_tab, wait_for_app
from tests.browser.hosts import Offline
from tests.browser.table import button, sees_totals, tap
from tests.built_site import PATH
from tests.support import open_session, start

DAMAGE = {
    "cut": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "missing": lambda file: file.unlink(),
    "a page": lambda file: file.write_text("<!DOCTYPE html><h1>Down for maintenance</h1>"),
}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        *(("pyodide/pyodide.asm.wasm", damage) for damage in DAMAGE),
        ("flutter_bootstrap.js", "a page"),
        ("main.dart.wasm", "cut"),
        ("library.bin", "cut"),
    ],
)
def test_a_bad_file_gets_a_message_and_retry_starts_the_app(
    browser, www, data, tmp_path, name, damage
):
    start(open_session(data), "Ana Ben")
    root = shutil.copytree(www, tmp_path / "www")
    DAMAGE[damage](root / PATH / name)
    with closing(Offline(browser, data, root)) as offline:
        page = new_tab(offline.phone())
        page.goto(offline.url)
        expect(page.get_by_text("The app could not start")).to_be_visible(timeout=START_MS)
        expect(button(page, "Retry")).to_be_in_viewport()
        shutil.copy(www / PATH / name, root / PATH / name)
        with page.expect_event("load", timeout=START_MS):
            tap(page, "Retry")
        wait_for_app(page)
        sees_totals(page, Ana=0, Ben=0)
