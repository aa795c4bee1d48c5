"""A reminder for each round or correction that was left half entered."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.opening import show_keypad
from dos_app.screens.shared.entry.round_taps import discard
from dos_app.session import entry, games
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import MEDIUM, column, flow, panel, spoken, text
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.look import colors
from dos_app.words.standings import not_saved_yet
from dos_rules import Game
from dos_storage.model.draft import Draft


def reminders(ui: Ui, game: Game) -> list[ft.Control]:
    drafts = ui.stored.table.waiting_in(game.id, with_open=not ui.can_score)
    return [_reminder(ui, draft, game) for draft in drafts]


def _reminder(ui: Ui, draft: Draft, game: Game) -> ft.Control:
    said = not_saved_yet(draft, game, ui.stored.roster)
    words = spoken(text(said, 16, colors().on_gold, MEDIUM, max_scale=1.5))
    carry_on = button(_("Continue"), partial(_carry_on, ui, draft), Tone.MAIN, max_scale=1.4)
    buttons = [
        None if draft.is_after_the_end(game) else carry_on,
        button(_("Discard"), partial(discard, ui, draft.key), max_scale=1.4),
    ]
    return panel(column([words, flow(buttons) if ui.can_score else None]), colors().gold)


def _carry_on(ui: Ui, draft: Draft) -> None:
    if draft.index is None:  # a new round is entered at the table
        ui.apply(games.resume, draft.game_id)
        ui.nav.go_to_scoreboard()
    ui.apply(entry.carry_on, draft.key)
    show_keypad(ui, draft.key)
