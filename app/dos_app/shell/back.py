"""Makes Back, in a browser or on Android, go up one screen.

The browser's history holds no screens, only numbered entries: `/`, `/1`, `/2`. There are at least
as many as the screens are deep, and losing one goes up one screen, wherever the user came from.
"""

from contextlib import suppress

import flet as ft

from dos_app.ui.page.navigation import Tab
from dos_app.ui.page.screen import Ui


def depth(ui: Ui) -> int:
    return 1 if ui.display.fault else ui.nav.depth


def go_back(ui: Ui) -> None:
    if ui.display.fault:
        start_again(ui)
    else:
        ui.nav.back()


def switch(ui: Ui, tab: Tab) -> None:
    if ui.display.fault:
        start_again(ui)
    ui.nav.switch(tab)


def start_again(ui: Ui) -> None:
    """Leave a failed screen, with none of the state that it may have failed on."""
    ui.display.fault = None
    ui.nav.start_again()


class BackButton:
    """Keeps the browser's history as deep as the screens, and acts when it goes back."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._entries = _entry_number(ui.device.page.route)
        self._pushed: set[int] = set()
        ui.device.page.on_route_change = self._on_route

    async def keep_up(self) -> None:
        while self._ui.device.page.web and self._entries < depth(self._ui):
            self._entries += 1
            self._pushed.add(self._entries)
            with suppress(RuntimeError, TimeoutError):
                await self._ui.device.page.push_route(f"/{self._entries}")

    async def on_system_back(self, event: ft.Event[ft.View]) -> None:
        await event.control.confirm_pop(False)
        self._ui.taps.act(lambda: go_back(self._ui))

    def _on_route(self, event: ft.RouteChangeEvent) -> None:
        number = _entry_number(event.route)
        if number in self._pushed:  # the echo of our own push
            self._pushed.discard(number)
            return
        went_back, self._entries = number < self._entries, number
        if went_back and not depth(self._ui) and (browser := self._ui.device.browser):
            browser.send(back=True)  # skip a history entry left over from before a reload
        elif went_back:
            self._ui.taps.act(lambda: go_back(self._ui))


def _entry_number(route: str) -> int:
    digits = route.strip("/")
    return int(digits) if digits.isdecimal() and len(digits) == 1 else 0
