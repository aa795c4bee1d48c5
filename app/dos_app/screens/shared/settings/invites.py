"""The QR codes that bring other phones to the table."""

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import frame, header, tabs
from dos_app.ui.page.host import Invite
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import column, note, panel, spoken, text
from dos_app.ui.widgets.qr_code import qr_code


class InvitesScreen(Screen):
    """The screen of QR codes. It shows one at a time, so a watcher cannot scan the other."""

    chosen = 0

    @property
    def stays_awake(self) -> bool:
        return True

    def draw(self) -> ft.Control:
        invites = sorted(self.ui.device.host.invites, key=lambda invite: invite.can_score)
        # Translators: a verb: follow the scores, without changing them.
        watch = _("Watch")
        captions = [_("Keep score") if invite.can_score else watch for invite in invites]
        top = header(_("Share the table"), _("For phones on the same network"), self.ui.nav.back)
        choice = tabs(captions, self.chosen, self._choose) if len(invites) > 1 else None
        return frame(self.ui, top, [choice, _invite(invites[self.chosen])])

    def _choose(self, index: int) -> None:
        self.chosen = index


def _invite(invite: Invite) -> ft.Control:
    if invite.can_score:
        about = _("Whoever scans this can enter and change scores.")
    else:
        about = _("Whoever scans this can follow the scores and use the referee.")
    return panel(
        column(
            [
                qr_code(invite.url, 240),
                spoken(text(about, text_align=ft.TextAlign.CENTER)),
                spoken(note(invite.url, selectable=True, text_align=ft.TextAlign.CENTER)),
            ]
        )
    )
