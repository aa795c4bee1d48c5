"""Drops the second half of a double tap when the first has changed the screen under it."""

import asyncio
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

DOUBLE_TAP_SECONDS = 0.4
SAME_SPOT = 24  # pixels


class _Touch(NamedTuple):
    spot: tuple[float, float]
    time: float


class Moment:
    """While the second tap of a double tap may be about to land."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self.is_on = False
        self._on_end = on_end
        self._loop = asyncio.get_running_loop()

    def begin(self) -> None:
        self.is_on = True
        self._loop.call_later(DOUBLE_TAP_SECONDS, self._end)

    def _end(self) -> None:
        self.is_on = False
        self._on_end()


class DoubleTapGuard:
    """Only a finger on the same spot counts, so no quick tap that was meant is ever lost."""

    def __init__(self) -> None:
        self._latest: _Touch | None = None
        self._changed_scene: _Touch | None = None

    def touch(self, x: float, y: float, time: float) -> None:
        self._latest = _Touch((x, y), time)

    @contextmanager
    def tap(self, scene: Callable[[], object]) -> Iterator[bool]:
        """Around a tap's action. Yields whether the tap is a stray one."""
        touch, first, self._latest = self._latest, self._changed_scene, None
        if touch is None:  # a key, or a screen reader
            yield False
            return
        before = scene()
        yield (
            first is not None
            and touch.time - first.time < DOUBLE_TAP_SECONDS
            and math.dist(touch.spot, first.spot) < SAME_SPOT
        )
        self._changed_scene = touch if scene() != before else None
