"""A turn as a numbered list, with its cards."""

import flet as ft

from dos_app.ui.frame.layout import numbered
from dos_app.ui.widgets.basics import BOLD, MEDIUM, column, note, panel, text
from dos_app.ui.widgets.cards import shown_play
from dos_app.ui.widgets.look import colors
from dos_app.words.turns import TurnStep, steps
from dos_app.words.verdicts import declaration, match_name
from dos_rules import HouseRules, Match, Turn


def turn_steps(turn: Turn, rules: HouseRules) -> ft.Control:
    return panel(numbered([_step(step) for step in steps(turn, rules)]))


def shown_match(match: Match, stacked: bool = False) -> ft.Control:
    words = column(
        [text(match_name(match.kind), 16, weight=MEDIUM, max_scale=1.6), note(declaration(match))],
        0,
    )
    return shown_play(match.center, match.cards, words, stacked)


def _step(step: TurnStep) -> str | ft.Control:
    if step.play:
        return shown_match(step.play, stacked=True)
    if step.is_call:
        words = text(step.words, 16, colors().on_gold, BOLD)
        return panel(words, colors().gold, padding=ft.Padding.symmetric(horizontal=12, vertical=6))
    return step.words
