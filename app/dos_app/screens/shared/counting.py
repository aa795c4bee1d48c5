"""Runs a screen's count of statistics, in the background if it takes long."""

import asyncio
from collections.abc import Callable
from itertools import islice

from dos_app.ui.page.screen import Ui
from dos_app.ui.page.slices import AT_ONCE, PAUSE_SECONDS, with_progress
from dos_storage.work import Work

STORING_PAUSE_SECONDS = 0.02


class Counting:
    """One count at a time: a new one cancels the last."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._task: asyncio.Task[None] | None = None

    def start(
        self,
        work: Work[None],
        when_late: Callable[[], None],
        show: Callable[[float], None] = lambda _progress: None,
        wait: float = 0,
    ) -> None:
        """Begin `work` now, or after a `wait` in seconds. If it ends later, call `when_late`."""
        if self._task:
            self._task.cancel()
        is_done = not wait and len([*islice(work, AT_ONCE)]) < AT_ONCE
        self._task = (
            None if is_done else self._ui.display.spawn(self._go_on(work, when_late, show, wait))
        )

    async def until_done(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def _go_on(
        self,
        work: Work[None],
        when_late: Callable[[], None],
        show: Callable[[float], None],
        wait: float,
    ) -> None:
        await asyncio.sleep(wait or PAUSE_SECONDS)  # the screen goes first
        await with_progress(work, show)
        if self._ui.can_score:
            self._ui.display.spawn(self._store_summaries())
        when_late()

    async def _store_summaries(self) -> None:
        """One file at a time, since a browser does its part of each write after Python's slice."""
        for _stored in self._ui.scorer.session.store_summaries():
            await asyncio.sleep(STORING_PAUSE_SECONDS)
