"""The sum above the keypad, which says what saving the round would do."""

from typing import Any, NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.session import entry
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, MEDIUM, row, spoken, text
from dos_app.ui.widgets.look import colors, look
from dos_app.words.games import consequence, of_side
from dos_app.words.names import Names
from dos_rules import Game
from dos_rules.variants import scoring_of
from dos_storage.model.draft import Draft


class RoundSum(NamedTuple):
    """What the line above the keypad says: the round's points, and what they lead to."""

    points: int
    news: str  # such as "Ana goes to 47"
    stands_out: bool


class Aside(NamedTuple):
    """What else saving the round would do. It takes a line only if there is something to say."""

    sitting_out: str  # what those who sit out will add
    ending: str  # how a correction would change who wins


def sum_of(draft: Draft, game: Game, names: Names) -> tuple[RoundSum, Aside]:
    after, by_hand = entry.game_after_saving(draft, game), scoring_of(game.rules).needs_each_hand
    index = len(game.rounds) if draft.index is None else draft.index
    gains, scorer = after.gains(index), draft.hand if by_hand else draft.round.winner
    # Where each hand counts by itself, the result is open until the last is in.
    is_known = not by_hand or entry.has_every_hand(draft, game)
    wins = is_known and scorer in after.winners
    ends = is_known and after.is_over and not draft.original
    if wins:
        words = _("{name}: {total}, wins!"), _("{names} win with {total}!")
    else:
        words = _("{name} goes to {total}"), _("{names} go to {total}")
    news = of_side(game.side_of[scorer], names, *words, total=after.totals[scorer])
    if ends and not wins:
        words = _("{name} wins!"), _("{names} win!")
        news += ". " + (of_side(after.winners, names, *words) if after.winners else _("It's a tie"))
    sitting_out = ""
    if away := tuple(seat for seat in gains if seat in after.rounds[index].absent):
        words = _("{name} sits out and adds {points}."), _("{names} sit out and add {points} each.")
        sitting_out = of_side(away, names, *words, points=gains[away[0]])
    ending = consequence(game, after, names) if draft.original else ""
    return RoundSum(gains.get(scorer, 0), news, wins or ends), Aside(sitting_out, ending)


def sum_line(round_sum: RoundSum) -> ft.Control:
    points, news, stands_out = round_sum
    sums = [text(f"+{points}", 30, weight=BOLD, max_scale=1), _said(news, stands_out, expand=True)]
    return spoken(row(sums), f"+{points}. {news}", live_region=True, expand=True)


def aside_line(aside: Aside) -> ft.Control:
    if words := " ".join(filter(None, aside)):
        return spoken(
            _said(words, bool(aside.ending), margin=ft.Margin.only(bottom=4)), live_region=True
        )
    return light.Container()


def _said(words: str, stands_out: bool, **layout: Any) -> ft.Control:
    ink, weight = (colors().on_good, BOLD) if stands_out else (colors().muted, MEDIUM)
    return text(words, 14, ink, weight, max_scale=1 if look().width < 360 else 1.15, **layout)
