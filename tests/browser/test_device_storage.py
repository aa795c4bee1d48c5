"""The offline app, when the browser refuses, clears or stops answering for its storage."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import START_MS, new_context, new_tab, wait_for_app
from tests.browser.hosts import LOSE_DATABASE, REFUSE_LOCAL_STORAGE, wait_until_cached, with_store
from tests.browser.table import (
    button,
    go_to,
    open_backups,
    restore,
    score_round,
    sees,
    sees_totals,
    start_game,
    tap,
)
from tests.browser.waiting import has_reloaded, until, watch_for_reload
from tests.support import load_backup, many_games, open_session, start

WAITING = "localStorage.getItem('dos-companion-unsaved')"
# After a failed retry the worker asks for a reload. This listener hears that after the page has.
HEAR_FAILED_RETRY = """() => worker.addEventListener("message", ({ data }) => {
    if (data.reopen) window.retryFailed = true;
})"""


@pytest.fixture
def game(data):
    return start(open_session(data), "Ana Ben")


def storage_of(page, offline):
    """Sends Chromium's own commands for this site's storage."""
    devtools, origin = page.context.new_cdp_session(page), offline.host.url.rstrip("/")
    return lambda command, **options: devtools.send(
        f"Storage.{command}", {"origin": origin, **options}
    )


def until_stored(page):
    page.wait_for_function(f"{WAITING} === null")


def reload(page):
    page.reload()
    wait_for_app(page)


@pytest.mark.parametrize("way", ["site data", "its records"])
def test_cleared_storage_is_written_back(offline, game, way):
    game.restore(load_backup(many_games(100)))
    page = offline.open()
    if way == "site data":
        storage_of(page, offline)("clearDataForOrigin", storageTypes="indexeddb,local_storage")
    else:
        with_store(page, "(store, done) => done(store.clear())")
    score_round(page, "Ana", "10")
    until_stored(page)
    reload(page)
    sees_totals(page, Ana=10)
    assert len(list(offline.stored(page).games())) == 101


def test_cleared_storage_is_written_back_with_no_tap_even_if_it_will_not_reopen(offline, game):
    game.restore(load_backup(many_games(20)))
    page = offline.open()
    storage = storage_of(page, offline)
    storage("clearDataForOrigin", storageTypes="indexeddb,local_storage")
    until(lambda: len(list(offline.stored(page).games())) == 20, "the games to be written back")
    until_stored(page)

    page.workers[0].evaluate(LOSE_DATABASE)
    storage("clearDataForOrigin", storageTypes="indexeddb")
    with page.expect_event("load"):
        tap(page, "Retry")
    wait_for_app(page)
    until_stored(page)
    assert len(list(offline.stored(page).games())) == 20


def test_a_restore_that_does_not_fit_fails_whole_and_scoring_goes_on(offline, game, tmp_path):
    (tmp_path / "backup.json").write_bytes(many_games(1000))
    page = new_tab(new_context(offline.browser))
    storage_of(page, offline)("overrideQuotaForOrigin", quotaSize=400_000)
    offline.copy_folder_to(page.context)
    page.goto(offline.url)
    wait_for_app(page)
    expect(page.locator("#notice")).to_have_text("Not yet saved for offline use", timeout=START_MS)

    open_backups(page)
    restore(page, tmp_path / "backup.json")
    sees(page, "Could not save: the storage is full. Nothing was changed.")
    tap(page, "Back")
    sees(page, "Export a spreadsheet")
    tap(page, "Back")
    sees(page, "No games yet")
    go_to(page, "Score")
    score_round(page, "Ben", "9")
    until_stored(page)
    stored = offline.stored(page)
    assert [game.totals for game in stored.games()] == [{"ana": 0, "ben": 9}]
    assert list(stored.roster.players) == ["ana", "ben"]


def test_a_refused_round_is_stored_on_retry(offline):
    page = offline.open()
    wait_until_cached(page)
    storage = storage_of(page, offline)
    storage("overrideQuotaForOrigin", quotaSize=1)
    start_game(page, "Ana", "Ben")
    score_round(page, "Ana", "10")
    sees(page, "the storage is full")
    storage("overrideQuotaForOrigin")
    tap(page, "Retry")
    expect(button(page, "Retry")).to_have_count(0)
    assert list(offline.stored(page).game.totals.values()) == [10, 0]


def test_a_round_waits_for_a_database_that_only_a_reload_reopens(offline, game):
    page = offline.open()
    page.workers[0].evaluate(LOSE_DATABASE)
    score_round(page, "Ana", "10")
    tap(page, "Ben went out", "5")
    expect(button(page, "Remove Ana's 5")).to_be_visible()
    sees(page, "the browser's storage is not answering")
    assert offline.stored(page).game.rounds == ()
    held = page.evaluate(WAITING)
    with page.expect_event("load"):
        tap(page, "Retry")
    wait_for_app(page)
    tap(page, "Save round")
    sees_totals(page, Ana=10, Ben=5)
    until_stored(page)

    # A browser that is killed can forget that it removed them.
    page.evaluate("held => localStorage.setItem('dos-companion-unsaved', held)", held)
    reload(page)
    sees_totals(page, Ana=10, Ben=5)


def test_with_no_storage_at_all_nothing_reloads_over_an_unsaved_round(offline, game):
    page = offline.open()
    page.evaluate(REFUSE_LOCAL_STORAGE)
    page.evaluate(HEAR_FAILED_RETRY)
    watch_for_reload(page)
    worker = page.workers[0]
    worker.evaluate(LOSE_DATABASE)
    score_round(page, "Ana", "10")
    tap(page, "Retry")
    page.wait_for_function("window.retryFailed || !window.isStaying")
    assert not has_reloaded(page)
    with new_tab(page.context) as other:
        other.goto(offline.url)
        tap(other, "Use here")
        expect(other.get_by_text("scores that it could not save")).to_be_visible()
    worker.evaluate("regainDatabase()")
    tap(page, "Retry")
    expect(button(page, "Retry")).to_have_count(0)
    assert offline.stored(page).game.totals["ana"] == 10
    assert not has_reloaded(page)


def test_use_here_takes_over_and_the_other_tab_waits_its_turn(offline, game):
    first = offline.open()
    tap(first, "Ana went out", "8")
    expect(button(first, "Remove Ben's 8")).to_be_visible()
    second = new_tab(first.context)
    second.goto(offline.url)
    expect(second.get_by_text("open elsewhere")).to_be_visible()
    tap(second, "Use here")
    wait_for_app(second)
    tap(second, "Save round")
    sees_totals(second, Ana=8)
    expect(button(first, "Use here")).to_be_visible()
    assert first.workers == []
    reload(second)
    sees_totals(second, Ana=8)
    expect(button(first, "Use here")).to_be_visible()

    second.close()
    wait_for_app(first)
    sees_totals(first, Ana=8, Ben=0)
