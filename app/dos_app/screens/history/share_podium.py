"""A period's ranking, as a picture and as text. A year's also has its highlights."""

from collections.abc import Callable

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.podium import has_podium, podium, podium_steps
from dos_app.screens.history.year_picture import Year
from dos_app.screens.shared.result.share import SharePicture
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, MEDIUM, centered, column, note, panel, row, text
from dos_app.ui.widgets.look import colors
from dos_app.ui.widgets.people import avatar
from dos_app.words.dates import day_of
from dos_app.words.games import games_count, wins_of_games
from dos_app.words.periods import period_name
from dos_app.words.ranking import (
    as_line,
    by_measure,
    how_it_ranks,
    lead_figure,
    more_players,
    too_early,
)
from dos_rules.periods import Span
from dos_rules.statistics.ranking import Measure, Ranked

MOST_LISTED = 10
MOST_LISTED_IN_A_YEAR = 5


def share_period(ui: Ui, picker: PeriodPicker) -> None:
    """Open the period's picture. With no podium to picture, there are only its games to send."""

    def send() -> None:
        from dos_app.screens.shared.send.games import SendPeriod

        ui.nav.open(SendPeriod(ui, picker.period, picker.group))

    if has_podium(picker.places):
        _share_podium(ui, picker, send)
    else:
        send()


def _share_podium(ui: Ui, picker: PeriodPicker, send: Callable[[], None]) -> None:
    roster, period, places, by = ui.stored.roster, picker.period, picker.places, picker.measure
    statistics, today = picker.tally.statistics, ui.now()
    assert statistics
    title = period_name(period, None) + (f" · {picker.group.name}" if picker.group else "")
    doubt = too_early(places, statistics.finished, roster)
    can_change = period.last >= today.date() and period.span is not Span.EVENING
    day = day_of(today, None if period.span is Span.ALL else today)  # other titles have the year
    # Translators: follows a period's name: the standings until this day.
    as_of = [_("up to {day}").format(day=day)] if can_change else []
    year = Year(statistics, places, by, roster) if period.span is Span.YEAR else None

    def line(placed: Ranked) -> ft.Control:
        parts = [
            centered(placed.place, 14, colors().muted, width=18),
            avatar(roster.token(placed.player), 26),
            text(roster.label(placed.player), weight=MEDIUM, lines=2, expand=True),
            text(wins_of_games(placed.figures), 12, colors().muted),
            text(
                lead_figure(placed.figures, by),
                18,
                weight=BOLD,
                width=44,
                text_align=ft.TextAlign.END,
            ),
        ]
        return row(parts)

    def picture(_width: float) -> list[ft.Control | None]:
        most = MOST_LISTED_IN_A_YEAR if year else MOST_LISTED
        listed = [*map(line, places[:most])]
        listed += [centered(more_players(len(places) - most), 14)] if places[most:] else []
        listed += [centered(how_it_ranks(by), 12, colors().muted)] if by is Measure.SKILL else []
        table = panel(column(listed), padding=12)
        if year:
            return [year.banner(title, as_of, doubt), table, *year.highlights()]
        about = " · ".join(["DOS", by_measure(by), games_count(statistics.finished), *as_of])
        top = [
            centered(title, 26, weight=BOLD),
            centered(about, 14),
            note(doubt, text_align=ft.TextAlign.CENTER) if doubt else None,
        ]
        steps = podium(podium_steps(places, roster, by, bool(doubt)), roster)
        return [
            panel(column([column(top, 0), steps], 12), padding=ft.Padding(12, 14, 12, 0)),
            table,
        ]

    lines = [f"DOS: {title}", f"{by_measure(by)} · {games_count(statistics.finished)}", doubt]
    lines += [as_line(placed, roster, by) for placed in places]
    lines += year.lines() if year else []
    ui.nav.open(SharePicture(ui, picture, "\n".join(filter(None, lines)), send_games=send))
