"""The places where the app runs: a local server, the phone's browser and a native window."""

import asyncio
from collections.abc import Callable


async def keep_fresh(refresh: Callable[[], object]) -> None:
    """Look once a second for what other processes have written, such as an import."""
    while True:
        await asyncio.sleep(1)
        refresh()
