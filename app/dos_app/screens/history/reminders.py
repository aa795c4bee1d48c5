"""History's reminders. Each screen that they open is imported only then."""

from functools import partial

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.screens.shared.group_offer import GroupOffer
from dos_app.screens.shared.settings.install import can_install, has_played, install_offer
from dos_app.session import backups
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import text
from dos_app.ui.widgets.buttons import Tone, button, icon_button, menu_row, pressable
from dos_app.ui.widgets.look import colors
from dos_app.words.games import last_backup


class Reminders:
    """What waits for the user in History: copies to compare, a backup, and deleted games."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._conflicts = 0
        self._group_offer = GroupOffer(ui)
        self._is_backup_due = self._has_deleted = self._offers_install = False

    def update(self) -> None:
        ui, stored = self._ui, self._ui.stored
        if ui.can_score:
            after_games = 3 if ui.device.host.in_browser_storage else 10
            self._conflicts = len(backups.conflicts(stored))
            self._is_backup_due = backups.is_due(stored, after_games, ui.now())
            self._has_deleted = bool(stored.deleted())
            self._group_offer.update()
            self._offers_install = can_install(ui.device.facts) and has_played(stored)

    def draw(self) -> list[ft.Control | None]:
        return [
            _compare_copies(self._ui, self._conflicts) if self._conflicts else None,
            _backup_due(self._ui) if self._is_backup_due else None,
            self._group_offer.draw(),
            install_offer(self._ui) if self._offers_install and not self._is_backup_due else None,
        ]

    def recently_deleted(self, as_icon: bool = False) -> ft.Control | None:
        def show() -> None:
            from dos_app.screens.history.deleted import RecentlyDeleted

            self._ui.nav.open(RecentlyDeleted(self._ui))

        if not self._has_deleted:
            return None
        name, symbol = _("Recently deleted"), ft.Icons.RESTORE_FROM_TRASH_OUTLINED
        if as_icon:
            return icon_button(symbol, name, show)
        return button(name, show, Tone.PLAIN, symbol=symbol)


def open_backup(ui: Ui) -> None:
    from dos_app.screens.shared.backup import screen

    screen.open_backup(ui)


def _compare_copies(ui: Ui, count: int) -> ft.Control:
    def show() -> None:
        from dos_app.screens.shared.backup.copies import CompareCopies

        ui.nav.open(CompareCopies(ui))

    about = ngettext("{count} game has two copies", "{count} games have two copies", count)
    return menu_row(
        ft.Icons.DIFFERENCE_OUTLINED,
        _("Compare the copies"),
        show,
        about.format(count=count),
        key="conflicts",
        border=ft.Border.all(1.5, colors().accent),
    )


def _backup_due(ui: Ui) -> ft.Control:
    now = ui.now()
    last = backups.last_backup(ui.stored, now)
    # Translators: {last_backup} is "No backup yet", or "Last backup: " and a date.
    words = _("{last_backup}. Make one?")
    if last:
        words = _("{last_backup}. Games have changed since. Make one?")
    words = words.format(last_backup=last_backup(last, now))
    return pressable(
        text(words, 14, colors().on_gold, max_scale=1.5),
        partial(open_backup, ui),
        padding=ft.Padding.symmetric(horizontal=14, vertical=13),
        bgcolor=colors().gold,
        border_radius=18,
        key="due",
    )
