"""Redrawing a page, its background work, and the fault that can take a screen's place."""

import asyncio
import logging
import traceback
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from typing import Any

import flet as ft


class Display:
    def __init__(self, update: Callable[[], None]) -> None:
        """`update` brings the screens' state up to date, so that drawing need change none."""
        self.changed = ft.Observable()
        self.fault: str | None = None  # the details of a fault
        self.fault_count = 0
        self._update = update
        self._context = copy_context()
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, work: Callable[[], object]) -> None:
        """As this page. Flet acts on the page of the current context, which may be another's."""
        self._context.copy().run(work)

    def redraw(self) -> None:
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
            self.fault_count += 1
            self._loop.call_soon(self.redraw)

    def _redraw(self) -> None:
        try:
            if self.fault is None:
                self._update()
        except Exception as error:
            self.fail(error)
        self.changed.notify()  # type: ignore[no-untyped-call]

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.fail(error)
