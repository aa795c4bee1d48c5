"""Makes Back, in a browser or on Android, go up one screen.

The browser's history holds no screens, only steps: `/`, `/1`, `/2`. There are always as many
as the screens are deep, and losing one goes up one screen, wherever the user came from.
"""

from contextlib import suppress

import flet as ft

from dos_app.shell.visit import Visit


class BackButton:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._steps = _steps(visit.page.route)
        self._pushed: set[int] = set()
        visit.page.on_route_change = self._on_route

    async def keep_up(self) -> None:
        while self._visit.page.web and self._steps < self._visit.depth:
            self._steps += 1
            self._pushed.add(self._steps)
            with suppress(RuntimeError, TimeoutError):
                await self._visit.page.push_route(f"/{self._steps}")

    async def on_system_back(self, event: ft.Event[ft.View]) -> None:
        await event.control.confirm_pop(False)
        self._visit.act(self._visit.back)

    def _on_route(self, event: ft.RouteChangeEvent) -> None:
        steps = _steps(event.route)
        if steps in self._pushed:  # the echo of our own push
            self._pushed.discard(steps)
            return
        went_back, self._steps = steps < self._steps, steps
        if went_back:
            self._visit.act(self._visit.back)


def _steps(route: str) -> int:
    digits = route.strip("/")
    return int(digits) if digits.isdecimal() and len(digits) == 1 else 0
