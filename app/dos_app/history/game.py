"""One game: its chart, its score sheet, and what can be done with it."""

from functools import partial

import flet as ft

from dos_app.entry.reminders import reminders
from dos_app.entry.screen import correct
from dos_app.entry.target import play_on
from dos_app.history.score_sheet import score_sheet
from dos_app.i18n import _
from dos_app.session import games
from dos_app.ui.context import Ui
from dos_app.ui.layout import frame, header
from dos_app.ui.long_list import LongList
from dos_app.ui.screen import Screen
from dos_app.ui.sharing import copy_button, share_button
from dos_app.ui.widgets import (
    Tone,
    big_button,
    column,
    icon_button,
    panel,
    part,
    remark,
    row,
    spoken,
    text,
    unbroken,
)
from dos_app.words.games import (
    as_text,
    house_rules,
    names_of,
    remarks,
    result,
    shortened,
    when_played,
)
from dos_rules import Game
from dos_storage.draft import RoundKey


class GamePage(Screen):
    def __init__(self, ui: Ui, game_id: str) -> None:
        super().__init__(ui)
        self._id = game_id
        game = self.stored.find(game_id)
        self._opened = len(game.rounds) - 1 if game else None
        self._rounds = LongList(ui.display.redraw, row_height=45, above=600)

    @property
    def gone(self) -> bool:
        return self.stored.find(self._id) is None

    def draw(self) -> ft.Control:
        from dos_app.history.chart import race_chart  # flet-charts is slow to import

        game, ui = self.stored.find(self._id), self.ui
        assert game
        names, can_score = names_of(game.seats, self.stored.roster), ui.can_score
        shared = as_text(game, names, self.ui.now())
        actions = [
            icon_button(
                ft.Icons.SHARE_OUTLINED, _("Share"), lambda: ui.nav.open(SharePage(ui, shared))
            ),
            icon_button(ft.Icons.DELETE_OUTLINE, _("Delete game"), self._delete)
            if can_score
            else None,
        ]
        top = header(
            result(game, {seat: shortened(name) for seat, name in names.items()}),
            unbroken(when_played(game, self.ui.now())),
            ui.nav.back,
            actions,
        )
        about = [remark(said) for said in (*remarks(game, names), house_rules(game.rules))]
        body = [
            *reminders(ui, game, names),
            part(race_chart, game, names),
            column(about, 2),
        ]
        sheet = score_sheet(
            game,
            names,
            self._rounds,
            self._opened,
            self._toggle,
            self._correct if can_score else None,
        )
        scrolling = self._rounds.scrolling(len(game.rounds))
        foot = [self._what_next(game)] if can_score else []
        return frame(ui, top, body, foot, side=[sheet], side_scrolling=scrolling)

    def _what_next(self, game: Game) -> ft.Control:
        if not game.is_over:
            return big_button(_("Resume"), self._resume)
        rematch = partial(self._rematch, self.stored.table.game_id)
        return row(
            [
                big_button(_("Play on"), partial(play_on, self.ui, game), Tone.SOFT, expand=1),
                big_button(_("Rematch"), rematch, expand=1),
            ]
        )

    def _toggle(self, index: int) -> None:
        self._opened = None if self._opened == index else index

    def _correct(self, round_id: str) -> None:
        correct(self.ui, RoundKey(self._id, round_id))

    def _resume(self) -> None:
        self.ui.apply(games.resume, self._id)
        self.ui.nav.go_to_scoreboard()

    def _rematch(self, on_table: str | None) -> None:
        self.ui.apply(games.rematch, self._id, on_table, self.ui.now())
        self.ui.nav.go_to_scoreboard()

    def _delete(self) -> None:
        step = self.ui.apply(games.delete, self._id, self.ui.now()).step
        self.ui.messages.say(_("Game deleted. It waits in Recently deleted."), step=step)


class SharePage(Screen):
    """Shows the text too: not every browser has a share sheet or lets a page copy."""

    def __init__(self, ui: Ui, words: str) -> None:
        super().__init__(ui)
        self._words = words

    def draw(self) -> ft.Control:
        ui = self.ui
        share = share_button(ui, self._words, expand=1)
        tone = Tone.SOFT if share else Tone.MAIN
        foot = [copy_button(ui, _("Copy"), self._words, tone, expand=1), share]
        body = [spoken(panel(text(self._words, selectable=True)), self._words)]
        return frame(ui, header(_("Share the result"), back=ui.nav.back), body, [row(foot)])
