"""Long work on the event loop, in slices short enough for taps to be answered between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.015


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    """There are no threads in the phone's browser, so the work itself must give way."""
    deadline = time.perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > deadline:
            await asyncio.sleep(0.001)
            deadline = time.perf_counter() + SLICE_SECONDS
