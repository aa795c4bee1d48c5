"""A list of records, each of which opens its game."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import games
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import heading, unbroken
from dos_app.ui.widgets.people import side_avatar
from dos_app.ui.widgets.rows import figure_row, grouped
from dos_app.words.dates import day_of
from dos_app.words.records import record_figure, record_holders, record_kind, record_title
from dos_rules.statistics.records import Category, Record


def record_list(ui: Ui, records: list[Record], with_names: bool) -> list[ft.Control]:
    """Draw a heading and a row for each record. A list without names is one player's own."""
    roster = ui.stored.roster

    def drawn(record: Record) -> ft.Control:
        holders = record_holders(record, roster) if with_names else ""
        facts = " · ".join(
            filter(None, [day_of(record.game.evening, ui.now()), record_kind(record)])
        )
        about = " · ".join(filter(None, [holders, unbroken(facts)]))
        faces = side_avatar([*map(roster.token, record.players)], 32) if with_names else None
        show = partial(open_game, ui, record.game.id)
        return figure_row(record_title(record), record_figure(record), show, about, faces)

    # Translators: the best results ever.
    title = _("Records") if with_names else _("Personal records")
    return [heading(title), grouped([*map(drawn, worth_showing(records))])] if records else []


def worth_showing(records: list[Record]) -> list[Record]:
    """Leave out a narrowest win that is the widest too, as an only win is."""
    widest = [record.game for record in records if record.category is Category.WIDEST_WIN]
    return [
        record
        for record in records
        if record.category is not Category.NARROWEST_WIN or record.game not in widest
    ]


def open_game(ui: Ui, game_id: str) -> None:
    from dos_app.screens.history.game import GamePage  # a list of records does not need it yet

    ui.nav.open(GamePage(ui, games.find(ui.stored, game_id)))
