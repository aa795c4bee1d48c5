"""Language, text size, and installing the app."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import LANGUAGES, _, has_catalog
from dos_app.screens.shared.settings.install import install_row, offline_status
from dos_app.session.players import change_settings
from dos_app.ui.frame.layout import frame, grid, header
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import (
    CENTER,
    MEDIUM,
    Action,
    column,
    note,
    panel,
    remark,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import chip
from dos_app.ui.widgets.look import colors, look
from dos_app.words.dates import percent
from dos_app.words.names import language_name

TEXT_SIZES = (100, 125, 150, 200)
TWO_COLUMNS_FROM, FOUR_SIZES_FROM = 280, 440  # pixels of width, at the usual text size


def _title(words: str) -> ft.Control:
    return spoken(text(words, 14, colors().muted, MEDIUM))


def _cell(caption: str, action: Action, is_chosen: bool) -> ft.Control:
    padding = ft.Padding.symmetric(horizontal=4, vertical=13)
    return chip(caption, action, is_chosen, alignment=CENTER, padding=padding)


class SettingsScreen(Screen):
    """The Settings screen. A guest's choices apply only to their own phone."""

    can_be_interrupted = True
    _fetching: asyncio.Task[None] | None = None  # a language

    def draw(self) -> ft.Control:
        settings, change = self.ui.device.settings, self._change
        sizes = [
            _cell(percent(size / 100), partial(change, text_size=size), settings.text_size == size)
            for size in TEXT_SIZES
        ]
        across = 4 if look().pane_width / look().scale >= FOUR_SIZES_FROM else 2
        translated = _(
            "The translations were made by an AI model. If one is wrong, "
            "please open an issue on the DOS Companion project's page."
        )
        body = [
            panel(column([_title(_("Text size")), *grid(sizes, across)])),
            panel(column([self._languages(), spoken(note(translated))])),
            install_row(self.ui),
            offline_status(self.ui.device.facts),
            remark(_("Light and dark follow the device.")),
            remark(_("DOS is a trademark of Mattel, which has no part in this app.")),
        ]
        return frame(self.ui, header(_("Settings"), back=self.ui.nav.back), body[:2], side=body[2:])

    def _languages(self) -> ft.Control:
        """The device's own first, and then even columns, which are easier to run an eye down."""
        chosen = self.ui.device.settings.language

        def choice(code: str | None) -> ft.Control:
            name = language_name(code) if code else _("Same as device")
            return _cell(name, partial(self._choose_language, code), chosen == code)

        width = look().width / 2 if look().wide else look().width
        across = 2 if width / look().scale >= TWO_COLUMNS_FROM else 1
        cells = [ft.Container(choice(code), expand=True) for code in LANGUAGES]
        rows = [row(cells[n : n + across]) for n in range(0, len(cells), across)]
        return column([_title(_("Language")), choice(None), *rows])

    def _choose_language(self, chosen: str | None) -> None:
        """The offline app has only the language in use, and fetches another first."""
        ui, code = self.ui, chosen or self.ui.device.language
        load = ui.device.host.load_language
        if self._fetching:
            self._fetching.cancel()  # the last choice counts
        if load is None or has_catalog(code):
            self._change(language=chosen)
            return

        def finish(has_arrived: bool) -> None:
            if not has_arrived:
                words = _("{language} is not on this phone yet. Try again with a connection.")
                raise UserError(words.format(language=language_name(code)))
            self._change(language=chosen)

        async def fetch() -> None:
            ui.taps.follow_up(partial(finish, await load(code)))

        ui.messages.say(_("Fetching {language}…").format(language=language_name(code)))
        self._fetching = ui.display.spawn(fetch())

    def _change(self, **values: Any) -> None:
        device = self.ui.device
        if device.host.keeps_settings:
            self.ui.apply(change_settings, **values)
        else:
            device.guest_settings = replace(device.guest_settings, **values)
