"""A link reaches the app from the address bar, and disturbs no round in this tab or another."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import new_context, new_tab, open_tab, seen, wait_for_app
from tests.browser.hosts import wait_until_cached
from tests.browser.table import button, enter_cards, sees, sees_totals, tap
from tests.browser.waiting import has_reloaded, settle, until, watch_for_reload
from tests.sample_links import KINDS, link_to
from tests.support import open_session, start

KEEP = "Keep it in DOS Companion"
ADD = re.compile(r"^(Keep the game|Add \d+ games?)$")
FIRST_CARD = "Remove Ben's 7"


@pytest.fixture
def round_begun(data):
    start(open_session(data), "Ana Ben")

    def open_app(host):
        page = host.open()
        tap(page, "Ana went out")
        enter_cards(page, "7")
        expect(button(page, FIRST_CARD)).to_be_visible()
        return page

    return open_app


def sees_preview(page):
    wait_for_app(page)
    expect(button(page, ADD)).to_be_visible()
    assert "DOS1" not in page.url


def test_a_guest_keeps_a_game_and_later_gets_the_app_with_the_host_gone(offline):
    page = new_tab(new_context(offline.browser))
    page.goto(link_to(offline.url, KINDS["won"]))
    button(page, KEEP).click()
    sees_preview(page)
    assert page.evaluate("facts.address") == offline.url
    wait_until_cached(page)
    page.reload()
    sees_preview(page)
    assert not any("DOS1" in path for path in offline.host.asked)
    assert not page.evaluate("navigation.entries().some((entry) => entry.url.includes('DOS1'))")
    tap(page, ADD)
    until(lambda: page.evaluate("sessionStorage.getItem(KEPT_LINK) === null"), "the link to go")
    assert [game.totals["mia"] for game in offline.stored(page).games()] == [212]

    phone = page.context
    page.close()
    with offline.host.switched_off():
        page = open_tab(phone, link_to(offline.url, KINDS["won"], KINDS["tied"]))
        sees_preview(page)
        assert not any(url.endswith("guest.js") for url in seen(page).requests)


def test_a_damaged_link_still_leads_to_the_app(offline):
    page = new_tab(new_context(offline.browser))
    page.goto(link_to(offline.url, KINDS["won"])[:-20])
    button(page, "Open DOS Companion").click()
    wait_for_app(page)
    sees(page, "New game")
    assert "DOS1" not in page.url


def test_the_tab_that_has_the_app_gives_way_only_when_asked(offline, round_begun):
    scorer = round_begun(offline)
    wait_until_cached(scorer)
    watch_for_reload(scorer)
    with offline.host.switched_off():
        other = new_tab(scorer.context)
        other.goto(link_to(offline.url, KINDS["won"]))
        expect(other.get_by_role("heading", name="Mia won")).to_be_visible()
        expect(other.get_by_text("The app is open in another tab")).to_be_visible()
        scorer.bring_to_front()
        enter_cards(scorer, "8")
        expect(button(scorer, "Remove Ben's 8")).to_be_visible()
        assert not has_reloaded(scorer)

        other.bring_to_front()
        button(other, KEEP).click()
        wait_for_app(other)
        expect(button(other, "Remove Ben's 8")).to_be_visible()
        tap(other, "Open")
        sees_preview(other)
        expect(button(scorer, "Use here")).to_be_visible()


def test_a_link_in_the_app_s_own_tab_reloads_nothing_and_back_still_works(app, round_begun):
    page = round_begun(app)
    watch_for_reload(page)
    page.evaluate("(link) => void (location.href = link)", link_to(app.url, KINDS["won"]))
    sees(page, "A link is waiting.")
    expect(button(page, FIRST_CARD)).to_be_visible()
    tap(page, "Open")
    sees_preview(page)
    settle(page)
    page.go_back()
    expect(button(page, FIRST_CARD)).to_be_visible()
    settle(page)
    page.go_back()
    sees_totals(page, Ana=0, Ben=0)
    assert not has_reloaded(page)
    assert seen(page).errors == []


def test_a_served_page_takes_a_link_and_has_no_address_to_give(served):
    page = open_tab(served.phone(), link_to(served.url, KINDS["won"]))
    sees_preview(page)
    assert page.evaluate("facts.address") is None
