"""Buttons that copy and share. They report only what the device says has happened."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.ui.page.browser import GestureResult
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.buttons import Tone, big_button, only_gesture


def page_gesture(
    ui: Ui, job: str, then: Callable[[GestureResult], object], words: str = ""
) -> ft.ClientAction:
    """Has the web page do `job` inside the tap, which is the only time that Safari allows it."""
    assert ui.device.browser
    return ft.OpenUrl(
        ui.device.browser.address(
            job, lambda outcome: ui.taps.follow_up(partial(then, outcome)), words
        )
    )


def copy_button(
    ui: Ui, caption: str, words: str, tone: Tone = Tone.SOFT, **options: Any
) -> ft.Control:
    def report(outcome: GestureResult) -> None:
        if outcome is GestureResult.DONE:
            ui.messages.say(_("Copied."))
        else:
            ui.messages.say(_("Not copied: the device did not allow it."), bad=True)

    async def copy_natively() -> None:
        outcome = GestureResult.DONE
        try:
            await ft.Clipboard().set(words)
        except (RuntimeError, TimeoutError):
            outcome = GestureResult.FAILED
        ui.taps.follow_up(partial(report, outcome))

    if ui.device.browser is None:
        return big_button(caption, lambda: ui.display.spawn(copy_natively()), tone, **options)
    gesture = page_gesture(ui, "copy", report, words)
    return big_button(caption, only_gesture, tone, gesture=gesture, **options)


def share_button(
    ui: Ui, caption: str, words: str, tone: Tone = Tone.SOFT, **options: Any
) -> ft.Control | None:
    """Draw a button that shares text, or nothing where the browser has no share sheet."""

    def report(outcome: GestureResult) -> None:
        if outcome is GestureResult.FAILED:
            ui.messages.say(_("Sharing did not work. Copy it instead."), bad=True)

    if ui.device.browser is None:
        gesture: ft.ClientAction = ft.ShareText(words)
    elif ui.device.browser.facts.shares_text:
        gesture = page_gesture(ui, "shareText", report, words)
    else:
        return None
    return big_button(caption, only_gesture, tone, gesture=gesture, **options)
