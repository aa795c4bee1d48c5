import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import seen
from tests.browser.table import button, tap
from tests.browser.test_fonts import fonts_asked
from tests.browser.waiting import settle
from tests.support import open_session, start


@pytest.mark.parametrize(("locale", "tag"), [("pt-PT", "pt-BR"), ("fr-CA", "fr")])
def test_a_region_gets_the_nearest_language(served, locale, tag):
    expect(served.open(locale=locale).locator("html")).to_have_attribute("lang", tag)


def test_the_japanese_font_comes_only_with_japanese_and_has_its_own_forms(served, data):
    start(open_session(data))
    page = served.open()
    tap(page, "Game menu", re.compile("Settings"))
    settle(page)
    assert fonts_asked(seen(page).requests) == []
    with page.expect_request(re.compile(r"(japanese|chinese)\.woff2")):
        tap(page, "Japanese")
    expect(button(page, "日本語")).to_be_attached()
    settle(page)
    assert fonts_asked(seen(page).requests) == ["japanese"]
    assert seen(page).errors == []
