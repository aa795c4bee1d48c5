"""The offer to install. The browser's prompt and the iPhone are stand-ins."""

import re

from playwright.sync_api import expect

from tests.browser.harness import wait_for_app
from tests.browser.table import button, download, said, sees, tap
from tests.support import open_session, play_total, start

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
)
OFFER_PROMPT = """() => {
    const prompt = async () => dispatchEvent(new Event("appinstalled"));
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""
OFFER = "Install the app"


def test_the_browsers_own_prompt_is_used(offline):
    page = offline.open()
    sees(page, "New game")
    expect(said(page, OFFER)).to_have_count(0)
    tap(page, "Settings", re.compile(f"^{OFFER}"))
    sees(page, "Open the browser's menu")
    page.evaluate(OFFER_PROMPT)
    tap(page, "Install")
    expect(said(page, OFFER)).to_have_count(0)


def test_an_iphone_is_shown_how_and_why_until_it_says_not_now(offline):
    page = offline.open(user_agent=IPHONE)
    tap(page, re.compile(f"^{OFFER}"))
    sees(page, "seven days", "1. Tap Share", "2. Choose Add to Home Screen")
    tap(page, "Back", "Not now")
    sees(page, "from Settings")
    page.reload()
    wait_for_app(page)
    sees(page, "New game")
    expect(said(page, OFFER)).to_have_count(0)
    tap(page, "Settings", re.compile("^Install the app"))
    sees(page, "seven days", "2. Choose Add to Home Screen")


def test_someone_with_games_is_told_whether_they_come_along(offline, data):
    play_total(start(open_session(data)), "ana", 50)
    for phone, told in (({}, "Your games come along"), ({"user_agent": IPHONE}, "do not come")):
        page = offline.open(**phone)
        tap(page, "Game menu", re.compile("^Settings"), re.compile("^Install the app"))
        sees(page, told)
    assert b'"Ana"' in download(page, "Make a backup").read_bytes()


def test_the_installed_app_and_a_served_page_make_no_offer(offline, served):
    installed = offline.open(user_agent=IPHONE, script="navigator.standalone = true")
    sees(installed, "Played in the browser before?")
    for page in (installed, served.open()):
        sees(page, "New game")
        expect(said(page, OFFER)).to_have_count(0)
        tap(page, "Settings")
        sees(page, "Text size")
        expect(button(page, re.compile("^Install"))).to_have_count(0)
