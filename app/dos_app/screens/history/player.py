"""One player's page: how good they are, their rivals and their records."""

from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.form_chart import Form, form_chart, form_of
from dos_app.screens.history.manage import AboutPlayer, player_tools
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.records import record_list
from dos_app.screens.history.rivalry import RivalryPage, rival_row
from dos_app.screens.shared.setup.token import saving_token_button
from dos_app.ui.frame.layout import MARGIN, frame, header
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, column, heading, note, panel, row, spoken, text
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import color_of, look
from dos_app.ui.widgets.people import avatar
from dos_app.ui.widgets.rows import figure_row, grouped
from dos_app.words.dates import decimal, percent
from dos_app.words.games import games_count, wins_count, wins_of_games
from dos_app.words.ranking import (
    chance_gives,
    has_few_games,
    lead_figure,
    no_finished_games,
    removed_mark,
)
from dos_app.words.records import series_score
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Series, Statistics
from dos_rules.statistics.player import PlayerStatistics
from dos_rules.statistics.ranking import Measure

FIRST_RIVALS = 5  # the others wait behind a button
FACE, PADDING = 56, 14


class _Counted(NamedTuple):
    """Some statistics, with what is too slow to work out from them in every draw."""

    statistics: Statistics
    form: Form | None
    rivals: list[Series]


class PlayerPage(AboutPlayer):
    """The screen with a player's figures in History's period and group."""

    def __init__(self, ui: Ui, player: PlayerId, picker: PeriodPicker) -> None:
        super().__init__(ui, player)
        self._picker = picker
        self._counted: _Counted | None = None
        self._shows_all_rivals = False
        self._place = LongList(ui.display.redraw, row_height=0)  # only to come back to the same row

    def update(self) -> None:
        self._picker.update()
        if (statistics := self._picker.tally.statistics) is None:
            self._counted = None
        elif not self._counted or self._counted.statistics is not statistics:
            form = form_of(statistics.of(self._id))
            self._counted = _Counted(statistics, form, statistics.series(self._id))

    def draw(self) -> ft.Control:
        ui, picker, counted = self.ui, self._picker, self._counted
        about = " · ".join(
            filter(None, [removed_mark(self._id, self.stored.roster), picker.caption])
        )
        top = column([header(self.label, about, ui.nav.back), picker.tabs()], 0)
        if counted is None:
            return frame(ui, top, [panel(picker.tally.progress())])
        statistics = counted.statistics
        side = [
            *record_list(ui, statistics.records.best(self._id), with_names=False),
            *_more_figures(statistics.of(self._id)),
            *(player_tools(ui, self.player) if ui.can_score else ()),
        ]
        body = [self._lead(counted), *self._rivals(counted.rivals)]
        return frame(ui, top, body, side=side, side_scrolling=self._place.scrolling(0))

    def _lead(self, counted: _Counted) -> ft.Control:
        ui, token = self.ui, self.stored.roster.token(self._id)
        figures, ink = counted.statistics.of(self._id), color_of(token)
        face = (
            saving_token_button(ui, self._id, token, FACE) if ui.can_score else avatar(token, FACE)
        )
        if not figures.finished:
            nothing = no_finished_games(self._picker.period, self._picker.group)
            words = spoken(text(nothing, max_scale=1.5), expand=True)
            return panel(row([face, words], 10), padding=PADDING)
        by, places = self._picker.measure, self._picker.places
        figure, measure = lead_figure(figures, by), _("Skill") if by is Measure.SKILL else _("Wins")
        number = next(one.place for one in places if one.player == self._id)
        place = _("Place {place} of {count}").format(place=number, count=len(places))
        named = column(
            [text(measure, 16, weight=BOLD, max_scale=1.3), note(place, max_scale=1.3)],
            0,
            tight=True,
            expand=True,
        )
        both = row([text(figure, 36, ink, BOLD, max_scale=1.15), named], 10)
        chance = f"{wins_of_games(figures)}; {chance_gives(figures)}"
        width = look().pane_width - 2 * (MARGIN + PADDING)
        caution = _("Too few games to tell skill from luck.")
        lines = [
            row([face, spoken(both, f"{measure}: {figure}. {place}", expand=True)], 10),
            spoken(text(chance, 14, max_scale=1.5)),
            form_chart(counted.form, ink, width, ui.now()) if counted.form else None,
            spoken(note(caution, max_scale=1.5)) if has_few_games(figures) else None,
        ]
        return panel(column(lines), padding=PADDING)

    def _rivals(self, rivals: list[Series]) -> list[ft.Control]:
        if not rivals:
            return []
        is_whole = self._shows_all_rivals or len(rivals) <= FIRST_RIVALS + 1
        shown, roster = rivals if is_whole else rivals[:FIRST_RIVALS], self.stored.roster
        digits = max(len(series_score(one.won, one.lost)) for one in shown)
        rows = [rival_row(one, roster, partial(self._open, one.rival), digits) for one in shown]
        if not is_whole:
            rows.append(button(_("Show all rivals"), self._show_all_rivals, Tone.PLAIN))
        return [heading(_("Rivals")), grouped(rows)]

    def _show_all_rivals(self) -> None:
        self._shows_all_rivals = True

    def _open(self, rival: PlayerId) -> None:
        self.ui.nav.open(RivalryPage(self.ui, self._id, rival, self._picker))


def _more_figures(figures: PlayerStatistics) -> list[ft.Control]:
    """Draw a quiet row for each of the other figures that has something to say."""
    rounds, scored, left = figures.rounds, figures.average_round, figures.average_left
    known = [
        (_("Win rate"), figures.finished and percent(figures.win_rate)),
        (_("Current streak"), figures.streak and wins_count(figures.streak)),
        (_("Rounds won"), rounds.played and f"{rounds.won} / {rounds.played}"),
        (_("Average round"), scored is not None and decimal(scored)),
        (_("Left in hand, on average"), left is not None and decimal(left)),
        (_("In progress"), figures.unfinished and games_count(figures.unfinished)),
    ]
    rows = [figure_row(title, str(figure)) for title, figure in known if figure]
    return [heading(_("More figures")), grouped(rows)] if rows else []
