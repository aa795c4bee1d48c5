"""The offer to put the offline app on the home screen."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.shell.browser import Facts, Install, Offline
from dos_app.shell.sharing import page_gesture
from dos_app.shell.visit import Visit
from dos_app.ui.layout import frame, header, numbered
from dos_app.ui.look import colors, look
from dos_app.ui.screen import Screen
from dos_app.ui.widgets import (
    BOLD,
    CENTER,
    MEDIUM,
    Tone,
    button,
    column,
    flow,
    icon,
    menu_row,
    note,
    only_gesture,
    panel,
    remark,
    row,
    spoken,
    text,
)


def can_install(facts: Facts) -> bool:
    return facts.install not in (None, Install.INSTALLED)


def install_offer(visit: Visit) -> ft.Control | None:
    """For the screen on which the first game is set up."""
    facts = visit.facts
    if facts.install is Install.INSTALLED and facts.installs_apart:
        return remark(_("Played in the browser before? Bring those games over in History, Backup."))
    if not can_install(facts) or facts.install_dismissed:
        return None
    later = button(_("Not now"), partial(_dismiss, visit), Tone.PLAIN, most=1.4)
    title = text(_("Put it on your home screen"), 16, weight=BOLD, most=1.4)
    words = column([spoken(title, header=True), spoken(note(_why(facts), most=1.4))], 2)
    parts: list[ft.Control]
    if facts.install is Install.PROMPT:
        parts = [words, flow([_install_button(visit), later], 4)]
    else:
        parts = [words, _steps(facts), flow([later], alignment=ft.MainAxisAlignment.END)]
    bottom = 14 if facts.install is Install.PROMPT else 2
    padding, margin = ft.Padding(14, 12, 14, bottom), ft.Margin.only(top=4)
    return panel(column(parts, 8), padding=padding, margin=margin, key="install")


def install_row(visit: Visit) -> ft.Control | None:
    if not can_install(visit.facts):
        return None
    about = _("Put it on your home screen")
    opens = partial(visit.open, InstallScreen(visit))
    return menu_row(ft.Icons.INSTALL_MOBILE, _("Install the app"), opens, about)


def offline_status(facts: Facts) -> ft.Control | None:
    if facts.offline is None:
        return None
    symbol, ink, words = {
        Offline.SAVING: (ft.Icons.DOWNLOADING, colors().muted, _("Saving for offline use…")),
        Offline.READY: (ft.Icons.OFFLINE_PIN, colors().on_good, _("Ready to use offline")),
        Offline.FAILED: (ft.Icons.CLOUD_OFF, colors().on_bad, _("Not yet saved for offline use")),
    }[facts.offline]
    line = row([icon(symbol, ink, 18), text(words, 14, ink, MEDIUM, most=1.4, expand=True)], 6)
    # The page itself tells a screen reader.
    return ft.Semantics(
        content=ft.Container(line, padding=ft.Padding.symmetric(horizontal=4)),
        exclude_semantics=True,
        key="offline",
    )


class InstallScreen(Screen):
    @property
    def gone(self) -> bool:
        return not can_install(self.visit.facts)

    def draw(self) -> ft.Control:
        visit, facts = self.visit, self.visit.facts
        how = flow([_install_button(visit)]) if facts.install is Install.PROMPT else _steps(facts)
        body = [
            self._games() if self.session.has_games else None,
            panel(column([spoken(text(_why(facts), 15)), how], 12)),
            offline_status(facts),
        ]
        return frame(visit, header(_("Install the app"), back=visit.back), body)

    def _games(self) -> ft.Control:
        if not self.visit.facts.installs_apart:
            title = _("Your games come along")
            how = [spoken(note(_("The installed app and this browser share their storage.")))]
        else:
            title = _("Your games do not come along by themselves")
            steps = [
                _("Make a backup here, and save it to Files."),
                _("Install the app, and open it from the home screen."),
                _("There, go to History, then Backup, and tap Restore."),
            ]
            back_up = button(_("Make a backup"), self._open_backup, symbol=ft.Icons.SAVE_ALT)
            how = [numbered(steps), flow([back_up])]
        return panel(column([spoken(text(title, 16, weight=BOLD, most=1.5), header=True), *how]))

    def _open_backup(self) -> None:
        from dos_app.history.backup import BackupScreen

        self.visit.open(BackupScreen(self.visit))


def _why(facts: Facts) -> str:
    if facts.installs_apart:
        return _("In a tab, Safari may erase your games after seven days without a visit.")
    return _("It opens with one tap, and the browser is less likely to clear your games.")


def _install_button(visit: Visit) -> ft.Control:
    return button(
        _("Install"),
        only_gesture,
        Tone.SOFT,
        symbol=ft.Icons.INSTALL_MOBILE,
        most=1.4,
        gesture=page_gesture(visit, "install", lambda _outcome: None),
    )


def _steps(facts: Facts) -> ft.Control:
    if facts.install is Install.IPHONE:
        steps = [
            (ft.Icons.IOS_SHARE, _("Tap Share, in the bar or its menu")),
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
    caption = text(f"{number}. {words}", 14, weight=MEDIUM, most=1.4, expand=True)
    return spoken(row([picture, caption], 10))


def _dismiss(visit: Visit) -> None:
    assert visit.browser
    visit.browser.dismiss_install()
    visit.say(_("You can install it later, from Settings."))
