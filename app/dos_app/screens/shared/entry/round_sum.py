"""The sum above the keypad, which says what saving the round would do."""

from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.session import entry
from dos_app.ui.widgets.basics import BOLD, MEDIUM, row, spoken, text
from dos_app.ui.widgets.look import colors
from dos_app.words.games import consequence
from dos_app.words.names import Names
from dos_rules import Game
from dos_rules.variants import scoring_of
from dos_storage.model.draft import Draft


class RoundSum(NamedTuple):
    """What the line above the keypad says: the round's points, and what they lead to."""

    points: int
    news: str  # such as "Ana goes to 47"
    ending: str  # how a correction would change who wins, if at all
    stands_out: bool


def sum_of(draft: Draft, game: Game, names: Names) -> RoundSum:
    after, scoring = entry.game_after_saving(draft, game), scoring_of(game.rules)
    scorer = draft.hand if scoring.needs_each_hand else draft.round.winner
    points = scoring.gains(draft.result, game.rules).get(scorer, 0)
    # Where each hand counts by itself, the result is open until the last is in.
    is_known = not scoring.needs_each_hand or len(draft.result.hands) == len(draft.opponents(game))
    wins = is_known and after.winner == scorer
    ends = is_known and after.is_over and not draft.original
    words = _("{name}: {total}, wins!") if wins else _("{name} goes to {total}")
    news = words.format(name=names[scorer], total=after.totals[scorer])
    ending = consequence(game, after, names) if draft.original else ""
    if ends and not wins:
        won = _("{name} wins!").format(name=names[after.winner]) if after.winner else None
        news += ". " + (won or _("It's a tie"))
    return RoundSum(points, news, ending, bool(ending) or wins or ends)


def sum_line(round_sum: RoundSum) -> ft.Control:
    points, news, ending, stands_out = round_sum
    ink, weight = (colors().on_good, BOLD) if stands_out else (colors().muted, MEDIUM)
    sums = [
        text(f"+{points}", 30, weight=BOLD, max_scale=1.15),
        text(ending or news, 12 if ending else 14, ink, weight, max_scale=1.15, expand=True),
    ]
    return spoken(row(sums), f"+{points}. {news} {ending}".strip(), live_region=True, expand=True)
