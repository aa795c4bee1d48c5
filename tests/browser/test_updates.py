"""The offline app is updated from a build of each earlier release, in the middle of a round."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.harness import START_MS, StaticHost, open_app, seen, wait_for_app
from tests.browser.hosts import kept_catalogs, stored_files, wait_until_cached
from tests.browser.table import button, score_round, sees, sees_totals, start_game, tap
from tests.browser.waiting import until
from tests.built_site import PATH
from tests.releases import FIRST, SECOND, release


def test_the_language_outlives_an_update_from_a_release_that_had_them_all(browser, www, tmp_path):
    site = shutil.copytree(release(SECOND).site(), tmp_path / "www" / PATH)
    with StaticHost(tmp_path / "www") as host:
        page = open_app(browser, host.url + PATH, locale="de-DE")
        page.wait_for_function("facts.offline === 'ready'", timeout=START_MS)
        shutil.rmtree(site)
        shutil.copytree(www / PATH, site, copy_function=shutil.copy)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        update = page.locator("#offer button").first
        expect(update).to_be_visible(timeout=START_MS)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with page.expect_event("load"):
        update.click()
    wait_for_app(page)
    expect(page.get_by_role("tab", name="Regeln")).to_be_attached()
    until(lambda: kept_catalogs(page) == ["de"], "the other catalogs to be dropped")


@pytest.mark.parametrize(("commit", "format_version"), [(FIRST, 1), (SECOND, 2)])
def test_the_game_is_finished_after_an_update_in_the_middle_of_a_round(
    browser, www, tmp_path, commit, format_version
):
    site = shutil.copytree(release(commit).site(), tmp_path / "www" / PATH)
    with StaticHost(tmp_path / "www") as host:
        page = open_app(browser, host.url + PATH)
        wait_until_cached(page)
        start_game(page, "Ana", "Ben")
        score_round(page, "Ana", "10")
        tap(page, "Ben went out", "7")
        expect(button(page, "Remove Ana's 7")).to_be_visible()

        shutil.rmtree(site)
        shutil.copytree(www / PATH, site, copy_function=shutil.copy)  # with new dates
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(button(page, "Update")).to_be_visible(timeout=START_MS)
        old = stored_files(page)
        assert b'"version":%d' % format_version in old["table.json"]

    # With the host gone, as the new version needs some files under new names.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with page.expect_event("load"):
        tap(page, "Update")
    wait_for_app(page)
    tap(page, "8", "Save round")
    sees_totals(page, Ana=10, Ben=15)
    page.reload()
    wait_for_app(page)
    tap(page, "Undo")
    sees(page, "Undone: round 2.")
    sees_totals(page, Ana=10, Ben=0)
    if format_version == 1:  # the upgrade keeps a copy of each file that it rewrites
        new = stored_files(page)
        assert all(data in (new[name], new.get(f"{name}.v1")) for name, data in old.items())

    tap(page, "Redo")
    score_round(page, "Ben", "# # # # #")
    sees(page, "Ben wins!", "Ben 215, Ana 10")
    assert seen(page).errors == []
