"""Redraws a page that nobody touches when the day changes, so that "Tonight" is always true."""

import asyncio

from dos_app.ui.page.screen import Ui

CHECK_SECONDS = 2  # a timer set for midnight would not count the hours that a phone sleeps


def follow_the_clock(ui: Ui) -> asyncio.Task[None]:
    async def follow() -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if ui.device.follow_clock(ui.now()):
                ui.display.redraw()

    ui.device.follow_clock(ui.now())
    return ui.display.spawn(follow())
