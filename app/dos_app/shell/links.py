"""Takes the links to games that the web page hands over, without getting in anyone's way."""

from functools import partial

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.link import LinkImport, checked_link
from dos_app.ui.page.messages import Message
from dos_app.ui.page.screen import Ui


def receive_link(ui: Ui, link: str) -> None:
    """Open the link's preview. Where a finger may be busy, only offer to."""
    ui.device.use()
    if isinstance(top := ui.nav.top, LinkImport) and ui.device.link == link:
        return  # the page sends it again after a reload
    ui.device.link = link
    try:
        if not ui.can_score:
            raise UserError(_("This phone only watches, so it cannot keep a game from a link."))
        checked_link(link)
    except UserError as error:
        ui.messages.about_link = Message(str(error), True, _("OK"), partial(_withdraw, ui))
        _forget_link(ui, link)
    else:
        if top.can_be_interrupted and not ui.display.fault:
            _open(ui, link)
        else:
            offer = _("A link is waiting.")
            # Translators: a verb, on a button.
            ui.messages.about_link = Message(offer, False, _("Open"), partial(_open, ui, link))
    ui.display.redraw()


def _open(ui: Ui, link: str) -> None:
    _withdraw(ui)
    if isinstance(ui.nav.top, LinkImport):  # of an earlier link
        ui.nav.back()
    ui.nav.open(LinkImport(ui, link, partial(_forget_link, ui, link)))


def _withdraw(ui: Ui) -> None:
    ui.messages.about_link = None


def _forget_link(ui: Ui, link: str) -> None:
    """Have the web page forget this link, unless it keeps a later one by now."""
    if ui.device.link == link and ui.device.browser:
        ui.device.link = None
        ui.device.browser.send(linkDone=True)
