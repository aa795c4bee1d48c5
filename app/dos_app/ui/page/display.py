"""Redrawing a page, its background work, and the fault that can take a screen's place."""

import asyncio
import logging
import traceback
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from typing import Any

import flet as ft


class Display:
    """Redraws one page, and owns its background tasks and its fault, if it has had one."""

    def __init__(self, update: Callable[[], None], drawn_from: Callable[[], object]) -> None:
        """`update` brings the screens' state up to date, so that drawing need change none.

        `drawn_from` gives the values that the whole page is drawn from, or None if unknown.
        """
        self.changed = ft.Observable()
        self.fault: str | None = None  # the details of a fault
        self.fresh_starts = 0  # how often the page has been drawn anew
        self._last_drawn_from: object = None
        self._update, self._drawn_from = update, drawn_from
        self._context = copy_context()
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, work: Callable[[], object]) -> None:
        """Run `work` with this page as Flet's current one, and not another phone's."""
        self._context.copy().run(work)

    def draw_anew(self) -> None:
        """Redraw the whole page, and reuse no control or part of its last drawing.

        That drawing cannot be trusted after a fault, or after a lost connection, during which Flet
        drops the redrawing of parts.
        """
        self.fresh_starts += 1
        self.redraw()

    def redraw(self) -> None:
        """Redraw the whole page."""
        self._last_drawn_from = None
        self.redraw_if_changed()

    def redraw_if_changed(self) -> None:
        """Redraw the whole page, unless nothing has changed but the values of its live parts."""
        self.run(self._redraw)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def fail(self, error: Exception) -> None:
        logging.getLogger("dos_app").error("A screen failed", exc_info=error)
        if self.fault is None:  # the first fault is the cause, and a second must not loop
            self.fault = "".join(traceback.format_exception(error))
            self.fresh_starts += 1
            self._loop.call_soon(self.redraw)

    def _redraw(self) -> None:
        before, self._last_drawn_from = self._last_drawn_from, None
        try:
            if self.fault is None:
                self._update()
                self._last_drawn_from = self._drawn_from()
        except Exception as error:
            self.fail(error)
        if before is None or before != self._last_drawn_from:
            self.changed.notify()  # type: ignore[no-untyped-call]

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.fail(error)
