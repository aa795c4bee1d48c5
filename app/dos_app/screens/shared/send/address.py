"""Where someone whose app runs on a computer gives the address of their published one."""

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import remark
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.field import Field
from dos_storage.exchange.link.address import app_address


class AddressScreen(Screen):
    """The screen that asks for the address. This browser remembers it."""

    full = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._field = Field(ui.device.facts.given_address or "")

    def draw(self) -> ft.Control:
        field = self._field.draw(
            _("Address"),
            self._save,
            keyboard_type=ft.KeyboardType.URL,
            capitalization=ft.TextCapitalization.NONE,
            margin=ft.Margin.only(top=8),
        )
        about = _(
            "The address at which your phones open DOS Companion. "
            "It is not checked, so try a link once. Leave it empty to send files instead."
        )
        top = header(_("Address for links"), back=self.ui.nav.back)
        return frame(self.ui, top, [field, remark(about)], [big_button(_("Save"), self._save)])

    def _save(self) -> None:
        assert self.ui.device.browser
        self.ui.device.browser.remember_address(self._field.read(_checked))
        self.ui.nav.back()


def _checked(typed: str) -> str | None:
    if (address := app_address(typed)) is None and typed.strip():
        raise UserError(_("Type a web address, such as example.org/dos."))
    return address
