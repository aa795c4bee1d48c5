"""Runs what a tap or a key asks for, and turns whatever goes wrong into a message."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dos_app.errors import Refusal
from dos_app.ui.device import Device
from dos_app.ui.display import Display
from dos_app.ui.double_tap import DOUBLE_TAP_SECONDS, DoubleTapGuard
from dos_app.ui.field import ShownAtField
from dos_app.ui.messages import Messages, failed_save
from dos_app.ui.widgets import Action
from dos_app.words.refusals import reason
from dos_rules.refusal import Refused

BUSY_SECONDS = 3  # after a tap, more are likely to follow without a look at the screen
HOLD_SECONDS = 1
FOOT_HEIGHT = 120  # the navigation bar, over a phone's own edge


class Taps:
    def __init__(
        self, device: Device, display: Display, messages: Messages, scene: Callable[[], object]
    ) -> None:
        """`scene` changes whenever other buttons come to lie under the finger."""
        self.running = False  # a change made now is this page's own
        self._device, self._display, self._messages, self._scene = device, display, messages, scene
        self._clock = asyncio.get_running_loop().time
        self._guard = DoubleTapGuard()
        self._paused = False
        self._latest = self._held_until = self._at_foot = float("-inf")
        self._on_keypad = False
        self._last_place: tuple[object, float] = None, float("-inf")

    @property
    def held(self) -> bool:
        """Whether a tap now is probably meant for a keypad that another phone has just closed."""
        return self._clock() < self._held_until

    @property
    def just_at_foot(self) -> bool:
        """Whether a second tap may be about to land at the foot of the screen."""
        return self._clock() - self._at_foot < DOUBLE_TAP_SECONDS

    def hold(self) -> None:
        if self._clock() - self._latest < BUSY_SECONDS:
            self._held_until = self._clock() + HOLD_SECONDS

    def touch(self, x: float, y: float) -> None:
        width, height = self._device.page.width or 0, self._device.page.height or 0
        self._on_keypad = x > width / 2 if width > height else y > height / 2
        if y > height - FOOT_HEIGHT:
            self._at_foot = self._clock()
        self._guard.touch(x, y, self._clock())

    def act(self, action: Action, *, is_key: bool = False) -> None:
        on_keypad, self._on_keypad = self._on_keypad or is_key, False
        self._latest = self._clock()
        with self._guard.tap(self._scene) as is_stray:
            if on_keypad and self.held:
                self.hold()
            elif not (self._paused or is_stray):
                self._run(action)

    def once(self, place: object, action: Action) -> None:
        """For a tap that puts another button in its place, which a double tap must not hit."""
        last, then = self._last_place
        if place != last or self._clock() - then >= DOUBLE_TAP_SECONDS:
            self._last_place = place, self._clock()
            action()

    def vibrate(self) -> None:
        self._device.vibrate()

    def fail(self, error: Exception) -> None:
        self._display.fail(error)

    def follow_up(self, action: Action) -> None:
        """Like `act`, for the late result of an earlier tap."""
        self._display.run(lambda: self._run(action))

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._paused = True
        try:
            yield
        finally:
            self._paused = False

    @contextmanager
    def own_changes(self) -> Iterator[None]:
        self.running = True
        try:
            yield
        finally:
            self.running = False

    def _run(self, action: Action) -> None:
        self._messages.current = None
        self._device.use()
        try:
            with self.own_changes():
                action()
        except (Refusal, Refused) as refusal:
            self._messages.say(reason(refusal), bad=True)
        except ShownAtField:
            pass
        except OSError as error:
            self._messages.current = failed_save(error, action)
        except Exception as error:
            self.fail(error)
        self._display.redraw()
