"""Plays the app as a user would, by the names that a screen reader speaks."""

import math
import re
import time
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from playwright.sync_api import Locator, Page, expect

from dos_app.ui.widgets.double_tap import DOUBLE_TAP_SECONDS, FINGER_PIXELS

expect.set_options(timeout=15_000)

KEYS = {"DOS": "Wild DOS", "#": "Wild #"}


class Click(NamedTuple):
    name: object
    spot: tuple[float, float]
    time: float


_last_click: WeakKeyDictionary[Page, Click] = WeakKeyDictionary()


def button(page: Page, name) -> Locator:
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page: Page, *names) -> None:
    for name in names:
        click(button(page, name).first, name)


def click(control: Locator, name: object) -> None:
    """As a user must, leave a pause before tapping the same control or the same spot again."""
    page, box = control.page, control.bounding_box()
    x, y = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) if box else (0, 0)
    if last := _last_click.get(page):
        is_same = name == last.name or math.dist((x, y), last.spot) < FINGER_PIXELS
        if is_same and not (isinstance(name, str) and name == last.name and name.isdecimal()):
            time.sleep(max(0, last.time + DOUBLE_TAP_SECONDS - time.monotonic()))
    control.click()
    _last_click[page] = Click(name, (x, y), time.monotonic())


def said(page: Page, words: str) -> Locator:
    """Whatever shows or speaks these words."""
    return page.locator("flt-semantics-host").get_by_text(words).or_(page.get_by_label(words)).first


def sees(page: Page, *texts: str) -> None:
    for words in texts:
        expect(said(page, words)).to_be_attached()


def go_to(page: Page, tab: str) -> None:
    click(page.get_by_role("tab", name=tab).or_(button(page, tab)), tab)


def fill(page: Page, label: str, value: str) -> None:
    field = page.get_by_role("textbox", name=label)
    field.click()
    expect(field).to_be_focused()
    page.wait_for_timeout(250)  # Flutter attaches its editor a frame after the focus
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(value)


def add_player(page: Page, name: str) -> None:
    fill(page, "Player's name", name)
    page.keyboard.press("Enter")
    expect(button(page, f"{name} deals first")).to_be_attached()


def start_game(page: Page, *names: str) -> None:
    for name in names:
        add_player(page, name)
    tap(page, "Start game")
    expect(button(page, f"{names[0]} went out")).to_be_visible()


def enter_cards(page: Page, cards: str) -> None:
    tap(page, *(KEYS.get(card, card) for card in cards.split()))


def score_round(page: Page, winner: str, *hands: str) -> None:
    """Each hand is an opponent's cards, in seat order: "3 4 DOS"."""
    tap(page, f"{winner} went out")
    for number, cards in enumerate(hands):
        if number:
            tap(page, "Next player")
        enter_cards(page, cards)
    tap(page, "Save round")
    expect(button(page, "Undo")).to_be_visible()


def middle(page: Page, name) -> tuple[float, float]:
    box = button(page, name).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def open_backups(page: Page) -> None:
    go_to(page, "History")
    tap(page, "Backup")


def download(page: Page, name: str) -> Path:
    with page.expect_download() as saved:
        tap(page, re.compile(f"^{name}"))
    sees(page, "Check your downloads")
    return saved.value.path()


def pick(page: Page, file: Path) -> None:
    with page.expect_file_chooser() as chooser:
        tap(page, re.compile("^Restore"))
    chooser.value.set_files(file)


def restore(page: Page, file: Path) -> None:
    """Through the preview, as it stands."""
    pick(page, file)
    tap(page, re.compile(r"^(Add \d+ games?|Update \d+ games?|Continue|Done)$"))
    sees(page, re.compile("Imported|Nothing new|Not imported"))


def sees_totals(page: Page, **totals: int) -> None:
    for name, total in totals.items():
        exact = page.get_by_text(f"{name}: {total}", exact=True)
        expect(exact.or_(page.get_by_label(f"{name}: {total}", exact=True)).first).to_be_attached()
