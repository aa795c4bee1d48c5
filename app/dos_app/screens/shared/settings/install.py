"""The offer to install the offline app."""

from functools import partial
from itertools import islice
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.frame.sharing import page_gesture
from dos_app.ui.page.browser import Facts, Install, Offline
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    CENTER,
    MEDIUM,
    column,
    flow,
    icon,
    panel,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import button, icon_button, menu_row, only_gesture
from dos_app.ui.widgets.look import colors, look
from dos_storage import StoreReader


def can_install(facts: Facts) -> bool:
    return facts.install not in (None, Install.INSTALLED)


def has_played(stored: StoreReader) -> bool:
    """Whether a first game is behind the user, who can now tell if the app is worth keeping."""
    is_playing = stored.game is not None and not stored.game.is_over
    return len([*islice(stored.listing(), 2)]) > is_playing


def before_first_game(ui: Ui) -> ft.Control | None:
    """Only an iPhone is asked this early, as its installed app does not get the tab's games."""
    facts = ui.device.facts
    if facts.install is Install.INSTALLED and facts.installs_apart:
        from dos_app.screens.shared.backup.paste_row import paste_row  # only an iPhone needs it

        title, about = _("Played in the browser before?"), _("Restore a backup of those games")
        symbol = ft.Icons.SETTINGS_BACKUP_RESTORE
        return column([paste_row(ui), menu_row(symbol, title, partial(_open_backup, ui), about)])
    return install_offer(ui) if facts.installs_apart else None


def install_offer(ui: Ui) -> ft.Control | None:
    facts = ui.device.facts
    if not can_install(facts) or facts.install_dismissed:
        return None
    opens = partial(ui.nav.open, InstallScreen(ui))
    offer = menu_row(ft.Icons.INSTALL_MOBILE, _("Install the app"), opens, _why(facts), expand=1)
    later = icon_button(ft.Icons.CLOSE, _("Not now"), partial(_dismiss, ui), colors().muted)
    return panel(row([offer, later], 0), padding=0, key="install")


def install_row(ui: Ui) -> ft.Control | None:
    if not can_install(ui.device.facts):
        return None
    about = _("Open it with one tap")
    opens = partial(ui.nav.open, InstallScreen(ui))
    return menu_row(ft.Icons.INSTALL_MOBILE, _("Install the app"), opens, about)


def offline_status(facts: Facts) -> ft.Control | None:
    if facts.offline is None:
        return None
    symbol, ink, words = {
        Offline.SAVING: (ft.Icons.DOWNLOADING, colors().muted, _("Saving for offline use…")),
        Offline.READY: (ft.Icons.OFFLINE_PIN, colors().on_good, _("Ready to use offline")),
        Offline.FAILED: (ft.Icons.CLOUD_OFF, colors().on_bad, _("Not yet saved for offline use")),
    }[facts.offline]
    line = row([icon(symbol, ink, 18), text(words, 14, ink, MEDIUM, max_scale=1.4, expand=True)], 6)
    # The web page itself tells a screen reader.
    return ft.Semantics(
        content=ft.Container(line, padding=ft.Padding.symmetric(horizontal=4)),
        exclude_semantics=True,
        key="offline",
    )


class InstallScreen(Screen):
    """The screen with this browser's steps for installing, and for taking the games along."""

    _has_games = False

    @property
    def gone(self) -> bool:
        return not can_install(self.ui.device.facts)

    def update(self) -> None:
        self._has_games = self.stored.has_games()

    def draw(self) -> ft.Control:
        ui, facts, has_games = self.ui, self.ui.device.facts, self._has_games
        why = _about(_why(facts))
        if has_games and facts.installs_apart:
            back_up = button(
                _("Make a backup"), self._back_up, symbol=ft.Icons.SAVE_ALT, max_scale=1.4
            )
            apart = _("Your games do not come along by themselves. Save the backup to Files.")
            last = _("Open the app from the home screen, and restore the backup there.")
            body = [
                _section(_("First, back up"), _about(apart), flow([back_up])),
                _section(_("Then install"), why, _how(ui)),
                _section(_("Last, restore"), _about(last)),
            ]
        else:
            body = [_section(_("How to install"), why, _how(ui))]
            if has_games:
                shared = _("The installed app and this browser share their storage.")
                body.append(_section(_("Your games come along"), _about(shared)))
        top = header(_("Install the app"), back=ui.nav.back)
        return frame(ui, top, [*body, offline_status(facts)])

    def _back_up(self) -> None:
        _open_backup(self.ui, export=True)


def _open_backup(ui: Ui, export: bool = False) -> None:
    from dos_app.screens.shared.backup.screen import open_backup

    screen = open_backup(ui)
    if export:
        screen.export()


def _section(title: str, *parts: ft.Control) -> ft.Control:
    return panel(column([_title(title), *parts]))


def _title(words: str, **layout: Any) -> ft.Control:
    return spoken(text(words, 16, weight=BOLD, max_scale=1.4), header=True, **layout)


def _about(words: str) -> ft.Control:
    return spoken(text(words, 16, max_scale=1.6))


def _why(facts: Facts) -> str:
    if facts.installs_apart:
        return _("In a tab, Safari may erase your games after seven days without a visit.")
    return _("It opens with one tap, and the browser is less likely to clear your games.")


def _how(ui: Ui) -> ft.Control:
    if ui.device.facts.install is Install.PROMPT:
        prompt, symbol = page_gesture(ui, "install", lambda _outcome: None), ft.Icons.INSTALL_MOBILE
        install = button(_("Install"), only_gesture, symbol=symbol, max_scale=1.4, gesture=prompt)
        return flow([install])
    if ui.device.facts.install is Install.IPHONE:
        steps = [
            (ft.Icons.IOS_SHARE, _("Tap Share in the browser's toolbar or menu")),
            (ft.Icons.ADD_BOX_OUTLINED, _("Choose Add to Home Screen")),
        ]
    else:
        steps = [
            (ft.Icons.MORE_VERT, _("Open the browser's menu")),
            (ft.Icons.INSTALL_MOBILE, _("Choose Install, or Add to Home screen")),
        ]
    return column([_step(number, *step) for number, step in enumerate(steps, 1)], 6)


def _step(number: int, symbol: ft.IconData, words: str) -> ft.Control:
    side = 44 if look().large else 36
    picture = ft.Container(
        icon(symbol, colors().on_soft, 22),
        width=side,
        height=side,
        alignment=CENTER,
        bgcolor=colors().soft,
        border_radius=10,
    )
    caption = text(f"{number}. {words}", 14, weight=MEDIUM, max_scale=1.4, expand=True)
    return spoken(row([picture, caption], 10))


def _dismiss(ui: Ui) -> None:
    assert ui.device.browser
    ui.device.browser.dismiss_install()
    ui.messages.say(_("You can install it later, from Settings."))
