"""Keeps a session on disk in step with other processes, such as an import or a second window."""

import asyncio
from collections.abc import Callable
from contextlib import suppress


async def keep_fresh(refresh: Callable[[], object]) -> None:
    while True:
        await asyncio.sleep(1)
        with suppress(OSError):  # a folder that is out of reach for now; the next save will say so
            refresh()
