"""What one page is telling its user."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from dos_app.i18n import _
from dos_app.ui.widgets import Action
from dos_app.words import files
from dos_storage.change import Step
from dos_storage.problems import Notice

MESSAGE_SECONDS = 8
UNDO_SECONDS = 15


@dataclass(frozen=True, eq=False)
class Message:
    words: str
    bad: bool = False
    caption: str = ""
    action: Action | None = None
    step: Step | None = None  # that it tells of, and that Undo can take back
    holds: Callable[[], bool] | None = None  # of a question: whether it still stands


def failed_save(error: OSError, retry: Action) -> Message:
    words = files.save_failure(error) + " " + _("What you entered is still here.")
    return Message(words, True, _("Retry"), retry)


class Messages:
    """One at a time, and the next tap clears it."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self.current: Message | None = None
        self.dismissed: set[Notice] = set()
        self._redraw = redraw
        self._loop = asyncio.get_running_loop()

    @property
    def is_asking(self) -> bool:
        return bool(self.current and self.current.holds)

    def say(self, words: str, *, bad: bool = False, step: Step | None = None) -> None:
        message = self.current = Message(words, bad, step=step)

        def expire() -> None:
            if self.current is message:
                self.current = None
                self._redraw()

        seconds = UNDO_SECONDS if step else MESSAGE_SECONDS
        self._loop.call_later(max(seconds, len(words) / 8), expire)

    def ask(self, question: str, caption: str, action: Action, holds: Callable[[], bool]) -> None:
        """It is withdrawn once `holds` is false. Any other tap is the answer no."""
        self.current = Message(question, False, caption, action, holds=holds)

    def update(self, notices: list[Notice]) -> None:
        self.dismissed &= set(notices)
        if self.current and self.current.holds and not self.current.holds():
            self.current = None
