"""The way to `Paste a link`. New game shows it too, so it imports that screen only when tapped."""

import flet as ft

from dos_app.i18n import _
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.buttons import menu_row


def paste_row(ui: Ui) -> ft.Control:
    def show() -> None:
        from dos_app.screens.shared.backup.importing.link import PasteLink

        ui.nav.open(PasteLink(ui))

    title, about = _("Paste a link"), _("For a game that was sent from another phone")
    return menu_row(ft.Icons.CONTENT_PASTE, title, show, about, label=title, hint=about)
