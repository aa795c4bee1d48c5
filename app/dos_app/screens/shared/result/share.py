"""A picture of a result, made on the device, and the ways to send it or its words."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import MARGIN, frame, header
from dos_app.ui.frame.sharing import copy_button, share_button
from dos_app.ui.frame.transfer import (
    MadeFile,
    file_name,
    hold_for_sharing,
    save_file,
    share_gesture,
)
from dos_app.ui.page.browser import GestureResult
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    Action,
    centered,
    column,
    heading,
    panel,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import Tone, big_button, captioned_button, only_gesture
from dos_app.ui.widgets.look import colors, current_look, look
from dos_app.words import files

WIDTH = 400  # as it is laid out on every device
PIXELS = 1200  # across, in the file
DRAWING_SECONDS = 0.4  # for the client to draw the picture
TRIES = 3

Picture = Callable[[float], Sequence[ft.Control | None]]  # its parts, for a width


class SharePicture(Screen):
    """The screen that shows a picture, captures it as a PNG, and shares or saves it."""

    full = True

    def __init__(
        self,
        ui: Ui,
        picture: Picture,
        words: str,
        more: Callable[[], ft.Control | None] = lambda: None,
        until_ready: Callable[[], Awaitable[None]] | None = None,
        send_games: Action | None = None,
    ) -> None:
        """`more` draws any other way to send the result. `until_ready` waits for late figures."""
        super().__init__(ui)
        self._picture, self._words, self._more = picture, words, more
        self._until_ready, self._send_games = until_ready, send_games
        self._shot = ft.Ref[ft.Screenshot]()
        self._height: float = 2 * WIDTH  # until the client has measured it
        self._png: bytes | None = None
        self._on_page: MadeFile | None = None  # ready for the share sheet
        self._fonts = ui.device.facts.fonts
        self._making = ui.display.spawn(self._make())

    def update(self) -> None:
        """Make the picture again when a font arrives, as until then its names were boxes."""
        if (fonts := self.ui.device.facts.fonts) != self._fonts:
            self._making.cancel()
            self._fonts, self._png, self._on_page = fonts, None, None
            self._making = self.ui.display.spawn(self._make())

    def leave(self) -> None:
        self._making.cancel()

    def draw(self) -> ft.Control:
        ui = self.ui
        rounded = ft.Container(
            self._shrunk_picture(), border_radius=18, clip_behavior=ft.ClipBehavior.ANTI_ALIAS
        )
        framed = ft.Container(rounded, bgcolor=colors().edge, padding=1, border_radius=19)
        shown = row([framed], alignment=ft.MainAxisAlignment.CENTER, key="picture")
        side = [
            heading(_("Or as text")),
            spoken(panel(text(self._words, max_scale=1.6, selectable=True)), self._words),
            row(
                [
                    copy_button(ui, _("Copy text"), self._words, expand=1),
                    share_button(ui, _("Share text"), self._words, expand=1),
                ]
            ),
            self._more(),
        ]
        send = self._send_games and captioned_button(
            ft.Icons.QR_CODE, _("Send"), _("Send these games"), self._send_games
        )
        top = header(_("Share the result"), back=ui.nav.back, actions=[send] if send else [])
        return frame(
            ui,
            top,
            [spoken(shown, _("The picture to share"), image=True)],
            [self._send()],
            side=side,
        )

    def _shrunk_picture(self) -> ft.Control:
        """The picture, shrunk to fit the screen. Flet has no box that does this by itself."""
        with _as_picture():
            mark = centered("DOS Companion", 12, colors().muted, BOLD)
            parts = column([*self._picture(WIDTH - 2 * MARGIN), mark])
            drawn = ft.Container(parts, width=WIDTH, padding=MARGIN, bgcolor=colors().page)
        fit = min(1, (look().pane_width - 2 * MARGIN - 2) / WIDTH)
        shrunk = ft.Container(
            ft.Screenshot(drawn, ref=self._shot),
            left=0,
            top=0,
            scale=ft.Scale(fit, alignment=ft.Alignment.TOP_LEFT),
        )
        drawn.on_size_change = self._measured
        return ft.Stack([shrunk], width=WIDTH * fit, height=self._height * fit)

    def _measured(self, event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.height != self._height:
            self._height = event.height
            self.ui.display.redraw()

    def _send(self) -> ft.Control:
        ui, file = self.ui, self._on_page

        def save() -> None:
            ui.display.spawn(self._save())

        waiting = None if self._making.done() else ft.Icons.HOURGLASS_EMPTY
        if not ui.device.facts.shares_files:
            return big_button(_("Save picture"), save, symbol=waiting or ft.Icons.SAVE_ALT)
        gesture = share_gesture(ui, file, self._shared) if file else None
        share = big_button(
            _("Share"),
            only_gesture if file else None,
            gesture=gesture,
            symbol=waiting,
            expand=1,
        )
        return row([big_button(_("Save picture"), save, Tone.SOFT, expand=1), share])

    async def _make(self) -> None:
        """Capture the picture in advance, since a share sheet opens only inside a tap."""
        if self._until_ready:
            await self._until_ready()
            self.ui.display.redraw()
        for _try in range(TRIES):
            await asyncio.sleep(DRAWING_SECONDS)
            self.ui.device.use()
            try:
                if shot := self._shot.current:
                    # The client refuses a whole number.
                    self._png = await shot.capture(pixel_ratio=PIXELS / WIDTH - 1e-6)
                    break
            except (RuntimeError, TimeoutError):
                continue
        if self._png is None:
            self.ui.messages.say(
                _("The app could not make the picture. Send the text instead."), bad=True
            )
        elif self.ui.device.facts.shares_files:
            try:
                await hold_for_sharing(self.ui, file := self._as_file(self._png))
                self._on_page = file
            except OSError:
                self._shared(GestureResult.FAILED)
        self.ui.display.redraw()

    def _as_file(self, png: bytes) -> MadeFile:
        return MadeFile(file_name(self.ui.now(), "png"), "image/png", png)

    def _shared(self, outcome: GestureResult) -> None:
        if outcome is GestureResult.FAILED:
            self.ui.messages.say(_("Sharing did not work. Save the picture instead."), bad=True)

    async def _save(self) -> None:
        ui = self.ui
        while not self._making.done():
            await asyncio.wait([self._making])
        if self._png is None:
            return
        try:
            outcome = await save_file(ui, self._as_file(self._png))
        except OSError as error:
            ui.messages.say(files.save_failure(error), bad=True)
        else:
            if outcome is not GestureResult.CANCELLED:
                is_known = outcome is GestureResult.DONE
                ui.messages.say(_("Saved") if is_known else _("Check your downloads"))
        ui.display.redraw()


@contextmanager
def _as_picture() -> Iterator[None]:
    """Draw with one fixed look, whatever the device's width, theme and text size."""
    token = current_look.set(replace(look(), dark=False, scale=1, width=WIDTH, height=740))
    try:
        yield
    finally:
        current_look.reset(token)
