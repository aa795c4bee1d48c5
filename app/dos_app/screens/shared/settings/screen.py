"""Language, text size, and installing the app."""

from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import LANGUAGES, _
from dos_app.screens.shared.settings.install import install_row, offline_status
from dos_app.session.players import change_settings
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import column, note, panel, remark, spoken
from dos_app.ui.widgets.buttons import chip, choices

TEXT_SIZES = (100, 125, 150, 200)


class SettingsScreen(Screen):
    """The Settings screen. A guest's choices apply only to their own phone."""

    only_shows = True

    def draw(self) -> ft.Control:
        settings, change = self.ui.device.settings, self._change
        sizes = [
            chip(f"{size}%", partial(change, text_size=size), settings.text_size == size)
            for size in TEXT_SIZES
        ]
        languages = [
            chip(name, partial(change, language=code), settings.language == code)
            for code, name in [(None, _("Same as device")), *LANGUAGES.items()]
        ]
        translated = _("Spanish, German and Romanian are model-translated, and may have mistakes.")
        body = [
            panel(choices(_("Text size"), sizes)),
            panel(column([choices(_("Language"), languages), spoken(note(translated))])),
            install_row(self.ui),
            offline_status(self.ui.device.facts),
            remark(_("Light and dark follow the device.")),
            remark(_("DOS is a trademark of Mattel, which has no part in this app.")),
        ]
        return frame(self.ui, header(_("Settings"), back=self.ui.nav.back), body[:2], side=body[2:])

    def _change(self, **values: Any) -> None:
        device = self.ui.device
        if device.host.keeps_settings:
            self.ui.apply(change_settings, **values)
        else:
            device.guest_settings = replace(device.guest_settings, **values)
