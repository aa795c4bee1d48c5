"""One game: its chart, its score sheet, and what can be done with it."""

from functools import partial

import flet as ft

from dos_app.history.score_sheet import score_sheet
from dos_app.i18n import _
from dos_app.score.entry import EntryScreen
from dos_app.score.unsaved import unsaved_rounds
from dos_app.shell.sharing import copy_button, share_button
from dos_app.shell.visit import Visit
from dos_app.ui.layout import frame, header
from dos_app.ui.screen import Screen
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


class GamePage(Screen):
    def __init__(self, visit: Visit, game_id: str) -> None:
        super().__init__(visit)
        self._id = game_id
        game = self.session.find_game(game_id)
        self._opened = len(game.rounds) - 1 if game else None

    @property
    def gone(self) -> bool:
        return self.session.find_game(self._id) is None

    def draw(self) -> ft.Control:
        from dos_app.history.chart import race_chart  # flet-charts is slow to import

        game, visit = self.session.find_game(self._id), self.visit
        assert game
        names, can_score = names_of(game.seats, self.session.roster), visit.host.can_score
        shared = as_text(game, names, self.session.now())
        actions = [
            icon_button(
                ft.Icons.SHARE_OUTLINED, _("Share"), lambda: visit.open(SharePage(visit, shared))
            ),
            icon_button(ft.Icons.DELETE_OUTLINE, _("Delete game"), self._delete)
            if can_score
            else None,
        ]
        top = header(
            result(game, {seat: shortened(name) for seat, name in names.items()}),
            unbroken(when_played(game, self.session.now())),
            visit.back,
            actions,
        )
        about = [remark(said) for said in (*remarks(game, names), house_rules(game.rules))]
        body = [
            *unsaved_rounds(visit, game, names),
            part(race_chart, game, names),
            column(about, 2),
        ]
        sheet = score_sheet(
            game, names, self._opened, self._toggle, self._correct if can_score else None
        )
        step = big_button(_("Rematch") if game.is_over else _("Resume"), partial(self._play, game))
        return frame(visit, top, body, [step] if can_score else (), side=[sheet])

    def _toggle(self, index: int) -> None:
        self._opened = None if self._opened == index else index

    def _correct(self, index: int) -> None:
        self.session.correct(self._id, index)
        self.visit.open(EntryScreen(self.visit))

    def _play(self, game: Game) -> None:
        if game.is_over:
            self.session.rematch(game)
        else:
            self.session.resume(game.id)
        self.visit.go_to_scoreboard()

    def _delete(self) -> None:
        if deleted := self.session.delete_game(self._id):
            self.visit.offer_undo(_("Game deleted."), partial(self.session.undelete, deleted))


class SharePage(Screen):
    """Shows the text too: not every browser has a share sheet or lets a page copy."""

    def __init__(self, visit: Visit, words: str) -> None:
        super().__init__(visit)
        self._words = words

    def draw(self) -> ft.Control:
        visit = self.visit
        share = share_button(visit, self._words, expand=1)
        tone = Tone.SOFT if share else Tone.MAIN
        foot = [copy_button(visit, _("Copy"), self._words, tone, expand=1), share]
        body = [spoken(panel(text(self._words, selectable=True)), self._words)]
        return frame(visit, header(_("Share the result"), back=visit.back), body, [row(foot)])
