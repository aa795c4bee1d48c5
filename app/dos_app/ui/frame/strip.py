"""The strip that says what has just happened, or what could not be read or saved."""

from dataclasses import replace
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.undo import take_step
from dos_app.ui.page.messages import Message, failed_save
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import MEDIUM, column, icon, panel, row, spoken, text
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.look import colors, look
from dos_storage.model.change import Step

CORNER = 6  # squarer than any button
BRIEF = 30  # letters, in a message and its button together


def messages(ui: Ui) -> ft.Control:
    """Any lost taps, and the most pressing message: a small screen has room for no more.

    They share one control that is always there. If it came and went, Flet would replace the
    buttons after it, and a tap on its way to one of those would be lost.
    """
    lost, said = messages_to_show(ui)
    strips = [strip(lost, "lost-taps") if lost else None, strip(said) if said else None]
    return column(strips, key="messages", visible=bool(lost or said))


def messages_to_show(ui: Ui) -> tuple[Message | None, Message | None]:
    return ui.messages.about_lost_taps, _most_pressing(ui)


def _most_pressing(ui: Ui) -> Message | None:
    message = ui.messages.current
    if (failure := ui.scorer.save_failure) and not (message and message.bad):
        message = failed_save(failure.error, failure.retry)
    elif message is None:
        message = ui.messages.about_link or ui.messages.file_warning
    elif message and (step := message.step) and _offers_undo(ui, step):
        message = replace(message, caption=_("Undo"), action=partial(take_step, ui, step, True))
    return message


def strip(message: Message, key: str = "message") -> ft.Control:
    palette = colors()
    fill, ink = (palette.bad, palette.on_bad) if message.bad else (palette.ink, palette.page)
    cramped = look().short or (look().height < 640 and len(message.words) > 70)
    words = text(message.words, 14, ink, MEDIUM, max_scale=1 if cramped else 1.25)
    # Beside its button, large text would be left too narrow a column for a long word.
    is_brief = len(message.caption) <= len("OK") or len(message.words + message.caption) <= BRIEF
    stacked = not is_brief and look().large and look().width < 400
    said = spoken(column([words]), message.words, live_region=True, expand=not stacked)
    act = (
        button(message.caption, message.action, Tone.SOFT, max_scale=1.15)
        if message.action
        else None
    )
    padding = ft.Padding.only(left=14, right=6, top=6, bottom=6) if act else 12
    if stacked:
        return panel(column([said, act]), fill, padding=12, border_radius=CORNER, key=key)
    # Bare words on the ink color would look like the main button.
    is_bare = not (act or message.bad or cramped)
    mark = icon(ft.Icons.INFO_OUTLINE, ink, 20) if is_bare else None
    return panel(row([mark, said, act]), fill, padding=padding, border_radius=CORNER, key=key)


def _offers_undo(ui: Ui, step: Step) -> bool:
    return not ui.nav.top.has_undo and step == ui.stored.steps.next(undo=True)
