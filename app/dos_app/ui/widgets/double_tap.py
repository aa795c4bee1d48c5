"""The one gate for double taps. Every press of a control goes through it."""

import math
from typing import NamedTuple

DOUBLE_TAP_SECONDS = 0.4
FINGER_PIXELS = 24  # how far apart the two taps of a finger may land
MOUSE_PIXELS = 4


class Touch(NamedTuple):
    """When and where a press was made. A key or a script has no `spot`."""

    time: float
    spot: tuple[float, float] | None = None
    reach: float = FINGER_PIXELS


class Press(NamedTuple):
    """What was pressed. A `repeatable` control, such as a card key, is meant to be tapped fast."""

    control: object
    name: str = ""
    screen: object = None  # None for a control that is on every screen, such as a tab
    repeatable: bool = False


class DoubleTapGate:
    """Drops a press that comes within 0.4 s of the last, on the same spot or the same control.

    The spot matters because the first tap often puts another button, or a key, under the finger.
    Nothing is dropped after a press of a `repeatable` control, while the screen stays the same.
    """

    def __init__(self) -> None:
        self._last = Press(None)  # the latest press that counted
        self._last_touch = Touch(-math.inf)

    def admits(self, press: Press, touch: Touch) -> bool:
        if self._is_second_tap(press, touch):
            return False
        self._last, self._last_touch = press, touch
        return True

    def _is_second_tap(self, press: Press, touch: Touch) -> bool:
        last, last_touch = self._last, self._last_touch
        if not 0 <= touch.time - last_touch.time < DOUBLE_TAP_SECONDS:
            return False
        if last.repeatable and last.screen is press.screen:
            return False
        if press.control == last.control:
            return True
        if touch.spot and last_touch.spot:
            return math.dist(touch.spot, last_touch.spot) < touch.reach
        return bool(press.name) and press.name == last.name and not press.repeatable
