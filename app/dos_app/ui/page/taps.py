"""Runs what a tap or a key asks for, and turns whatever goes wrong into a message."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.ui.page.device import Device
from dos_app.ui.page.display import Display
from dos_app.ui.page.messages import Messages, failed_save
from dos_app.ui.page.navigation import Navigation
from dos_app.ui.widgets.basics import Action
from dos_app.ui.widgets.double_tap import DoubleTapGate, Press, Touch
from dos_app.ui.widgets.field import ShownAtField
from dos_app.words import files
from dos_app.words.errors import reason
from dos_rules.errors import TOO_LATE, ChangeError


class Taps:
    """Every press on one page comes here, passes the gate for double taps, and is run."""

    def __init__(
        self, device: Device, display: Display, messages: Messages, nav: Navigation
    ) -> None:
        self.is_making_change = False  # a change made now is this page's own
        self.dropped = 0  # how many presses the gate has dropped
        self.device, self.display, self._messages, self.nav = device, display, messages, nav
        self._clock = asyncio.get_running_loop().time
        self._gate = DoubleTapGate()
        self._touch: Touch | None = None
        self._paused = False
        self._last_run: Press | None = None

    def touch(self, touch: Touch) -> None:
        """Note the web page's report of the next press, which is timed by the phone's own clock.

        The time of arrival would not do: a slow line brings separate taps together, and a slow
        screen pulls a double tap apart.
        """
        self._touch = touch

    def touch_at(self, x: float, y: float) -> None:
        self.touch(Touch(self._clock(), (x, y)))

    def press(self, press: Press, action: Action) -> None:
        """Run a control's action, unless this is a double tap or the control's screen has gone."""
        if not self._admits(press):
            return
        if press.screen is None or press.screen is self.nav.top:
            self.act(action, press)
        else:
            self._missed(press)

    def press_of_gone_control(self, control: int) -> None:
        press = Press(control, repeatable=True)  # it may have been a key
        if self._admits(press):
            self._missed(press)

    def act(self, action: Action, press: Press | None = None) -> None:
        """Run an action without the double-tap check, as for typing and the system's Back."""
        if not self._paused:
            self._run(action, press)

    def follow_up(self, action: Action) -> None:
        """Like `act`, for the late result of an earlier tap."""
        self.display.run(lambda: self._run(action))

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._paused = True
        try:
            yield
        finally:
            self._paused = False

    @contextmanager
    def own_changes(self) -> Iterator[None]:
        self.is_making_change = True
        try:
            yield
        finally:
            self.is_making_change = False

    def _admits(self, press: Press) -> bool:
        touch, self._touch = self._touch or Touch(self._clock()), None
        if self._gate.admits(press, touch):
            return True
        self.dropped += 1
        self.display.redraw()
        return False

    def _missed(self, press: Press) -> None:
        """Say that a tap was lost, unless it only repeats the tap that took the control away."""
        last = self._last_run
        if last and last.control == press.control and not last.repeatable:
            return
        self.device.use()
        why = _("The screen had just changed.")
        # A control that has gone has no name, so say when it was tapped.
        if last and last.name and not last.repeatable and last.screen is not self.nav.top:
            why = _("The screen was still changing after “{name}”.").format(name=last.name)
        self._messages.lose_tap(press.name, why)
        self.display.redraw()

    def _run(self, action: Action, press: Press | None = None) -> None:
        self._messages.current = None
        self.device.use()
        self._last_run = press
        try:
            with self.own_changes():
                action()
        except ChangeError as error:
            # Whoever taps a keypad is looking at the cards, and would miss a passing message.
            if error.problem in TOO_LATE or (press and press.repeatable):
                self._messages.lose_tap(press.name if press else "", reason(error))
            else:
                self._messages.say(reason(error), bad=True)
        except UserError as error:
            self._messages.say(reason(error), bad=True)
        except ShownAtField:
            pass
        except OSError as error:
            if press and press.repeatable:
                self._messages.lose_tap(press.name, files.save_failure(error))
            else:
                self._messages.current = failed_save(error, action)
        except Exception as error:
            self.display.fail(error)
        self.display.redraw_if_changed()
