"""The parts of a year's picture: its champion, its games, its best rivalry and its records."""

from collections import Counter
from collections.abc import Sequence

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.records import worth_showing
from dos_app.screens.shared.result.finish import confetti
from dos_app.ui.frame.layout import grid
from dos_app.ui.widgets.basics import BOLD, centered, column, panel, row, text
from dos_app.ui.widgets.look import BOARD, BOARD_INK, HIGHLIGHT, color_of, colors
from dos_app.ui.widgets.people import avatar, side_avatar, trophy
from dos_app.words.cards import listed
from dos_app.words.dates import month_initials
from dos_app.words.games import games_count, wins_of_games
from dos_app.words.names import short_names
from dos_app.words.ranking import first_place, more_players, named_figure
from dos_app.words.records import (
    record_figure,
    record_holders,
    record_kind,
    record_sentence,
    record_title,
    series_score,
    series_words,
)
from dos_rules.statistics.counting import Series, Statistics
from dos_rules.statistics.ranking import Measure, Ranked
from dos_rules.statistics.records import Record
from dos_storage.model.players import Roster

MOST_FACES = 3  # of those who share the first place
BAR_HEIGHT = 32
MIDDLE = ft.MainAxisAlignment.CENTER


class Year:
    """Draws a year's highlights, which it works out once, and gives them as lines of text."""

    def __init__(
        self, statistics: Statistics, places: Sequence[Ranked], by: Measure, roster: Roster
    ) -> None:
        self._by, self._roster = by, roster
        self._first = [placed for placed in places if placed.place == 1]
        self._records = worth_showing(statistics.records.best())
        self._rivalry = statistics.best_rivalry({p.player for p in places if p.figures.wins})
        self._months = Counter(game.evening.month for game in statistics.games if game.is_over)

    def banner(self, title: str, as_of: list[str], doubt: str) -> ft.Control:
        """The first player on their color. With a `doubt` they are ahead, and no champion."""
        roster, first = self._roster, self._first[:MOST_FACES]
        ring = BOARD_INK if doubt else HIGHLIGHT
        faces = [
            panel(
                avatar(roster.token(p.player), 64 if first[1:] else 76),
                ring,
                padding=4,
                border_radius=50,
            )
            for p in first
        ]
        label = text(first_place(self._by, len(first), bool(doubt)), 14, colors().on_gold, BOLD)
        ribbon = panel(
            row([None if doubt else trophy(16), label], 6, tight=True),
            BOARD_INK if doubt else colors().gold,
            padding=ft.Padding.symmetric(horizontal=12, vertical=4),
        )
        names, rest = listed([roster.label(p.player) for p in first]), self._first[MOST_FACES:]
        figures = first[0].figures
        facts = [] if first[1:] else [wins_of_games(figures)]  # their games may differ in number
        if self._by is Measure.SKILL or not facts:
            facts.append(named_figure(figures, self._by))
        parts = [
            column(
                [
                    centered(title, 26, BOARD_INK, BOLD),
                    centered(" · ".join(["DOS", *as_of]), 12, BOARD_INK),
                ],
                0,
            ),
            row(faces, alignment=MIDDLE),
            row([ribbon], alignment=MIDDLE),
            column(
                [
                    centered(names, 36 if len(names) < 16 else 22, BOARD_INK, BOLD),
                    centered(more_players(len(rest)), 14, BOARD_INK) if rest else None,
                    centered(" · ".join(facts), 16, BOARD_INK),
                    centered(doubt, 14, BOARD_INK) if doubt else None,
                ],
                0,
            ),
        ]
        fill = BOARD if first[1:] else color_of(roster.token(first[0].player))
        words = ft.Container(column(parts, 10), padding=16)
        shown = ft.Stack([*(() if doubt else confetti()), words])
        return panel(shown, fill, padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)

    def highlights(self) -> list[ft.Control]:
        tiles = [*map(self._record, self._records)]
        tiles += [self._rivals(self._rivalry)] if self._rivalry else []
        paired = len(tiles) // 2 * 2
        return [*grid(tiles[:paired], 2), *tiles[paired:], self._games()]

    def lines(self) -> list[str]:
        lines = [record_sentence(record, self._roster) for record in self._records]
        if self._rivalry:
            lines.append(_("Best rivalry") + f": {series_words(self._rivalry, self._roster)}")
        return lines

    def _record(self, record: Record) -> ft.Control:
        faces = side_avatar([*map(self._roster.token, record.players)], 32)
        about = [record_holders(record, self._roster), record_kind(record)]
        said = " · ".join(filter(None, about))
        return _tile(record_title(record), faces, record_figure(record), said)

    def _rivals(self, series: Series) -> ft.Control:
        pair, roster = (series.player, series.rival), self._roster
        faces = side_avatar([*map(roster.tokens_at(pair).__getitem__, pair)], 32)
        names = listed([*short_names(pair, roster).values()])
        return _tile(_("Best rivalry"), faces, series_score(series.won, series.lost), names)

    def _games(self) -> ft.Control:
        """How many games were played, and a bar for each month."""
        months, palette = self._months, colors()
        most = max(months.values())

        def bar(number: int, name: str) -> ft.Control:
            count = months[number]
            fill = HIGHLIGHT if count else palette.line
            parts = [
                centered(count or "", 11, palette.muted),
                ft.Container(height=3 + BAR_HEIGHT * count / most, bgcolor=fill, border_radius=4),
                centered(name, 11, palette.muted),
            ]
            return column(parts, 2, expand=1)

        bars = [bar(number, name) for number, name in enumerate(month_initials(), 1)]
        parts = [
            text(games_count(months.total()), 18, weight=BOLD),
            row(bars, 5, vertical_alignment=ft.CrossAxisAlignment.END),
        ]
        return panel(column(parts, 4), padding=12)


def _tile(title: str, faces: ft.Control, figure: str, about: str) -> ft.Control:
    words = [text(title, 12, colors().muted), text(figure, 18, weight=BOLD), text(about, 14)]
    return panel(row([faces, column(words, 0, expand=True, alignment=MIDDLE)], 10), padding=10)
