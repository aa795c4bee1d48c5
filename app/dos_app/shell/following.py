"""Redraws a page that nobody is touching: after a change from elsewhere, and on a new day."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from dos_app.i18n import _
from dos_app.ui.page.screen import Screen, Ui
from dos_app.words.steps import description
from dos_rules.variants import scoring_of
from dos_storage.model.change import Step

FOLLOW_SECONDS = 0.03  # so that the phone that tapped is answered first
BETWEEN_SECONDS = 0.002  # in which the server reads the next tap
CLOCK_SECONDS = 2  # a timer set for midnight would not count the hours that a phone sleeps


def follow_the_clock(ui: Ui) -> asyncio.Task[None]:
    """Redraw when the day changes, so that "Tonight" is always true."""

    async def follow() -> None:
        while True:
            await asyncio.sleep(CLOCK_SECONDS)
            if ui.device.follow_clock(ui.now()):
                ui.display.redraw()

    ui.device.follow_clock(ui.now())
    return ui.display.spawn(follow())


class Follower:
    """Keeps one page in step with the changes that other phones and processes make."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._loop = asyncio.get_running_loop()
        self._steps = ui.stored.steps

    def on_change(self) -> None:
        ui = self._ui
        ui.scorer.note_changes(elsewhere=not ui.taps.is_making_change)
        before, self._steps = self._steps, ui.stored.steps
        if ui.taps.is_making_change:
            return
        try:
            undone, redone = before.next(undo=True), before.next(undo=False)
            was_undone = undone is not None and undone in self._steps.undone
            if undone and was_undone and ui.can_score:
                ui.display.run(lambda: self._announce_undo(undone))
            if closed := ui.nav.drop_gone():
                ui.display.run(lambda: self._after_closing(closed))
            # Two people may both reach for Undo, and a finger may still be on the closed screen.
            # They may also both tap who went out, which is a whole round if no hands are counted.
            is_one_tap = not scoring_of(ui.rules).counts_hands
            if closed or was_undone or redone in self._steps.done or is_one_tap:
                ui.scorer.allow_time_to_react()
        except Exception as error:  # this page's fault, not that of the phone that tapped
            ui.display.fail(error)
        _redraw_queue(self._loop).add(ui.display.redraw, ui.can_score)

    def _announce_undo(self, step: Step) -> None:
        ui = self._ui
        ui.device.use()
        undone = description(step, ui.stored.table.game_id, ui.now())
        ui.messages.say(_("Undone on another phone: {step}.").format(step=undone))

    def _after_closing(self, closed: Screen) -> None:
        self._ui.device.use()
        self._ui.nav.top.update()  # a draw may be due before this page's turn in the queue
        if words := closed.why_gone():
            self._ui.messages.say(words)


class _RedrawQueue:
    """Redraws pages one at a time, scorers first, so that the phone that tapped is not held up.

    A page that is added again while it waits is redrawn only once.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._later = loop.call_later
        self._waiting: dict[Callable[[], None], bool] = {}
        self._next: asyncio.TimerHandle | None = None

    def add(self, redraw: Callable[[], None], can_score: bool) -> None:
        self._waiting[redraw] = can_score
        if self._next:  # a new tap goes before the pages that still follow the last one
            self._next.cancel()
        self._next = self._later(FOLLOW_SECONDS, self._redraw_one)

    def _redraw_one(self) -> None:
        redraw = max(self._waiting, key=self._waiting.__getitem__)
        del self._waiting[redraw]
        self._next = self._later(BETWEEN_SECONDS, self._redraw_one) if self._waiting else None
        redraw()


# Gives the one queue that all the pages of a server share, as they share its loop.
_redraw_queue = lru_cache(maxsize=1)(_RedrawQueue)
