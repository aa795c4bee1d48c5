"""What stood out in a finished game. An award is given only where the stored rounds prove it."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from dos_rules.game import Game
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of

MOST_AWARDS = 3
LEAST_COMEBACK = 20  # points
LEAST_STREAK = 3  # rounds


class Feat(Enum):
    """What an award is given for. Each comment says what the award's two figures are."""

    COMEBACK = auto()  # points behind, after round
    BIGGEST_ROUND = auto()  # points, in round
    MOST_WILDS = auto()  # wilds, their points
    STREAK = auto()  # rounds in a row
    MOST_ROUNDS = auto()  # gone out in, of
    MARGIN = auto()  # points


SIDES_FEATS = frozenset({Feat.COMEBACK, Feat.MARGIN})


class Award(NamedTuple):
    """One player's feat in a game, with its figures. `SIDES_FEATS` are their whole side's."""

    feat: Feat
    player: PlayerId
    figure: int
    detail: int = 0


def awards(game: Game) -> list[Award]:
    """Find up to three awards for a finished game, the rarest first."""
    finders = [_streak, _most_rounds]
    if scoring_of(game.rules).counts_hands:
        finders = [comeback, _biggest_round, _most_wilds, *finders, winning_margin]
    found = (find(game) for find in finders) if game.is_over else ()
    return [award for award in found if award][:MOST_AWARDS]


def _biggest_round_of(game: Game, seat: PlayerId) -> int | None:
    """The most that this player scored by going out, or None if they never did."""
    won = (game.gains(n).get(seat) for n, played in enumerate(game.rounds) if played.winner == seat)
    return max((points for points in won if points is not None), default=None)


def _alone_at_top(figures: Mapping[PlayerId, int], least: int) -> PlayerId | None:
    top = max(figures.values(), default=0)
    holders = [seat for seat, figure in figures.items() if figure == top]
    return holders[0] if len(holders) == 1 and top >= least else None


def comeback(game: Game) -> Award | None:
    """Find how far behind the winner was at worst, if that was far enough to mention."""
    if (winner := game.winner) is None:
        return None
    merit, behind = scoring_of(game.rules).merit, {}
    for number in range(
        min(map(game.joined_after, game.winners)) + 1, game.decided_in or len(game.rounds)
    ):
        totals = game.running_totals[number]
        rivals = (seat for seat in game.taking_part if game.joined_after(seat) < number)
        behind[number] = max(merit(totals[seat]) for seat in rivals) - merit(totals[winner])
    worst = max(behind, key=behind.__getitem__, default=None)
    if worst is None or behind[worst] < LEAST_COMEBACK:
        return None
    return Award(Feat.COMEBACK, winner, behind[worst], worst)


def _biggest_round(game: Game) -> Award | None:
    best = {seat: _biggest_round_of(game, seat) or 0 for seat in game.seats}
    if not (player := _alone_at_top(best, 1)):
        return None
    scored = [(played.winner, game.gains(n).get(player)) for n, played in enumerate(game.rounds)]
    return Award(Feat.BIGGEST_ROUND, player, best[player], scored.index((player, best[player])) + 1)


def _most_wilds(game: Game) -> Award | None:
    """Find who was caught with the most wilds, if every hand was entered as cards."""
    wilds, points = Counter[PlayerId](), Counter[PlayerId]()
    for index, played in enumerate(game.rounds):
        hands = game.counted(index).left
        if len(hands) < len(game.opponents(played.winner, played.absent)):
            return None
        for seat, hand in hands.items():
            held = [rank for rank in hand if rank.is_wild]
            wilds[seat] += len(held)
            points[seat] += game.rules.points(held)
    player = _alone_at_top(wilds, 2)
    return Award(Feat.MOST_WILDS, player, wilds[player], points[player]) if player else None


def _streak(game: Game) -> Award | None:
    longest = Counter[PlayerId]()
    for seat, run in groupby(played.winner for played in game.rounds):
        longest[seat] = max(longest[seat], len(list(run)))
    player = _alone_at_top(longest, LEAST_STREAK)
    return Award(Feat.STREAK, player, longest[player]) if player else None


def _most_rounds(game: Game) -> Award | None:
    won = Counter(played.winner for played in game.rounds)
    player = _alone_at_top(won, 2)
    if player is None or ((streak := _streak(game)) and streak.figure == won[player]):
        return None
    return Award(Feat.MOST_ROUNDS, player, won[player], len(game.rounds))


def winning_margin(game: Game) -> Award | None:
    """Find the winning margin, unless later rounds or penalties changed the totals on screen."""
    losers = (seat for seat in game.taking_part if seat not in game.winners)
    gaps = [gap for seat in losers if (gap := game.behind(seat))]
    if game.winner is None or not gaps:
        return None
    if game.decided_in and (
        game.decided_in < len(game.rounds) or game.adjustments_after(game.decided_in)
    ):
        return None
    return Award(Feat.MARGIN, game.winner, min(gaps))
