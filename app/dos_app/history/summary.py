"""A game in a few lines, as the lists show it."""

from datetime import datetime

import flet as ft

from dos_app.ui.people import avatar
from dos_app.ui.widgets import BOLD, badge, column, flow, note, row, text, unbroken
from dos_app.words.games import date_and_length, result, scores
from dos_app.words.house_rules import goal
from dos_app.words.names import names_of
from dos_rules import Game
from dos_rules.variants import is_race
from dos_storage.model import Roster


def summary(game: Game, roster: Roster, now: datetime) -> tuple[ft.Control, str]:
    """The lines, and what a screen reader says for them."""
    names, when = names_of(game.seats, roster), date_and_length(game, now)
    if not is_race(game.agreed_rules):
        when += f" · {goal(game.stated_rules)}"
    title = result(game, names)
    face = avatar(roster.tokens_at(game.seats)[game.winner], 24, 1.4) if game.winner else None
    head = (
        row([face, text(title, 17, weight=BOLD, max_scale=1.6, expand=True)])
        if game.is_over
        else flow([badge(title)])
    )
    totals = [text(score, 15, max_scale=1.6) for score in scores(game, names)]
    lines = [head, row(totals, 14, wrap=True, run_spacing=0), note(unbroken(when), max_scale=1.4)]
    if game.note:
        lines.append(note(" ".join(game.note[:200].split()), max_scale=1.4, lines=1, italic=True))
    said = [title, ", ".join(scores(game, names)), when, game.note[:200]]
    return column(lines, 2), ". ".join(filter(None, said))
