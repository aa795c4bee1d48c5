"""A game's score sheet, and the story of one round."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.cards import shown_card
from dos_app.ui.long_list import LongList
from dos_app.ui.look import colors, look
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    Action,
    button,
    column,
    flow,
    note,
    panel,
    pressable,
    row,
    spoken,
    text,
)
from dos_app.words.cards import listed
from dos_app.words.games import Names, round_summary, scores, shortened
from dos_rules import Card, Game, Rank


def score_sheet(
    game: Game,
    names: Names,
    rounds: LongList,
    opened: int | None,
    toggle: Callable[[int], None],
    correct: Callable[[str], None] | None,
) -> ft.Control:
    """A row a round. The opened one shows its dealer and cards beneath it."""

    def head() -> ft.Control:
        return _cells("", [names[seat] for seat in game.seats], MEDIUM, size=13)

    lines = [spoken(_padded(head()), _("Score sheet. Tap a round to see its cards."))]
    if game.starting_scores:
        start = [str(game.starting_scores.get(seat, "")) for seat in game.seats]
        lines.append(spoken(_padded(_cells(_("Start"), start))))

    def round_at(index: int) -> ft.Control:
        played = game.rounds[index]
        marks = {played.winner: f"+{played.points(game.rules)}"} | dict.fromkeys(played.absent, "–")
        line = pressable(
            _cells(str(index + 1), [marks.get(seat, "·") for seat in game.seats]),
            partial(toggle, index),
            round_summary(index, played, game.rules, names),
            selected=index == opened,
            padding=ft.Padding.symmetric(horizontal=14, vertical=12),
            border=ft.Border.only(top=ft.BorderSide(1, colors().line)),
            bgcolor=colors().soft if index == opened else None,
        )
        fix = correct and partial(correct, played.id)
        return column([line, _story(game, index, names, fix) if index == opened else None], 0)

    lines.append(rounds.draw(len(game.rounds), round_at))
    sums = _cells(_("Total"), [str(game.totals[seat]) for seat in game.seats], BOLD)
    # On a long sheet the names have scrolled away by now.
    totals = _padded(column([head() if len(game.rounds) > 5 else None, sums], 2))
    totals.border = ft.Border.only(top=ft.BorderSide(1, colors().edge))
    lines.append(spoken(totals, ", ".join(scores(game, names))))
    return panel(column(lines, 0), padding=0)


def _padded(content: ft.Control) -> ft.Container:
    return ft.Container(content, padding=ft.Padding.symmetric(horizontal=14, vertical=12))


def _cells(
    first: str, values: list[str], weight: ft.FontWeight | None = None, size: float = 15
) -> ft.Control:
    # Columns cannot wrap, so the figures grow only as far as they fit.
    max_scale = 1.2 if len(values) > 2 and look().pane_width < 520 else 1.6
    right = ft.TextAlign.RIGHT
    cells = [
        text(v, size, weight=weight, max_scale=max_scale, lines=1, text_align=right, expand=1)
        for v in values
    ]
    return row([text(first, 14, colors().muted, weight, max_scale=1, width=48, lines=1), *cells], 8)


def _story(game: Game, index: int, names: Names, correct: Action | None) -> ft.Control:
    played = game.rounds[index]
    said = [
        _("{dealer} dealt, {winner} went out.").format(
            dealer=names[game.dealers[index]], winner=names[played.winner]
        )
    ]
    out = [names[s] for s in game.seats if s in played.absent and index >= game.joined_after(s)]
    if out:
        said.append(_("Sat out: {names}.").format(names=listed(out)))
    if played.total is not None:
        said.append(_("The total was typed in."))
    hands = [_hand(names[seat], played.left[seat]) for seat in game.seats if seat in played.left]
    fix = (
        button(_("Correct this round"), correct, symbol=ft.Icons.EDIT_OUTLINED) if correct else None
    )
    return _padded(column([spoken(note(" ".join(said))), *hands, fix and flow([fix])]))


def _hand(name: str, ranks: tuple[Rank, ...]) -> ft.Control:
    cards = [shown_card(Card(rank), 32) for rank in ranks]
    owner = spoken(text(shortened(name), 15, weight=MEDIUM, max_scale=1.25), name, expand=1)
    return row([owner, flow(cards, 4, alignment=ft.MainAxisAlignment.END, expand=1)])
