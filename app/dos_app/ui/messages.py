"""The strip that says what has just happened, or what could not be saved."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import flet as ft

from dos_app.i18n import _
from dos_app.ui.look import colors, look
from dos_app.ui.widgets import MEDIUM, Action, Tone, button, column, panel, row, spoken, text
from dos_app.words import files

if TYPE_CHECKING:
    from dos_app.shell.visit import Visit


@dataclass(frozen=True, eq=False)
class Message:
    words: str
    bad: bool = False
    caption: str = ""
    action: Action | None = None
    lasts_until: float = 0  # before this, on the event loop's clock, other taps leave it be


def failed_save(error: OSError, retry: Action) -> Message:
    words = files.save_failure(error) + " " + _("What you entered is still here.")
    return Message(words, True, _("Retry"), retry)


def messages(visit: "Visit") -> list[ft.Control]:
    """The most pressing message only: a small screen has room for one."""
    session = visit.session
    message = visit.message
    if not (message and message.bad) and visit.host.can_score:
        if session.unsaved:
            message = failed_save(session.unsaved.error, session.retry)
        elif session.notices and message is None:
            first, *more = session.notices
            words = files.notice(first) + (f" (+{len(more)})" if more else "")
            message = Message(words, True, _("OK"), session.dismiss_notices)
    return [strip(message)] if message else []


def strip(message: Message) -> ft.Control:
    palette = colors()
    fill, ink = (palette.bad, palette.on_bad) if message.bad else (palette.ink, palette.page)
    cramped = look().short or (look().height < 640 and len(message.words) > 70)
    words = text(message.words, 14, ink, MEDIUM, most=1 if cramped else 1.25)
    said = spoken(column([words]), message.words, live_region=True, expand=True)
    act = button(message.caption, message.action, Tone.SOFT, most=1.15) if message.action else None
    padding = ft.Padding.only(left=14, right=6, top=6, bottom=6) if act else 12
    return panel(row([said, act]), fill, padding=padding, key="message")
