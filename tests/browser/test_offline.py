"""The static site, under a sub-path of a plain file server."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Browser, expect

from dos_app.cli import main
from dos_app.hosting.offline.bundle import make_bundle
from dos_app.hosting.offline.site import ENTRY, site_files, write_files
from tests.browser.harness import (
    ROOT,
    START_MS,
    StaticHost,
    open_app,
    open_tab,
    phone_profile,
    seen,
    wait_for_app,
)
from tests.browser.hosts import LOSE_DATABASE, REFUSE_LOCAL_STORAGE, wait_until_cached
from tests.browser.table import (
    button,
    download,
    enter_cards,
    go_to,
    open_backups,
    restore,
    score_round,
    sees,
    sees_totals,
    start_game,
    tap,
)
from tests.built_site import PATH


def test_a_game_outlives_the_server_and_the_browser(
    browser: Browser, www: Path, tmp_path: Path
) -> None:
    with StaticHost(www) as host, phone_profile(browser, tmp_path) as phone:
        page = open_tab(phone, host.url + PATH)
        wait_until_cached(page)
        devtools = phone.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        start_game(page, "Ana", "Ben")
        score_round(page, "Ana", "# # #")
        tap(page, "Ana went out")
        enter_cards(page, "#")
        expect(button(page, "Remove Ben's Wild #")).to_be_visible()
        devtools.send("Network.clearBrowserCache")
        assert seen(page).foreign_requests == []

    with phone_profile(browser, tmp_path) as phone:
        phone.set_offline(True)
        page = open_tab(phone, host.url + PATH)
        enter_cards(page, "# 3")
        tap(page, "Save round")
        sees(page, "Game over")
        for tab, shown in (("Referee", "Red 5"), ("Rules", "Wild DOS"), ("History", "203")):
            go_to(page, tab)
            sees(page, shown)
        assert seen(page).errors == []


def test_a_new_version_is_offered_and_keeps_the_game_whatever_page_the_host_shows(
    browser: Browser, www: Path, tmp_path: Path
) -> None:
    root = Path(shutil.copytree(www, tmp_path / "www"))
    with StaticHost(root) as host:
        page = open_app(browser, host.url + PATH)
        printed: list[str] = []
        page.on("console", lambda message: printed.append(message.text))
        wait_until_cached(page)
        start_game(page, "Ana", "Ben")
        tap(page, "Ben went out")
        enter_cards(page, "7")

        write_files(root / PATH, site_files(make_bundle(f"{ENTRY}print('second build')")))
        (root / PATH / "index.html").write_text("<h1>Down for maintenance</h1>")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(button(page, "Update")).to_be_visible(timeout=START_MS)
        enter_cards(page, "8")
        expect(button(page, "Remove Ana's 8")).to_be_visible()
        expect(button(page, "Save round")).to_be_in_viewport(ratio=1)
        assert "second build" not in printed

    # With no storage left, the update waits for the last card.
    worker = page.workers[0]
    page.evaluate(REFUSE_LOCAL_STORAGE)
    worker.evaluate(LOSE_DATABASE)
    enter_cards(page, "9")
    sees(page, "Could not save")
    tap(page, "Update")
    expect(page.get_by_text("It will update once")).to_be_visible()
    worker.evaluate("regainDatabase()")
    with page.expect_event("load"):
        tap(page, "Retry")
    wait_for_app(page)
    tap(page, "Save round")
    sees_totals(page, Ana=0, Ben=24)
    assert "second build" in printed


def test_backups_move_both_ways(
    browser: Browser, www: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def on_computer(name: str, backup: Path) -> Path:
        monkeypatch.setenv("DOS_COMPANION_DATA", str(tmp_path / name))
        exported = tmp_path / f"{name}.json"
        assert main(["import", str(backup)]) == main(["export", str(exported)]) == 0
        return exported

    sent = on_computer("old", ROOT / "tests/cases/simulated-backup.json")
    with StaticHost(www) as host:
        page = open_app(browser, host.url + PATH)
        open_backups(page)
        restore(page, sent)
        sees(page, "Imported")
        returned = on_computer("new", download(page, "Back up"))
    games = json.loads(returned.read_bytes())["games"]
    assert len(games) == 24
    assert games == json.loads(sent.read_bytes())["games"]
