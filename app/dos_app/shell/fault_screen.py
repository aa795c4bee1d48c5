"""The screen that is shown after a fault, which is an exception that the app did not expect."""

import flet as ft

from dos_app.i18n import _
from dos_app.shell.back import start_again
from dos_app.ui.frame.layout import empty_state, limited, scrolls
from dos_app.ui.frame.sharing import copy_button
from dos_app.ui.frame.strip import strip
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import column, panel, spoken, text
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.look import colors


def fault_screen(ui: Ui, details: str) -> ft.Control:
    """Draw the apology and its details. It uses nothing of the games, which may be the cause."""
    about = _("The app could not show this screen. Your saved rounds are safe.")
    cause = details.strip().splitlines()[-1]
    body = [
        empty_state(ft.Icons.ERROR_OUTLINE, _("Something went wrong"), about),
        spoken(panel(text(cause, 14, colors().muted, max_scale=1.3, lines=4))),
    ]
    foot = [
        strip(ui.messages.current) if ui.messages.current else None,
        copy_button(ui, _("Copy details"), details),
        big_button(_("Back to the scores"), lambda: start_again(ui)),
    ]
    return limited(column([scrolls(body), *foot, ft.Container()]), 640)
