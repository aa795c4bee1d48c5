"""Holds the messages that one page is showing to its user."""

import asyncio
from collections import Counter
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
MOST_CAUSES_SHOWN = 2  # of lost taps at once; earlier ones follow after OK


@dataclass(frozen=True, eq=False)
class Message:
    """The words of one message, with the caption and action of its button, if it has one."""

    words: str
    bad: bool = False
    caption: str = ""
    action: Action | None = None
    step: Step | None = None  # the step that it reports, which Undo can take back
    still_applies: Callable[[], bool] | None = None  # of a question: whether it still stands


def failed_save(error: OSError, retry: Action) -> Message:
    words = files.save_failure(error) + " " + _("What you entered is still here.")
    return Message(words, True, _("Retry"), retry)


class Messages:
    """Keeps the current message, which the next tap clears, and lost taps, which wait for OK."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self.current: Message | None = None
        self.file_warning: Message | None = None  # a warning to show whenever there is no other
        self.about_link: Message | None = None  # it outlasts taps, and waits for its own button
        self._lost_taps: dict[str, Counter[str]] = {}  # by why: the taps on each control, by name
        self._redraw = redraw
        self._loop = asyncio.get_running_loop()

    @property
    def is_asking(self) -> bool:
        return bool(self.current and self.current.still_applies)

    @property
    def about_lost_taps(self) -> Message | None:
        latest = list(self._lost_taps.items())[-MOST_CAUSES_SHOWN:]
        said = " ".join(f"{_not_counted(taps)} {why}" for why, taps in latest)
        return Message(said, True, _("OK"), self._acknowledge) if said else None

    def lose_tap(self, name: str, why: str) -> None:
        """`name` is the control's, or "" where that is not known."""
        self._lost_taps[why] = self._lost_taps.pop(why, Counter[str]()) + Counter([name])

    def say(self, words: str, *, bad: bool = False, step: Step | None = None) -> None:
        message = self.current = Message(words, bad, step=step)

        def expire() -> None:
            if self.current is message:
                self.current = None
                self._redraw()

        seconds = UNDO_SECONDS if step else MESSAGE_SECONDS
        self._loop.call_later(max(seconds, len(words) / 8), expire)

    def ask(
        self, question: str, caption: str, action: Action, still_applies: Callable[[], bool]
    ) -> None:
        """Show a question until `still_applies` is false. Any other tap is taken as a no."""
        self.current = Message(question, False, caption, action, still_applies=still_applies)

    def update(self, file_warning: Message | None) -> None:
        self.file_warning = file_warning
        if self.current and self.current.still_applies and not self.current.still_applies():
            self.current = None

    def _acknowledge(self) -> None:
        for why in list(self._lost_taps)[-MOST_CAUSES_SHOWN:]:
            del self._lost_taps[why]


def _not_counted(taps: Counter[str]) -> str:
    count = taps.total()
    if "" in taps or len(taps) > MOST_TAPS_NAMED:
        which = ngettext("{count} tap", "{count} taps", count).format(count=count)
    else:
        # Translators: a button's name, in your language's quotation marks.
        quoted = _("“{name}”").format
        which = listed([quoted(name=n) + (f" ({k}×)" if k > 1 else "") for n, k in taps.items()])
    # Translators: {taps} is as in "2 taps", or the names of buttons.
    return ngettext("{taps} did not count.", "{taps} did not count.", count).format(taps=which)
