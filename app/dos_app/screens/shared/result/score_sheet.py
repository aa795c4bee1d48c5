"""A game's score sheet, and the story of one round."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, MEDIUM, column, flow, note, panel, row, spoken, text
from dos_app.ui.widgets.buttons import button, pressable
from dos_app.ui.widgets.cards import shown_card
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import listed
from dos_app.words.games import points_count, round_summary, scores
from dos_app.words.names import names_of, short_names
from dos_rules import Card, Game
from dos_rules.scoring import PlayerId
from dos_storage.model.ids import SHEET_GAME
from dos_storage.model.players import Roster

FIRST_COLUMN = 44
MAX_COLUMNS = 5  # a larger table's sheet is a list


class ScoreSheet:
    """Draws a row for each round. The opened one shows its dealer and cards beneath it."""

    def __init__(
        self,
        game: Game,
        roster: Roster,
        opened: int | None,
        toggle: Callable[[int], None],
        correct: Callable[[str], None] | None,
    ) -> None:
        self._game, self._roster = game, roster
        self._opened, self._toggle, self._correct = opened, toggle, correct
        self._names, self._tokens = names_of(game.seats, roster), roster.tokens_at(game.seats)
        self._short = short_names(game.seats, roster)
        self._has_columns = len(game.seats) <= MAX_COLUMNS and bool(game.rounds)

    def draw(self, rounds: LongList) -> ft.Control:
        game, lines = self._game, list[ft.Control]()
        if self._has_columns:
            about = _("Score sheet. Tap a round to see its cards.")
            lines.append(spoken(_padded(self._head()), about))
            if game.starting_scores:
                start = [str(game.starting_scores.get(seat, "")) for seat in game.seats]
                lines.append(spoken(_padded(_cells(_("Start"), start))))
        lines.append(rounds.draw(len(game.rounds), self._round))
        totals = _padded(self._totals())
        if game.rounds:
            totals.border = ft.Border.only(top=ft.BorderSide(1, colors().edge))
        lines.append(spoken(totals, ", ".join(scores(game, self._names))))
        return panel(column(lines, 0), padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)

    def _head(self) -> ft.Control:
        seats, right = self._game.seats, ft.CrossAxisAlignment.END
        letters = int((look().pane_width - 100) / len(seats) / 7.5)
        heads = [
            column(
                [
                    avatar(self._tokens[seat], 24),
                    text(name, 12, weight=MEDIUM, max_scale=1, lines=1),
                ],
                2,
                expand=1,
                horizontal_alignment=right,
            )
            for seat, name in short_names(seats, self._roster, max(6, letters)).items()
        ]
        return row([ft.Container(width=FIRST_COLUMN), *heads], 4)

    def _totals(self) -> ft.Control:
        game = self._game
        if not self._has_columns:
            return column([self._named(seat, str(game.totals[seat])) for seat in game.ranking])
        sums = _cells(_("Total"), [str(game.totals[seat]) for seat in game.seats], BOLD)
        # On a long sheet the names have scrolled away by now.
        return column([self._head() if len(game.rounds) > 5 else None, sums], 2)

    def _named(self, seat: PlayerId, figure: str, weight: ft.FontWeight | None = BOLD) -> ft.Row:
        name = text(self._short[seat], 16, weight=MEDIUM, max_scale=1.4, lines=1, expand=True)
        shown = text(figure, 18 if weight else 16, weight=weight, max_scale=1.4)
        return row([avatar(self._tokens[seat], 26), name, shown])

    def _round(self, index: int) -> ft.Control:
        game, played, is_open = self._game, self._game.rounds[index], index == self._opened
        gains = game.gains(index)
        marks = {seat: f"+{points}" for seat, points in gains.items()}
        marks = {played.winner: _("out")} | marks | dict.fromkeys(played.absent, "–")
        if self._has_columns:
            content = _cells(str(index + 1), [marks.get(seat, "·") for seat in game.seats])
        else:
            content = self._named(played.winner, marks[played.winner], None)
            content.controls.insert(0, note(str(index + 1), max_scale=1, width=28, no_wrap=True))
        line = pressable(
            content,
            partial(self._toggle, index),
            round_summary(game, index, self._names),
            selected=is_open,
            padding=ft.Padding.symmetric(horizontal=14, vertical=13 if self._has_columns else 9),
            border=ft.Border.only(top=ft.BorderSide(1, colors().line))
            if index or self._has_columns
            else None,
            bgcolor=colors().soft if is_open else None,
        )
        return column([line, self._story(index) if is_open else None], 0)

    def _story(self, index: int) -> ft.Control:
        game, names, played = self._game, self._names, self._game.rounds[index]
        words = _("{dealer} dealt, {winner} went out.")
        if index == 0 and game.id.startswith(SHEET_GAME):
            words = _("{winner} went out.")
        said = [words.format(dealer=names[game.dealers[index]], winner=names[played.winner])]
        out = [names[s] for s in game.seats if s in played.absent and index >= game.joined_after(s)]
        if out:
            said.append(_("Sat out: {names}.").format(names=listed(out)))
        if played.total is not None:
            said.append(_("The total was typed in."))
        parts = [spoken(note(" ".join(said)))]
        parts += [self._hand(index, seat) for seat in game.seats if seat in played.hands]
        if self._correct:
            fix = partial(self._correct, played.id)
            parts.append(
                flow([button(_("Correct this round"), fix, symbol=ft.Icons.EDIT_OUTLINED)])
            )
        return _padded(column(parts))

    def _hand(self, index: int, seat: PlayerId) -> ft.Control:
        played = self._game.rounds[index]
        held = [shown_card(Card(rank), 32) for rank in played.left.get(seat, ())]
        if seat in played.typed:
            held = [spoken(text(points_count(played.typed[seat]), 16, max_scale=1.25))]
        name = text(self._short[seat], 16, weight=MEDIUM, max_scale=1.25)
        cards = flow(held, 4, alignment=ft.MainAxisAlignment.END, expand=1)
        return row(
            [avatar(self._tokens[seat], 26), spoken(name, self._names[seat], expand=1), cards]
        )


def _padded(content: ft.Control) -> ft.Container:
    return ft.Container(content, padding=ft.Padding.symmetric(horizontal=14, vertical=12))


def _cells(first: str, values: list[str], weight: ft.FontWeight | None = None) -> ft.Row:
    # Columns cannot wrap, so the figures grow only as far as they fit.
    max_scale = max(1, min(1.6, (look().pane_width - 100) / len(values) / 44))
    right = ft.TextAlign.RIGHT
    cells = [
        text(v, 16, weight=weight, max_scale=max_scale, lines=1, text_align=right, expand=1)
        for v in values
    ]
    label = text(first, 14, colors().muted, weight, max_scale=1, width=FIRST_COLUMN, lines=1)
    return row([label, *cells], 4)
