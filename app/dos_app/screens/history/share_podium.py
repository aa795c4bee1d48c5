"""A period's podium, as a picture and as text."""

from collections.abc import Sequence

import flet as ft

from dos_app.i18n import ngettext
from dos_app.screens.history.podium import podium
from dos_app.screens.shared.result.share import SharePicture
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, centered, column, note, panel, row, text
from dos_app.ui.widgets.people import avatar
from dos_app.words.dates import day_of
from dos_app.words.games import games_count, wins_of_games
from dos_app.words.periods import period_name
from dos_rules.periods import Period
from dos_rules.statistics.ranking import Ranked

MOST_LISTED = 10


def share_podium(ui: Ui, period: Period, places: Sequence[Ranked], games: int) -> None:
    roster, name = ui.stored.roster, period_name(period, None)

    def line(placed: Ranked) -> ft.Control:
        parts = [
            centered(placed.place, 16, weight=BOLD, width=22),
            avatar(roster.token(placed.player), 28),
            text(roster.label(placed.player), weight=BOLD, lines=2, expand=True),
            note(wins_of_games(placed.figures)),
        ]
        return row(parts)

    def picture(_width: float) -> list[ft.Control]:
        today = ui.now()  # a period that goes on can still change
        about = ["DOS", games_count(games), *[day_of(today)] * (period.last >= today.date())]
        top = [
            centered(name, 26, weight=BOLD),
            centered(" · ".join(about), 14),
        ]
        rest = len(places) - MOST_LISTED
        more = ngettext("and {count} more player", "and {count} more players", rest)
        listed = [line(placed) for placed in places[:MOST_LISTED]]
        listed += [centered(more.format(count=rest), 14)] if rest > 0 else []
        return [
            panel(
                column([column(top, 0), podium(places, roster)], 12),
                padding=ft.Padding(12, 14, 12, 0),
            ),
            panel(column(listed), padding=12),
        ]

    lines = (f"{p.place}. {roster.label(p.player)}: {wins_of_games(p.figures)}" for p in places)
    ui.nav.open(SharePicture(ui, picture, "\n".join([f"DOS: {name}", *lines]), lambda: None))
