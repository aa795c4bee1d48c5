"""The offline app fetches and keeps only the language in use."""

import re

from playwright.sync_api import expect

from tests.browser.harness import START_MS
from tests.browser.hosts import kept_catalogs
from tests.browser.table import sees, tap
from tests.browser.waiting import until
from tests.support import open_session, start


def speaks(page, rules_tab):
    expect(page.get_by_role("tab", name=rules_tab)).to_be_attached()


def test_another_language_is_fetched_when_it_is_chosen_and_then_works_offline(offline):
    page = offline.open()
    page.wait_for_function("facts.offline === 'ready'", timeout=START_MS)
    tap(page, "Settings")
    with offline.host.switched_off():
        tap(page, "Deutsch")
        sees(page, "Deutsch is not on this phone yet.")
    assert offline.stored(page).roster.settings.language is None
    tap(page, "Español")
    speaks(page, "Reglas")
    until(lambda: kept_catalogs(page) == ["en", "es"], "the catalog to be kept")
    assert re.findall(r"locales/(\S+)", " ".join(offline.host.asked)) == ["en.mo", "es.mo"]

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with offline.host.switched_off():
        offline.restart(page)
        speaks(page, "Reglas")
        until(lambda: kept_catalogs(page) == ["es"], "the other catalog to be dropped")


def test_a_stored_language_that_the_web_page_did_not_know_of_follows_the_start(offline, data):
    start(open_session(data)).save_settings(language="de")
    speaks(offline.open(locale="es-ES"), "Regeln")
