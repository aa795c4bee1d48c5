"""Leaving what is out of sight until a screen has been shown once."""

import asyncio
from contextlib import suppress

from dos_app.ui.page.screen import Ui

SENDING_TURNS = 3  # of the loop, by which Flet has sent the screen


class FirstDraw:
    """Says whether a screen is still to be shown, and redraws it as soon as it has been."""

    def __init__(self, ui: Ui) -> None:
        self.is_waiting = True
        ui.display.spawn(self._draw_the_rest(ui))

    async def _draw_the_rest(self, ui: Ui) -> None:
        for _turn in range(SENDING_TURNS):
            await asyncio.sleep(0)
        with suppress(RuntimeError, OSError):  # the connection was lost meanwhile
            await ui.device.until_drawn()
        self.is_waiting = False
        ui.display.redraw()
