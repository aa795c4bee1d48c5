"""A game in a few lines, as the lists show it."""

from datetime import datetime

import flet as ft

from dos_app.ui.look import colors
from dos_app.ui.widgets import BOLD, badge, column, flow, icon, note, row, text, unbroken
from dos_app.words.dates import date_and_time
from dos_app.words.games import Names, result, rounds_count, scores
from dos_rules import Game


def summary(game: Game, names: Names, now: datetime) -> tuple[ft.Control, str]:
    """The lines, and what a screen reader says for them."""
    when = f"{date_and_time(game.started, now)} · {rounds_count(len(game.rounds))}"
    title = result(game, names)
    mark = icon(ft.Icons.EMOJI_EVENTS, colors().on_gold, 20) if game.winner else None
    head = (
        row([mark, text(title, 17, weight=BOLD, expand=True)], 6)
        if game.is_over
        else flow([badge(title)])
    )
    totals = [text(score, 15, max_scale=1.6) for score in scores(game, names)]
    lines = [head, row(totals, 14, wrap=True, run_spacing=0), note(unbroken(when))]
    return column(lines, 2), f"{title}. {', '.join(scores(game, names))}. {when}"
