"""How a browser test waits: for the page's own signal, or for a condition, never for a set time."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import Page

from dos_app.shell.following import FOLLOW_SECONDS
from dos_app.ui.widgets.double_tap import DOUBLE_TAP_SECONDS
from tests.browser.harness import START_MS

T = TypeVar("T")

SETTLE = Path(__file__).with_name("settle.js").read_text("utf-8")
SETTLE = SETTLE[SETTLE.index("async") :]  # Playwright and Selenium each want a bare function
APP_DELAYS = {"followSeconds": FOLLOW_SECONDS, "gateSeconds": DOUBLE_TAP_SECONDS}


def settle(page: Page) -> None:
    """Wait until the screen shows the answer to every press, and the next press will count."""
    page.wait_for_function(SETTLE, arg=APP_DELAYS, timeout=START_MS)


def until(look: Callable[[], T], wanted: str | Callable[[], str]) -> T:
    """Look again and again until the answer is true, and return it."""
    deadline = time.monotonic() + START_MS / 1000
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {wanted() if callable(wanted) else wanted}")
        time.sleep(0.05)
    return found


def watch_for_reload(page: Page) -> None:
    """From now on, `has_reloaded` knows of a reload from the moment that the page asks for it."""
    page.evaluate("""() => {
        window.isStaying = true;
        navigation.addEventListener("navigate", (event) => {
            if (event.navigationType === "reload") isStaying = false;
        });
    }""")


def has_reloaded(page: Page) -> bool:
    return not page.evaluate("window.isStaying")
