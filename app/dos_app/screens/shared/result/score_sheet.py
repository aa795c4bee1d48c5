"""A game's score sheet, and the story of one round."""

from collections.abc import Callable, Mapping
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    Action,
    column,
    flow,
    note,
    panel,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import button, pressable
from dos_app.ui.widgets.cards import shown_card
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import avatar, side_avatar
from dos_app.words.cards import listed
from dos_app.words.games import (
    adjustment_name,
    points_count,
    round_summary,
    scores,
    signed,
    with_minus,
)
from dos_app.words.names import names_of, short_names, side_name
from dos_rules import Adjustment, Card, Game, Round
from dos_rules.scoring import PlayerId, Side
from dos_rules.variants import scoring_of
from dos_storage.model.ids import SHEET_GAME
from dos_storage.model.players import Roster

FIRST_COLUMN = 44
MAX_COLUMNS = 5  # a larger table's sheet is a list


class ScoreSheet:
    """Draws a column for each side and a row for each round. The opened one shows its cards."""

    def __init__(
        self,
        game: Game,
        roster: Roster,
        opened: int | None,
        toggle: Callable[[int], None],
        correct: Callable[[Round | Adjustment], None] | None,
    ) -> None:
        self._game, self._roster = game, roster
        self._opened, self._toggle, self._correct = opened, toggle, correct
        self._names, self._tokens = names_of(game.seats, roster), roster.tokens_at(game.seats)
        self._short = short_names(game.seats, roster)
        self._has_columns = len(game.sides) <= MAX_COLUMNS and bool(game.rounds)

    def draw(self, rounds: LongList) -> ft.Control:
        game, lines = self._game, list[ft.Control]()
        if self._has_columns:
            about = _("Score sheet. Tap a round to see its cards.")
            lines.append(spoken(_padded(self._head()), about))
            if game.starting_scores:
                start = self._by_side(game.starting_scores, with_minus)
                # Translators: the score sheet's row of starting scores. About six letters.
                lines.append(spoken(_padded(_cells(_("Start"), start))))
        for seat, points in game.head_starts.items():
            lines.append(self._between_rounds(seat, _("Head start"), points))
        lines += [*self._adjustments(0), rounds.draw(len(game.rounds), self._round)]
        totals = _padded(self._totals())
        if game.rounds or game.head_starts or game.adjustments:
            totals.border = ft.Border.only(top=ft.BorderSide(1, colors().edge))
        lines.append(spoken(totals, ", ".join(scores(game, self._names))))
        return panel(column(lines, 0), padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)

    def _by_side(
        self, points: Mapping[PlayerId, int], write: Callable[[int], str] = signed
    ) -> list[str]:
        """A cell for each side, which is empty unless one of its players has points."""
        found = ([points[seat] for seat in side if seat in points] for side in self._game.sides)
        return [write(sum(own)) if own else "" for own in found]

    def _head(self) -> ft.Control:
        game, heads = self._game, []
        letters = int((look().pane_width - 100) / len(game.sides) / 7.5)
        short = short_names(game.seats, self._roster, max(6, letters))
        for side in game.sides:
            names = [text(short[seat], 12, weight=MEDIUM, max_scale=1, lines=1) for seat in side]
            face = self._face(side, 34 if game.teams else 24)
            right = ft.CrossAxisAlignment.END
            heads.append(column([face, *names], 2, expand=1, horizontal_alignment=right))
        top = ft.CrossAxisAlignment.START
        return row([light.Container(width=FIRST_COLUMN), *heads], 4, vertical_alignment=top)

    def _totals(self) -> ft.Control:
        game = self._game
        if not self._has_columns:
            return column(
                [self._named(s, with_minus(game.totals[s[0]])) for s in game.ranked_sides]
            )
        sums = _cells(_("Total"), [with_minus(game.totals[side[0]]) for side in game.sides], BOLD)
        # On a long sheet the names have scrolled away by now.
        return column([self._head() if len(game.rounds) > 5 else None, sums], 2)

    def _face(self, side: Side, size: float) -> ft.Control:
        return side_avatar([self._tokens[seat] for seat in side], size)

    def _named(self, side: Side, figure: str, weight: ft.FontWeight | None = BOLD) -> ft.Row:
        name = side_name(side, self._short)
        who = text(name, 16, weight=MEDIUM, max_scale=1.4, lines=len(side), expand=True)
        shown = text(figure, 18 if weight else 16, weight=weight, max_scale=1.4)
        return row([self._face(side, 26), who, shown])

    def _numbered(self, number: str, seat: PlayerId, figure: str) -> ft.Row:
        line = self._named((seat,), figure, None)
        line.controls.insert(0, note(number, max_scale=1, width=28, no_wrap=True))
        return line

    def _adjustments(self, after: int) -> list[ft.Control]:
        return [
            self._between_rounds(
                given.player,
                adjustment_name(given, self._game.rules),
                given.points,
                self._correct and partial(self._correct, given),
            )
            for given in self._game.adjustments_after(after)
        ]

    def _between_rounds(
        self, seat: PlayerId, what: str, points: int, correct: Action | None = None
    ) -> ft.Control:
        """The row of a head start, a penalty or a bonus. It has words in place of a number."""
        if self._has_columns:
            caption = note(f"{self._short[seat]} · {what}", max_scale=1.3)
            parts = [caption, _cells("", self._by_side({seat: points}))]
        else:
            caption = note(what, max_scale=1.3, margin=ft.Margin.only(left=70))  # under the name
            parts = [self._numbered("", seat, signed(points)), caption]
        line = light.Container(
            column(parts, 0),
            padding=ft.Padding.symmetric(horizontal=14, vertical=6),
            border=ft.Border.only(top=ft.BorderSide(1, colors().line)),
        )
        said = f"{self._names[seat]}, {what}, {signed(points)}"
        return pressable(line, correct, said) if correct else spoken(line, said)

    def _round(self, index: int) -> ft.Control:
        game, played, is_open = self._game, self._game.rounds[index], index == self._opened

        def without_points(side: Side) -> str:
            # Translators: in a narrow cell: this player went out (played their last card).
            return _("out") if played.winner in side else "–" if {*side} <= played.absent else "·"

        cells = zip(game.sides, self._by_side(game.gains(index)), strict=True)
        marks = {side: cell or without_points(side) for side, cell in cells}
        if self._has_columns:
            content = _cells(str(index + 1), [*marks.values()])
        else:
            mark = marks[game.side_of[played.winner]]
            content = self._numbered(str(index + 1), played.winner, mark)
        line = pressable(
            content,
            partial(self._toggle, index),
            round_summary(game, index, self._names),
            selected=is_open,
            padding=ft.Padding.symmetric(horizontal=14, vertical=13 if self._has_columns else 9),
            border=ft.Border.only(top=ft.BorderSide(1, colors().line))
            if index or self._has_columns or game.head_starts or game.adjustments_after(0)
            else None,
            bgcolor=colors().soft if is_open else None,
        )
        story = self._story(index) if is_open else None
        return column([line, story, *self._adjustments(index + 1)], 0)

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
        hands = game.counted(index).hands if scoring_of(game.rules).counts_hands else []
        parts += [self._hand(index, seat) for seat in game.seats if seat in hands]
        if self._correct:
            fix = partial(self._correct, played)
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
    return light.Container(content, padding=ft.Padding.symmetric(horizontal=14, vertical=12))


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
