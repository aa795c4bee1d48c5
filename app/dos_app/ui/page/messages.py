"""Holds the messages that one page is showing to its user."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from dos_app.i18n import _, ngettext
from dos_app.ui.widgets.basics import Action
from dos_app.words import files
from dos_app.words.cards import listed
from dos_storage.model.change import Step

MESSAGE_SECONDS = 8
UNDO_SECONDS = 15
MOST_TAPS_NAMED = 6


@dataclass(frozen=True, eq=False)
class Message:
    """The words of one message, with the caption and action of its button, if it has one."""

    words: str
    bad: bool = False
    caption: str = ""
    action: Action | None = None
    step: Step | None = None  # the step that it reports, which Undo can take back
    holds: Callable[[], bool] | None = None  # of a question: whether it still stands


def failed_save(error: OSError, retry: Action) -> Message:
    words = files.save_failure(error) + " " + _("What you entered is still here.")
    return Message(words, True, _("Retry"), retry)


class Messages:
    """Keeps the current message, which the next tap clears, and lost taps, which wait for OK."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self.current: Message | None = None
        self.standing: Message | None = None  # a warning to show whenever there is no other
        self._lost_taps: list[str] = []  # by the control's name, or "" where that is not known
        self._why_lost = ""
        self._redraw = redraw
        self._loop = asyncio.get_running_loop()

    @property
    def is_asking(self) -> bool:
        return bool(self.current and self.current.holds)

    @property
    def about_lost_taps(self) -> Message | None:
        if not (count := len(self._lost_taps)):
            return None
        if all(self._lost_taps) and count <= MOST_TAPS_NAMED:
            taps = listed([_("“{name}”").format(name=name) for name in self._lost_taps])
        else:
            taps = ngettext("{count} tap", "{count} taps", count).format(count=count)
        said = ngettext("{taps} did not count.", "{taps} did not count.", count).format(taps=taps)
        return Message(f"{said} {self._why_lost}", True, _("OK"), self._lost_taps.clear)

    def lose_tap(self, name: str, why: str) -> None:
        self._lost_taps.append(name)
        self._why_lost = why

    def say(self, words: str, *, bad: bool = False, step: Step | None = None) -> None:
        message = self.current = Message(words, bad, step=step)

        def expire() -> None:
            if self.current is message:
                self.current = None
                self._redraw()

        seconds = UNDO_SECONDS if step else MESSAGE_SECONDS
        self._loop.call_later(max(seconds, len(words) / 8), expire)

    def ask(self, question: str, caption: str, action: Action, holds: Callable[[], bool]) -> None:
        """Show a question until `holds` is false. Any other tap is taken as a no."""
        self.current = Message(question, False, caption, action, holds=holds)

    def update(self, standing: Message | None) -> None:
        self.standing = standing
        if self.current and self.current.holds and not self.current.holds():
            self.current = None
