"""Long work on the event loop, in slices short enough for taps to be answered between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import TypeVar

from dos_storage.work import Work

T = TypeVar("T")

SLICE_SECONDS = 0.016
# Pyodide sets no timer for 2 ms or less. It posts itself a message, and Chromium runs a whole
# string of those before it lets a tap through.
PAUSE_SECONDS = 0.003
PROGRESS_SECONDS = 0.3
AT_ONCE = 30  # steps of about a millisecond that may be taken before a screen is drawn


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items, pausing now and then for taps. The phone's browser has no threads."""
    deadline = time.perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > deadline:
            await asyncio.sleep(PAUSE_SECONDS)
            deadline = time.perf_counter() + SLICE_SECONDS


async def with_progress(work: Work[T], show: Callable[[float], None] = lambda _share: None) -> T:
    results = []

    def steps() -> Iterator[float]:
        results.append((yield from work))

    shown = time.perf_counter()
    async for share in in_slices(steps()):
        if time.perf_counter() - shown > PROGRESS_SECONDS:
            show(share)
            shown = time.perf_counter()
    return results[0]
