"""Plays the app as a user would, by the names that a screen reader speaks."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from tests.browser.waiting import settle

expect.set_options(timeout=30_000)

Spot = tuple[float, float]

KEYS = {"DOS": "Wild DOS", "#": "Wild #"}


def button(page: Page, name) -> Locator:
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page: Page, *names) -> None:
    """Each tap waits for the answer to the last, except from one key of a keypad to the next."""
    for previous, name in zip((None, *names), names, strict=False):
        if not (_is_key(previous) and _is_key(name)):
            settle(page)
        button(page, name).first.click()


def _is_key(name) -> bool:
    return isinstance(name, str) and (name.isdecimal() or name in KEYS.values())


def finger(page: Page, spots: Sequence[Spot], seconds_apart: float) -> None:
    """Tap at a set pace, as a person does, without waiting for the screen between the taps.

    Each event carries its own time, so a busy machine cannot pull a double tap apart.
    """
    settle(page)
    device, began = page.context.new_cdp_session(page), time.time()
    for number, (x, y) in enumerate(spots):
        for kind, points, delay in (("touchStart", [{"x": x, "y": y}], 0), ("touchEnd", [], 0.03)):
            at = began + number * seconds_apart + delay
            time.sleep(max(0, at - time.time()))
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            device.send("Input.dispatchTouchEvent", touch)


def double_tap(page: Page, spot: Spot) -> None:
    """For a page that was opened with `has_touch`."""
    finger(page, [spot, spot], 0.12)


def double_click(page: Page, spot: Spot) -> None:
    """Like `double_tap`, with a mouse."""
    page.mouse.move(*spot)
    settle(page)
    device, began = page.context.new_cdp_session(page), time.time()
    for number, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        time.sleep(max(0, (at := began + number * 0.06) - time.time()))
        click = {"button": "left", "clickCount": 1 + number // 2, "timestamp": at}
        device.send("Input.dispatchMouseEvent", {"type": kind, "x": spot[0], "y": spot[1], **click})


def said(page: Page, words: str) -> Locator:
    """Whatever shows or speaks these words."""
    return page.locator("flt-semantics-host").get_by_text(words).or_(page.get_by_label(words)).first


def sees(page: Page, *texts: str) -> None:
    for words in texts:
        expect(said(page, words)).to_be_attached()


def go_to(page: Page, tab: str) -> None:
    settle(page)
    page.get_by_role("tab", name=tab).or_(button(page, tab)).click()


def fill(page: Page, label: str, value: str) -> None:
    field = page.get_by_role("textbox", name=label)
    settle(page)
    field.click()
    expect(field).to_be_focused()
    settle(page)  # Flutter attaches its editor a frame after the focus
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


def middles(page: Page, *names) -> list[Spot]:
    """Where these buttons are, once the screen has come to rest."""
    for name in names:
        button(page, name).first.wait_for(state="attached")
    settle(page)
    boxes = [button(page, name).first.bounding_box() for name in names]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def middle(page: Page, name) -> Spot:
    return middles(page, name)[0]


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
