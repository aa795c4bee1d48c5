"""Two rivals: how their series stands, and its games."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.screens.history.manage import AboutPlayer, is_gone
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.records import open_game
from dos_app.screens.shared.result.summary import game_row
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    Action,
    centered,
    column,
    heading,
    icon,
    panel,
    part,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import Tone, button, pressable
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import games_count
from dos_app.words.names import short_names, side_name
from dos_app.words.records import series_score, series_words
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Series, Statistics
from dos_rules.statistics.summary import GameSummary
from dos_storage.model.players import Roster

PAGE = 15  # games


def rival_row(series: Series, roster: Roster, action: Action, digits: int) -> ft.Control:
    """Draw a rival with a bar and the score. `digits` is the longest score's, so bars line up."""
    rival, score = series.rival, series_score(series.won, series.lost)
    name = text(short_names([rival], roster, 20)[rival], weight=MEDIUM, max_scale=1.5, lines=1)
    bar = _bar(series, roster)
    middle: list[ft.Control] = [column([name, bar], 4, expand=True)]
    if look().pane_width >= 380 and not look().large:
        middle = [ft.Container(name, expand=1), ft.Container(bar, expand=1)]
    shown = text(score, 16, weight=BOLD, max_scale=1.3, no_wrap=True, text_align=ft.TextAlign.END)
    shown.width = sized(9.5, 1.3) * digits + 2
    parts = row([avatar(roster.token(rival), 32), *middle, shown], 10, expand=True)
    # Translators: {won} and {lost} are numbers; {games} is as in "9 games".
    said = _("Against {name}: won {won}, lost {lost}, in {games}").format(
        name=roster.label(rival), won=series.won, lost=series.lost, games=games_count(series.games)
    )
    whole = row([parts, icon(ft.Icons.CHEVRON_RIGHT)], 2)
    return pressable(whole, action, said, padding=ft.Padding(14, 10, 6, 10))


def _bar(series: Series, roster: Roster, height: float = 8) -> ft.Control:
    """The player's wins in their color, and then the rival's in theirs."""
    own, other = (color_of(roster.token(one)) for one in (series.player, series.rival))
    shares = (series.won, own), (series.lost, colors().edge if other == own else other)
    parts = [(wins, ink) for wins, ink in shares if wins] or [(1, colors().line)]
    box = partial(ft.Container, height=height, border_radius=height / 2)
    return row([box(bgcolor=ink, expand=wins) for wins, ink in parts], 2)


class RivalryPage(AboutPlayer):
    """The screen with the series between two players in History's period, and its games."""

    def __init__(self, ui: Ui, player: PlayerId, rival: PlayerId, picker: PeriodPicker) -> None:
        super().__init__(ui, player)
        self._rival, self._picker = rival, picker
        self._statistics: Statistics | None = None
        self._series: Series | None = None
        self._unread: Iterator[GameSummary] = iter(())
        self._games: list[Game | None] = []  # None for one that cannot be read
        self._wanted = PAGE
        self._rows = LongList(ui.display.redraw, row_height=72, above=240)

    @property
    def gone(self) -> bool:
        return super().gone or is_gone(self._rival, self.stored.roster)

    def update(self) -> None:
        self._picker.update()
        if (statistics := self._picker.tally.statistics) is None:
            return
        if statistics is not self._statistics:
            every = statistics.series(self._id)
            self._series = next((one for one in every if one.rival == self._rival), None)
            self._statistics, self._games = statistics, []
            self._unread = statistics.games_between(self._id, self._rival)
        more = islice(self._unread, self._wanted - len(self._games))
        self._games += [self.stored.find(game.id) for game in more]

    def draw(self) -> ft.Control:
        ui, picker, roster = self.ui, self._picker, self.stored.roster
        pair = self._id, self._rival
        top = header(side_name(pair, short_names(pair, roster)), picker.caption, ui.nav.back)
        top = column([top, picker.tabs()], 0)
        if picker.tally.statistics is None:
            return frame(ui, top, [panel(picker.tally.progress())])
        if (series := self._series) is None:
            about = _("They did not finish a game against each other in this period.")
            return frame(ui, top, [empty_state(ft.Icons.BALANCE, _("No games"), about)])
        count = len(self._games)
        side = [heading(_("Games")), self._rows.draw(count, self._row_at, 6)]
        if count < series.games:
            side.append(button(_("Show older games"), self._show_more, Tone.PLAIN))
        body = [part(_standing, series, roster)]
        return frame(ui, top, body, side=side, side_scrolling=self._rows.scrolling(count))

    def _row_at(self, place: int) -> ft.Control:
        if (game := self._games[place]) is None:
            return ft.Container()
        return part(_game_row, self.ui, game, self.stored.roster, key=f"game-{game.id}")

    def _show_more(self) -> None:
        self._wanted += PAGE


def _game_row(ui: Ui, game: Game, roster: Roster) -> ft.Control:
    return game_row(game, roster, ui.now(), partial(open_game, ui, game.id), dated=True)


def _standing(series: Series, roster: Roster) -> ft.Control:
    faces = [avatar(roster.token(one), 52) for one in (series.player, series.rival)]
    score = series_score(series.won, series.lost)
    figure = centered(score, 36 if len(score) < 8 else 26, weight=BOLD, max_scale=1.1, expand=True)
    # Translators: as in "9 games as opponents".
    facts = [_("{games} as opponents").format(games=games_count(series.games))]
    if neither := series.games - series.won - series.lost:
        # Translators: games that someone else won, or that were tied.
        words = ngettext("{count} won by neither", "{count} won by neither", neither)
        facts.append(words.format(count=neither))
    said = series_words(series, roster), ", ".join(facts)
    lines = [
        row([faces[0], figure, faces[1]]),
        _bar(series, roster, 12),
        centered("\n".join(facts), 14, colors().muted, max_scale=1.5),
    ]
    return spoken(panel(column(lines, 10)), ". ".join(said))
