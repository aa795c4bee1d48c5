"""A game goes from one phone to another and back, in the offline app."""

from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from tests.browser.harness import (
    START_MS,
    StaticHost,
    new_tab,
    open_tab,
    phone_profile,
    seen,
)
from tests.browser.hosts import stored_files, wait_until_cached
from tests.browser.table import (
    button,
    enter_cards,
    fill,
    score_round,
    sees,
    sees_totals,
    start_game,
    tap,
)
from tests.browser.test_install import IPHONE
from tests.browser.waiting import settle
from tests.built_site import PATH
from tests.sample_links import KINDS, link_to
from tests.support import MemoryFolder, open_session

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def copy_link(page: Page) -> str:
    page.context.grant_permissions(CLIPBOARD)
    tap(page, "Send", "Copy link")
    sees(page, "Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_game_is_handed_over_and_comes_back_with_the_host_gone(
    browser: Browser, www: Path, tmp_path: Path
) -> None:
    with (
        phone_profile(browser, tmp_path / "first") as first_phone,
        phone_profile(browser, tmp_path / "second") as second_phone,
    ):
        with StaticHost(www) as host:
            first = open_tab(first_phone, host.url + PATH)
            wait_until_cached(first)
            start_game(first, "Ana", "Ben")
            for winner, cards in (("Ana", "# #"), ("Ben", "DOS 10"), ("Ana", "# 5")):
                score_round(first, winner, cards)
            tap(first, "Ana went out")
            enter_cards(first, "# 3")
            tap(first, "Back")

            second = new_tab(second_phone)
            second.goto(copy_link(first))
            button(second, "Keep it in DOS Companion").click()
            expect(button(second, "Take over the game")).to_be_visible(timeout=START_MS)
            wait_until_cached(second)
            assert not any("DOS1" in path for path in host.asked)
        for phone in (first_phone, second_phone):
            phone.set_offline(True)

        sees(second, "Round 4 is half entered")
        assert not open_session(MemoryFolder(stored_files(second))).stored.has_games()
        tap(second, "Take over the game")
        sees(second, "Not saved yet: Ana went out, +43 so far.")
        sees_totals(second, Ana=125, Ben=30)
        tap(second, "Continue")
        enter_cards(second, "#")
        tap(second, "Save round")
        sees(second, "Game over")

        first.evaluate("(link) => void (location.href = link)", copy_link(second))
        tap(first, "Update the game")
        sees(first, "Game over", "The game is up to date now.")

        settle(first)
        one, other = (open_session(MemoryFolder(stored_files(page))) for page in (first, second))
        assert [*one.games()] == [*other.games()]
        assert [sorted(game.totals.values()) for game in one.games()] == [[30, 208]]
        assert one.table.drafts == other.table.drafts == ()
        for page in (first, second):
            assert "DOS1" not in page.url
            assert seen(page).errors == seen(page).foreign_requests == []


def test_a_newly_installed_iphone_app_takes_a_pasted_message(offline) -> None:
    script = "navigator.standalone = true"
    page = offline.open(user_agent=IPHONE, script=script, permissions=CLIPBOARD)
    message = f"My battery is low!\n{link_to(offline.url, KINDS['playing'])}\nThanks"
    page.evaluate("(message) => navigator.clipboard.writeText(message)", message)
    expect(button(page, "Paste a link")).to_be_in_viewport()
    tap(page, "Paste a link")
    fill(page, "Link", "")
    page.keyboard.press("ControlOrMeta+v")
    tap(page, "Open the link", "Take over the game")
    sees(page, "You keep the score now.")
    sees_totals(page, Mia=142, Leo=96)
