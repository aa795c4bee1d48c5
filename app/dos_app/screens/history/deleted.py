"""Recently deleted: games that can still be brought back."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.result.summary import summary
from dos_app.session import games
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import column, flow, note, panel, spoken
from dos_app.ui.widgets.buttons import button
from dos_app.ui.widgets.long_list import LongList
from dos_app.words.dates import date_and_time
from dos_storage.model.table import Deleted


class RecentlyDeleted(Screen):
    """The screen that lists deleted games, each with a button to bring it back."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._rows = LongList(ui.display.redraw, row_height=160)
        self._deleted: list[Deleted] = []

    def update(self) -> None:
        self._deleted = list(self.stored.deleted().values())[::-1]

    def draw(self) -> ft.Control:
        deleted = self._deleted
        kept = _("Games stay here for at least {days} days").format(days=games.DELETED_DAYS)
        top = header(_("Recently deleted"), kept, self.ui.nav.back)
        if not deleted:
            about = _("If you delete a game, you can bring it back from here.")
            return frame(
                self.ui, top, [empty_state(ft.Icons.DELETE_OUTLINE, _("Nothing here"), about)]
            )
        rows = self._rows.draw(len(deleted), lambda place: self._row(deleted[place]), 8)
        return frame(self.ui, top, [rows], **self._rows.scrolling(len(deleted)))

    def _row(self, deleted: Deleted) -> ft.Control:
        game, now = deleted.game, self.ui.now()
        lines, said = summary(game, self.stored.roster, now)
        # Translators: {when} is a date.
        when = _("Deleted {when}").format(when=date_and_time(deleted.when, now))
        bring_back = partial(self._bring_back, game.id)
        back = button(
            _("Bring back"), bring_back, symbol=ft.Icons.RESTORE_FROM_TRASH, max_scale=1.4
        )
        about = spoken(
            column([lines, note(when, margin=ft.Margin.only(left=48))], 2), f"{said}. {when}"
        )
        return panel(column([about, flow([back])]), key=game.id)

    def _bring_back(self, game_id: str) -> None:
        step = self.ui.apply(games.bring_back, game_id).step
        self.ui.messages.say(_("The game is back in History."), step=step)
