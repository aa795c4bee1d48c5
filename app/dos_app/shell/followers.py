"""Redraws the pages that follow another phone's change, without holding up that phone."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

HEAD_START_SECONDS = 0.03  # for the phone that tapped
BETWEEN_SECONDS = 0.002  # in which the server reads the next tap


class Followers:
    """One page at a time, scorers first. A page that is still waiting is redrawn only once."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._later = loop.call_later
        self._waiting: dict[Callable[[], None], bool] = {}
        self._next: asyncio.TimerHandle | None = None

    def add(self, redraw: Callable[[], None], can_score: bool) -> None:
        self._waiting[redraw] = can_score
        if self._next:  # a new tap goes before the pages that still follow the last one
            self._next.cancel()
        self._next = self._later(HEAD_START_SECONDS, self._redraw_one)

    def _redraw_one(self) -> None:
        redraw = max(self._waiting, key=self._waiting.__getitem__)
        del self._waiting[redraw]
        self._next = self._later(BETWEEN_SECONDS, self._redraw_one) if self._waiting else None
        redraw()


@lru_cache(maxsize=1)
def followers(loop: asyncio.AbstractEventLoop) -> Followers:
    """Shared by all the pages of a server."""
    return Followers(loop)
