"""The list of rounds under the scores, newest first. Tapping a round corrects it."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.opening import correct
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    badge,
    column,
    flow,
    heading,
    icon,
    note,
    part,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.cards import small_card
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import colors, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import leftovers, round_summary
from dos_app.words.names import Names
from dos_rules import Game, Round
from dos_rules.scoring import PlayerId
from dos_storage.model.draft import RoundKey
from dos_storage.model.tokens import Token


def log_list(ui: Ui) -> LongList:
    return LongList(ui.display.redraw, row_height=50, above=900)


def round_log(ui: Ui, game: Game, names: Names, rows: LongList, is_fresh: bool) -> ft.Control:
    if not game.rounds:
        hint = _("When someone plays their last card, tap their row.")
        shown = (
            note(hint, text_align=ft.TextAlign.CENTER)
            if ui.can_score and not game.is_over
            else None
        )
        return ft.Container(shown and spoken(shown), padding=16)
    if ui.device.facts.starting:  # the first tap must not wait for the cards of old rounds
        return ft.Container()
    tokens = ui.stored.roster.tokens_at(game.seats)

    def row_at(place: int) -> ft.Control:
        index = len(game.rounds) - 1 - place
        played, gains = game.counted(index), game.gains(index)
        summary = round_summary(game, index, names)
        key = RoundKey(game.id, played.id)
        return part(_row, ui, key, index, played, gains, summary, names, tokens, key=played.id)

    # Just after a save, the new totals must not wait for the cards of old rounds.
    log = rows.draw(len(game.rounds), row_at, hurry=is_fresh)
    return column([heading(_("Rounds")), log], 0)


def _row(
    ui: Ui,
    key: RoundKey,
    index: int,
    played: Round,
    gains: dict[PlayerId, int],
    summary: str,
    names: Names,
    tokens: dict[PlayerId, Token],
) -> ft.Control:
    hands = [
        _hand(played, seat, tokens[seat], gains.get(seat)) for seat in names if seat in played.hands
    ]
    said = " · ".join(leftovers(played, names))
    points = gains.get(played.winner)
    parts = [
        note(
            str(index + 1), width=sized(18 if index < 99 else 34, 1.4), max_scale=1.4, no_wrap=True
        ),
        avatar(tokens[played.winner], 28),
        row(hands or [note(said, max_scale=1.4)], 10, wrap=True, run_spacing=4, expand=True),
        None if points is None else text(f"+{points}", 18, weight=BOLD, max_scale=1.3),
        icon(ft.Icons.EDIT_OUTLINED, size=16) if ui.can_score else None,
    ]
    return pressable(
        row(parts),
        partial(correct, ui, key) if ui.can_score else None,
        f"{summary} {said}",
        padding=ft.Padding.symmetric(horizontal=4, vertical=9),
        border=ft.Border.only(bottom=ft.BorderSide(1, colors().line)),
    )


def _hand(played: Round, seat: PlayerId, owner: Token, gain: int | None) -> ft.Control:
    """Draw one leftover hand, with its owner's face and points if the owner scores it."""
    held = [small_card(rank) for rank in played.left.get(seat, ())]
    if gain is not None:
        held = [avatar(owner, 18, 1.4), *held, text(f"+{gain}", 14, weight=BOLD, max_scale=1.4)]
    elif seat in played.typed:
        held = [badge(str(played.typed[seat]), colors().line, colors().ink, max_scale=1.4)]
    return flow(held, 2)
