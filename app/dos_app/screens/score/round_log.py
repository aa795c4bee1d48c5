"""The rounds, penalties and bonuses under the scores, newest first. A tap corrects one."""

from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.opening import correct
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    Action,
    badge,
    column,
    flow,
    heading,
    icon,
    note,
    part,
    row,
    text,
)
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.cards import small_card
from dos_app.ui.widgets.long_list import WHOLE_UP_TO, LongList
from dos_app.ui.widgets.look import colors, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import adjustment_name, leftovers, round_summary, signed
from dos_app.words.names import Names
from dos_rules import Adjustment, Game, Round
from dos_rules.scoring import PlayerId
from dos_rules.variants import advantage, scoring_of
from dos_storage.model.draft import RoundKey
from dos_storage.model.tokens import Token

LEAST_LINE_HEIGHT = 46


class HeadStart(NamedTuple):
    player: PlayerId
    points: int


def log_lines(game: Game) -> list[int | Adjustment | HeadStart]:
    """What the log lists, oldest first. A number is the index of a round."""
    lines: list[int | Adjustment | HeadStart] = [*range(len(game.rounds))]
    for earlier, given in enumerate(sorted(game.adjustments, key=lambda given: given.after)):
        lines.insert(given.after + earlier, given)
    return [*(HeadStart(*start) for start in game.head_starts.items()), *lines]


def log_list(ui: Ui) -> LongList:
    return LongList(ui.display.redraw, row_height=50, above=900)


def round_log(ui: Ui, game: Game, names: Names, rows: LongList, room: float | None) -> ft.Control:
    """Lines below the height of `room` are hidden, so that a new total shows sooner.

    They are not left out, or Flet would have to remove them and then build them again.
    """
    if not (lines := log_lines(game)):
        return light.Container()
    tokens = ui.stored.roster.tokens_at(game.seats)

    counts_hands = scoring_of(game.rules).counts_hands

    def row_at(place: int) -> ft.Control:
        position = len(lines) - 1 - place
        if isinstance(line := lines[position], int):
            played, gains = game.counted(line), game.gains(line) if counts_hands else None
            summary = round_summary(game, line, names)
            key = RoundKey(game.id, played.id)
            return part(_round, ui, key, line, played, gains, summary, names, tokens, key=played.id)
        what = _("Head start") if isinstance(line, HeadStart) else adjustment_name(line, game.rules)
        who, hurts = (
            (names[line.player], tokens[line.player]),
            advantage(line.points, game.rules) < 0,
        )
        return part(_between_rounds, ui, line, *who, what, hurts, key=f"line {position}")

    def shown_or_hidden(place: int) -> ft.Control:
        drawn, is_shown = row_at(place), room is None or place * LEAST_LINE_HEIGHT < room
        return column([drawn], key=drawn.key, visible=is_shown)

    # A short log is not drawn in groups. Each new line would push one from every group into the
    # next, and Flet would build those again.
    if len(lines) <= WHOLE_UP_TO:
        return column([heading(_("Rounds")), *map(shown_or_hidden, range(len(lines)))], 0)
    return column([heading(_("Rounds")), rows.draw(len(lines), shown_or_hidden)], 0)


def _round(
    ui: Ui,
    key: RoundKey,
    index: int,
    played: Round,
    gains: dict[PlayerId, int] | None,
    summary: str,
    names: Names,
    tokens: dict[PlayerId, Token],
) -> ft.Control:
    """A round's row. It has no `gains` where only going out counts."""
    said = summary if gains is None else f"{summary} {' · '.join(leftovers(played, names))}".strip()
    gains = gains or {}
    shown = {*played.hands, *played.absent.intersection(gains)}
    hands = [_hand(played, seat, tokens[seat], gains.get(seat)) for seat in names if seat in shown]
    points = gains.get(played.winner)
    return _line(
        ui,
        str(index + 1),
        tokens[played.winner],
        [_name(names[played.winner]), *hands],
        None if points is None else text(f"+{points}", 18, weight=BOLD, max_scale=1.3),
        partial(correct, ui, key),
        said,
    )


def _between_rounds(
    ui: Ui, given: Adjustment | HeadStart, name: str, token: Token, what: str, hurts: bool
) -> ft.Control:
    points = signed(given.points)
    return _line(
        ui,
        "",
        token,
        [_name(name), note(what, max_scale=1.4)],
        text(points, 18, colors().on_bad if hurts else None, BOLD, max_scale=1.3),
        partial(_correct_adjustment, ui, given) if isinstance(given, Adjustment) else None,
        f"{name}, {what}, {points}",
    )


def _line(
    ui: Ui,
    number: str,
    token: Token,
    middle: list[ft.Control],
    points: ft.Control | None,
    action: Action | None,
    said: str,
) -> ft.Control:
    pencil = icon(ft.Icons.EDIT_OUTLINED, None if action else ft.Colors.TRANSPARENT, 16)
    parts = [
        note(number, width=sized(18 if len(number) < 3 else 34, 1.4), max_scale=1.4, no_wrap=True),
        avatar(token, 28),
        row(middle, 10, wrap=True, run_spacing=4, expand=True),
        points,
        pencil if ui.can_score else None,
    ]
    return pressable(
        row(parts),
        action if ui.can_score else None,
        said,
        padding=ft.Padding.symmetric(horizontal=4, vertical=9),
        border=ft.Border.only(bottom=ft.BorderSide(1, colors().line)),
    )


def _name(name: str) -> ft.Control:
    return text(name, 14, weight=BOLD, max_scale=1.4)


def _correct_adjustment(ui: Ui, given: Adjustment) -> None:
    from dos_app.screens.shared.adjustment import AdjustmentScreen  # not needed to resume a game

    if game := ui.stored.game:
        ui.nav.open(AdjustmentScreen(ui, game, given))


def _hand(played: Round, seat: PlayerId, owner: Token, gain: int | None) -> ft.Control:
    """Draw one leftover hand, with its owner's face and points if the owner scores it."""
    held = [small_card(rank) for rank in played.left.get(seat, ())]
    if seat in played.absent:
        # Translators: this player skipped the round.
        held = [note(_("Sat out"), max_scale=1.4)]
    if gain is not None:
        held = [avatar(owner, 18, 1.4), *held, text(f"+{gain}", 14, weight=BOLD, max_scale=1.4)]
    elif seat in played.typed:
        held = [badge(str(played.typed[seat]), colors().line, colors().ink, max_scale=1.4)]
    return flow(held, 4 if seat in played.absent else 2)
