"""Send: some games as a code and a link, or as a file where no link would work."""

import asyncio
from itertools import islice
from urllib.parse import urlsplit

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.export import BACKUP, Export
from dos_app.screens.shared.backup.report import Report
from dos_app.screens.shared.send.address import AddressScreen
from dos_app.screens.shared.settings.invites import InvitesScreen
from dos_app.ui.frame.layout import MARGIN, empty_state, frame, header
from dos_app.ui.frame.sharing import copy_button, share_button
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.slices import AT_ONCE, PAUSE_SECONDS, with_progress
from dos_app.ui.widgets.basics import BOLD, CENTER, centered, column, panel, row, spoken
from dos_app.ui.widgets.buttons import Tone, big_button, menu_row
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.qr_code import qr_code
from dos_storage.exchange.link.sending import Parcel, as_file, as_link
from dos_storage.work import Work

LONGEST_CODE = 1800  # characters, or QR version 25; a denser code is too fine for a phone's screen
LARGEST_SIDE = 480


class SendScreen(Screen):
    """The screen that sends some games. A subclass says which, and names them."""

    full = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.link: str | None = None
        self.parcel: Parcel | None = None  # gathered only if there is an address to link to
        self._seen: object = None
        self._report: Report | None = None  # of the gathering, or of the file
        self._task: asyncio.Task[None] | None = None

    def gather(self) -> Work[Parcel]:
        raise NotImplementedError

    def titles(self) -> tuple[str, str]:
        """The header's title and subtitle."""
        raise NotImplementedError

    @property
    def can_be_interrupted(self) -> bool:
        return True  # so a game that is sent back opens at once

    @property
    def stays_awake(self) -> bool:
        return self._has_code

    @property
    def _address(self) -> str | None:
        facts = self.ui.device.facts
        return facts.address or facts.given_address

    @property
    def _has_code(self) -> bool:
        return self.link is not None and len(self.link) <= LONGEST_CODE

    def update(self) -> None:
        """Make the link again whenever something that it may hold has changed."""
        address = self._address
        seen = address and (address, self.stored.version, self.stored.table.half_entered)
        if seen == self._seen:
            return
        self.leave()
        self._seen, self.parcel, self.link, self._report = seen, None, None, None
        if address:
            work = self._making_link(address)
            share = max(islice(work, AT_ONCE), default=0)
            if self.parcel is None:
                self._report = _gathering(share)
                self._task = self.ui.display.spawn(self._go_on(work))

    def leave(self) -> None:
        if self._task:
            self._task.cancel()

    def draw(self) -> ft.Control:
        ui = self.ui
        top = header(*self.titles(), ui.nav.back)
        report = self._report.draw() if self._report else None
        if self._address and self.parcel is None:
            return frame(ui, top, [report])
        if self.link is None:
            return self._without_link(top, report)
        holds = _("The link holds the names, cards and notes. It goes through no server.")
        about = [_small_print(holds), *self._other_ways()]
        share = share_button(ui, _("Share link"), self.link, Tone.MAIN, expand=1)
        copy = copy_button(
            ui, _("Copy link"), self.link, Tone.SOFT if share else Tone.MAIN, expand=1
        )
        buttons = row([copy, share])
        if not self._has_code:
            how = self._only_here() or _("Send the link instead, in a chat or an email.")
            why = empty_state(ft.Icons.LINK, _("Too big for a QR code"), how)
            return frame(ui, top, [why, *about], [buttons])
        if look().wide and look().short:  # on a phone on its side, the code takes the whole height
            code = qr_code(self.link, min(look().height - 2 * MARGIN, look().width // 2))
            rest = ft.Container(frame(ui, top, [self._how_to_scan(), *about], [buttons]), expand=1)
            return ft.Container(row([code, rest], 0), padding=ft.Padding.only(left=MARGIN))
        side = min(look().width - 2 * MARGIN, max(296, look().height - 240), LARGEST_SIDE)
        shown = panel(column([qr_code(self.link, side), self._how_to_scan()], 0), padding=0)
        whole = frame(ui, top, [shown, *about], [buttons])
        return ft.Container(ft.Container(whole, width=side + 2 * MARGIN), alignment=CENTER)

    def _without_link(self, top: ft.Control, report: ft.Control | None) -> ft.Control:
        title, why = _("No link from here"), _("This app has no web address for a link to open.")
        if self._address:
            title, why = _("Too big for a link"), _("Send a file of just these games instead.")
        body = [
            report or empty_state(ft.Icons.DESCRIPTION_OUTLINED, title, why),
            _small_print(_("On the other phone, open History, then Backup, and import the file.")),
            _small_print(
                _("The file holds the names, cards and notes. It does not count as a backup.")
            ),
            *self._other_ways(),
        ]
        is_busy = self._task is not None and not self._task.done()
        send = big_button(_("Send as a file"), None if is_busy else self._send_file)
        return frame(self.ui, top, body, [send])

    def _how_to_scan(self) -> ft.Control:
        title, about = _("Only for this device"), self._only_here()
        if not about:
            title = _("Point any phone's camera here")
            about = _(
                "They see the scores at once, with no app. "
                "With the app, they can keep them or take over the scoring."
            )
        words = [
            centered(title, 16, weight=BOLD, max_scale=1.4),
            centered(about, 14, colors().muted, max_scale=1.4),
        ]
        return spoken(ft.Container(column(words, 2), padding=ft.Padding(14, 8, 14, 12)))

    def _only_here(self) -> str:
        """A warning if the address is one that every device takes to mean itself."""
        host = urlsplit(self._address or "").hostname or ""
        if f".{host}".endswith(".localhost") or host in ("127.0.0.1", "0.0.0.0", "::1"):
            return _("Only this device can open the link, as the app's address is {host}.").format(
                host=host
            )
        return ""

    def _other_ways(self) -> list[ft.Control]:
        ui, facts, rows = self.ui, self.ui.device.facts, []

        def way(screen: type[Screen], symbol: ft.IconData, title: str, about: str) -> None:
            rows.append(menu_row(symbol, title, lambda: ui.nav.open(screen(ui)), about))

        if ui.device.host.invites:
            about = _("Show a QR code for other phones")
            way(InvitesScreen, ft.Icons.QR_CODE_2, _("Share the table"), about)
        if ui.device.browser and not facts.address:
            about = facts.given_address or _("If you have published the app, links can open there")
            way(AddressScreen, ft.Icons.LANGUAGE, _("Address for links"), about)
        return rows

    def _making_link(self, address: str) -> Work[None]:
        parcel = yield from self.gather()
        self.parcel, self.link = parcel, as_link(parcel, address, self.ui.now())

    async def _go_on(self, work: Work[None]) -> None:
        await asyncio.sleep(PAUSE_SECONDS)  # the screen goes first
        await with_progress(work, lambda share: self._show(_gathering(share)))
        self._task = None
        self._show(None)

    def _making_file(self) -> Work[bytes]:
        return as_file(self.parcel or (yield from self.gather()))

    def _send_file(self) -> None:
        kind = BACKUP._replace(suffix="games.json", making=lambda _stored: self._making_file())
        self._task = self.ui.display.spawn(Export(self.ui, kind, self._show).run())

    def _show(self, report: Report | None) -> None:
        self._report = report
        self.ui.display.redraw()


def _small_print(words: str) -> ft.Control:
    margin = ft.Margin.symmetric(horizontal=14)
    return spoken(centered(words, 14, colors().muted, max_scale=1.4, margin=margin))


def _gathering(share: float) -> Report:
    return Report(_("Gathering the games…"), progress=share)
