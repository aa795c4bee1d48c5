"""Importing a link: the screen to paste one into, its preview, and where its last tap leads."""

from collections.abc import Callable

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.shared.backup.copies import CompareCopies
from dos_app.screens.shared.backup.importing.screen import ImportScreen
from dos_app.screens.shared.entry.screen import EntryScreen
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.navigation import Navigation, Tab
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import remark
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.field import Field
from dos_app.words import arrivals, files, imports
from dos_storage.errors import DataError
from dos_storage.exchange.link.wrapping import unwrap
from dos_storage.merge.verdicts import Restored
from dos_storage.model.change import Step


def checked_link(text: str) -> str:
    """The text, if it holds a whole link. Otherwise it raises a `UserError` with the cause."""
    try:
        unwrap(text)
    except DataError as error:
        raise UserError(files.what_is_wrong(error)) from None
    return text


class PasteLink(Screen):
    """The screen with a field for a link. Every host lets a field take a paste, an iPhone too."""

    full = True
    can_be_interrupted = True  # what it holds is only a copy

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._field = Field()
        ui.display.spawn(self._field.focus_when_drawn())

    def draw(self) -> ft.Control:
        field = self._field.draw(
            _("Link"),
            self._open,
            keyboard_type=ft.KeyboardType.URL,
            capitalization=ft.TextCapitalization.NONE,
            enable_suggestions=False,
        )
        how = _(
            "Paste the link, or the whole message that holds it. On a phone, hold a finger on the"
            " field. You see the game before it is kept."
        )
        top = header(_("Paste a link"), back=self.ui.nav.back)
        body = [ft.Container(height=2), field, remark(how)]  # with room for the floating label
        return frame(self.ui, top, body, [big_button(_("Open the link"), self._open)])

    def _open(self) -> None:
        link = self._field.read(checked_link)
        self.ui.nav.close(self)
        self.ui.nav.open(LinkImport(self.ui, link))


class LinkImport(ImportScreen):
    """The import of a link. It ends at the game, where a file's ends with a report."""

    def __init__(self, ui: Ui, link: str, on_end: Callable[[], None] = lambda: None) -> None:
        """`on_end` is called once the games are stored, or the user has left."""
        super().__init__(ui, link, self._land)
        self._on_end = on_end

    @property
    def can_be_interrupted(self) -> bool:
        return self._task is None

    def leave(self) -> None:
        super().leave()
        self._on_end()

    def _land(self, result: Restored, step: Step | None) -> None:
        self._on_end()
        self.ui.taps.follow_up(lambda: self._show_the_game(result, step))

    def _show_the_game(self, result: Restored, step: Step | None) -> None:
        """Go to what has changed, but never out of a form that lay under the preview."""
        ui, nav, verdict = self.ui, self.ui.nav, result.only_game
        is_on_table = verdict and verdict.stored and verdict.stored.id == ui.stored.table.game_id
        if result.takes_table or (step and is_on_table):
            _close_idle_screens(nav)
            if nav.tab is not Tab.SCORE:
                nav.switch(Tab.SCORE)
                _close_idle_screens(nav)
            if result.takes_table and isinstance(nav.top, EntryScreen):
                nav.back()  # its round is stored, and waits with the game that has made way
        elif (
            step
            and nav.top.can_be_interrupted
            and not (result.for_table or (verdict and result.conflicts))
        ):
            _close_idle_screens(nav)
            if nav.tab is not Tab.HISTORY:
                nav.switch(Tab.HISTORY)
        if result.conflicts:
            nav.open(CompareCopies(ui, result))
        if said := (
            arrivals.outcome(result, verdict) if verdict else " ".join(imports.restored(result))
        ):
            ui.messages.say(said, step=step)


def _close_idle_screens(nav: Navigation) -> None:
    nav.drop_gone()
    while len(nav.stack) > 1 and nav.top.can_be_interrupted:
        nav.back()
