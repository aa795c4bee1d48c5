"""Imports the screens that are most often opened next, while the scoreboard is being looked at."""

import asyncio
from importlib import import_module

from dos_app.ui.page.screen import Ui

BETWEEN_IMPORTS_SECONDS = 0.5  # so that no tap waits behind more than one
SCREENS = ("shared.entry.screen", "history.home", "history.game")


async def import_ahead(ui: Ui) -> None:
    for name in SCREENS:
        await asyncio.sleep(BETWEEN_IMPORTS_SECONDS)
        while ui.device.facts.starting:
            await asyncio.sleep(BETWEEN_IMPORTS_SECONDS)
        import_module(f"dos_app.screens.{name}")
