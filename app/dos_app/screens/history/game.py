"""One game: its chart, its score sheet, and what can be done with it.

Each screen that it opens is imported only then, so that the page itself opens sooner.
"""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.opening import correct
from dos_app.screens.shared.entry.reminders import reminders
from dos_app.screens.shared.entry.target import one_more_round, play_on
from dos_app.screens.shared.result.chart import race_chart
from dos_app.screens.shared.result.finish import award_list, final_scores, hero
from dos_app.screens.shared.result.news import GameNews
from dos_app.screens.shared.result.score_sheet import ScoreSheet
from dos_app.session import games
from dos_app.ui.frame.afterwards import afterwards
from dos_app.ui.frame.layout import MARGIN, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import column, flow, panel, part, remark, row, spoken, text, unbroken
from dos_app.ui.widgets.buttons import Tone, big_button, button, icon_button
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import look
from dos_app.words.games import remarks, result, when_played
from dos_app.words.house_rules import house_rules
from dos_app.words.names import names_of, short_names
from dos_rules import Adjustment, Game, Round
from dos_rules.statistics.records import NewRecord
from dos_storage.model.draft import RoundKey
from dos_storage.model.players import Roster


def _story(game: Game, roster: Roster, records: list[NewRecord]) -> ft.Control:
    width = look().pane_width - 2 * MARGIN
    scores = final_scores(game, roster) if game.is_result_only else race_chart(game, roster, width)
    won = hero(game, roster) if game.is_over and not look().short else None
    return column([won, scores, award_list(game, roster, records)])


class GamePage(Screen):
    """The screen of one stored game, finished or not."""

    can_be_interrupted = True

    def __init__(self, ui: Ui, game: Game) -> None:
        super().__init__(ui)
        self._game = game
        self._news = GameNews(ui)
        self._opened: int | None = len(game.rounds) - 1
        self._rounds = LongList(ui.display.redraw, row_height=45, above=600)

    @property
    def gone(self) -> bool:
        return self.stored.find(self._game.id) is None

    def update(self) -> None:
        self._game = games.find(self.stored, self._game.id)
        self._news.update(self._game)

    def draw(self) -> ft.Control:
        game, ui, roster = self._game, self.ui, self.stored.roster
        names, can_score = names_of(game.seats, roster), ui.can_score
        actions = [
            icon_button(ft.Icons.QR_CODE, _("Send"), self._send),
            # Translators: a verb, on a button that opens the phone's share menu.
            icon_button(ft.Icons.IOS_SHARE, _("Share"), self._share),
            icon_button(ft.Icons.DELETE_OUTLINE, _("Delete game"), self._delete)
            if can_score
            else None,
        ]
        is_tie = game.is_over and not game.winner  # its names would not fit the title
        when = unbroken(when_played(game, ui.now()))
        date_fits_header = look().width >= 480
        top = header(
            _("Ended in a tie") if is_tie else result(game, short_names(game.seats, roster)),
            when if date_fits_header else "",
            ui.nav.back,
            actions,
        )
        about = [
            remark(said)
            for said in (*remarks(game, names), unbroken(house_rules(game.stated_rules)))
        ]
        fix = self._correct if can_score else None
        sheet = ScoreSheet(game, roster, self._opened, self._toggle, fix)
        body = [
            None if date_fits_header else remark(when),
            *reminders(ui, game),
            part(_story, game, roster, self._news.records),
            spoken(panel(text(game.note, 16, max_scale=1.6))) if game.note else None,
            column(about, 2),
            self._tools(game) if can_score else None,
        ]
        scrolling = self._rounds.scrolling(len(game.rounds))
        foot = [self._what_next(game)] if can_score else []
        # On a phone, a finished game's winner and chart push its sheet out of sight.
        is_in_sight = not game.is_over or look().two_panes or bool(self._rounds.offset)
        rounds = afterwards(ui, partial(sheet.draw, self._rounds), at_once=is_in_sight, key="sheet")
        side = [] if game.is_result_only else [rounds]
        return frame(ui, top, body, foot, side=side, side_scrolling=scrolling)

    def _tools(self, game: Game) -> ft.Control:
        tools = (
            (_("Correct the game"), ft.Icons.EDIT_OUTLINED, self._correct_game),
            (_("Edit the note") if game.note else _("Add a note"), ft.Icons.NOTES, self._edit_note),
        )
        padding = ft.Padding(12, 12, 14, 12)
        return flow(
            [button(caption, act, symbol=symbol, padding=padding) for caption, symbol, act in tools]
        )

    def _what_next(self, game: Game) -> ft.Control:
        if not game.is_over:
            return big_button(_("Resume"), self._resume)
        if game.lacks_scores:
            return big_button(_("Rematch"), self._rematch)
        caption, go_on = _("Play on"), play_on
        if game.winner is None and not game.ended_early:
            caption, go_on = _("One more round"), one_more_round
        more = big_button(caption, partial(go_on, self.ui, game), Tone.SOFT, expand=1)
        return row([more, big_button(_("Rematch"), self._rematch, expand=1)])

    def _toggle(self, index: int) -> None:
        self._opened = None if self._opened == index else index

    def _correct(self, line: Round | Adjustment) -> None:
        if isinstance(line, Round):
            correct(self.ui, RoundKey(self._game.id, line.id))
        else:
            from dos_app.screens.shared.adjustment import AdjustmentScreen

            self.ui.nav.open(AdjustmentScreen(self.ui, self._game, line))

    def _correct_game(self) -> None:
        from dos_app.screens.shared.setup.correction import CorrectGame

        self.ui.nav.open(CorrectGame(self.ui, self._game))

    def _edit_note(self) -> None:
        from dos_app.screens.shared.setup.note import NoteScreen

        self.ui.nav.open(NoteScreen(self.ui, self._game))

    def _share(self) -> None:
        from dos_app.screens.shared.result.pictures import share_game

        share_game(self.ui, self._game)

    def _send(self) -> None:
        from dos_app.screens.shared.send.games import SendGame

        self.ui.nav.open(SendGame(self.ui, self._game))

    def _resume(self) -> None:
        self.ui.apply(games.resume, self._game.id)
        self.ui.nav.go_to_scoreboard()

    def _rematch(self) -> None:
        self.ui.apply(games.rematch, self._game.id, self.ui.now())
        self.ui.nav.go_to_scoreboard()

    def _delete(self) -> None:
        step = self.ui.apply(games.delete, self._game.id, self.ui.now()).step
        self.ui.messages.say(_("Game deleted. You can find it in Recently deleted."), step=step)
