"""Keeps a session on disk in step with other processes, such as an import or a second window."""

import asyncio
from collections.abc import Callable


async def keep_fresh(refresh: Callable[[], object]) -> None:
    while True:
        await asyncio.sleep(1)
        refresh()
