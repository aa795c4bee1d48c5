"""The few figures of a game that statistics need. Counting these is far quicker than games."""

from datetime import date
from typing import NamedTuple

from dos_rules.awards import comeback, winning_margin
from dos_rules.game import Game
from dos_rules.periods import evening_of
from dos_rules.scoring import HouseRules, PlayerId, Scoring, Side
from dos_rules.variants import ending_of, has_usual_points, scoring_of

# Summaries are stored. Raise this when `summarize` changes, and the stored ones are made again.
SUMMARY_VERSION = 2
# From this many players, a usual round is worth more than a whole game of four.
LARGE_TABLE = 7


class Kind(NamedTuple):
    """The house rules that decide how big a figure can get. A record compares one kind of game."""

    scoring: str
    edition: int
    wild_dos: int
    wild_number: int
    has_teams: bool
    is_large_table: bool
    # These change how far apart the totals can get, but not what a round is worth.
    target: int = 0
    rounds: int = 0
    has_head_starts: bool = False

    @property
    def rules(self) -> HouseRules:
        return HouseRules(
            target=self.target or HouseRules.target,
            wild_dos=self.wild_dos,
            wild_number=self.wild_number,
            scoring=Scoring(self.scoring),
            rounds=self.rounds or None,
            edition=self.edition,
        )

    @property
    def is_plain(self) -> bool:
        is_unusual = self.has_teams or self.is_large_table or self.has_head_starts
        return self.rules == HouseRules() and not is_unusual


class Rounds(NamedTuple):
    """One player's rounds, in a game or in many. Points are counted only where they are usual."""

    played: int = 0
    won: int = 0
    scored: int = 0  # those won in games where going out scores
    points_won: int = 0
    hands_recorded: int = 0
    points_left: int = 0


class GameSummary(NamedTuple):
    """What statistics know of one game."""

    id: str
    time: float  # of its start, in seconds, by which games are put in order
    day: date
    evening: date
    is_over: bool
    seats: tuple[PlayerId, ...]
    sides: tuple[Side, ...]  # of those who had a part
    winners: Side
    rounds: tuple[tuple[int, ...], ...]  # for each seat, the fields of `Rounds`
    round_kind: Kind | None  # None if nobody has scored by going out
    biggest_rounds: tuple[int, ...]  # for each seat
    race_kind: Kind | None  # None unless its comeback and margin can be compared with others
    comeback: int
    margin: int


def summarize(game: Game) -> GameSummary:
    rules = game.stated_rules
    cards = str(rules.scoring), rules.edition, rules.wild_dos, rules.wild_number
    kind = Kind(*cards, bool(game.teams), len(game.seats) >= LARGE_TABLE)
    race_kind = kind._replace(
        target=0 if rules.rounds else rules.target,
        rounds=rules.rounds or 0,
        has_head_starts=bool(game.head_starts),
    )
    margin = winning_margin(game) if _was_raced_to_the_end(game) else None
    behind = comeback(game) if margin else None
    rounds, biggest = _rounds(game)
    return GameSummary(
        id=game.id,
        time=game.started.timestamp(),
        day=game.started.date(),
        evening=evening_of(game.started),
        is_over=game.is_over,
        seats=game.seats,
        sides=tuple(game.sides_among(game.taking_part)),
        winners=game.winners,
        rounds=rounds,
        round_kind=kind if any(biggest) else None,
        biggest_rounds=biggest,
        race_kind=race_kind if margin else None,
        comeback=behind.figure if behind else 0,
        margin=margin.figure if margin else 0,
    )


def _was_raced_to_the_end(game: Game) -> bool:
    """Whether everyone played all of it, and no penalty or bonus moved the totals."""
    if game.adjustments or any(played.absent for played in game.rounds):
        return False
    if not scoring_of(game.rules).counts_hands or game.lacks_scores:
        return False
    if game.is_result_only:
        return ending_of(game.rules).is_reached(game.rules.rounds or 0, game.totals)
    return game.decided_in is not None


def _rounds(game: Game) -> tuple[tuple[tuple[int, ...], ...], tuple[int, ...]]:
    """Each seat's `Rounds`, and each seat's biggest round."""
    played, won, scored, points_won, hands, points_left, biggest = (
        dict.fromkeys(game.seats, 0) for _ in range(7)
    )
    has_points, is_usual = scoring_of(game.rules).counts_hands, has_usual_points(game.rules)
    for index, one in enumerate(game.rounds):
        won[one.winner] += 1
        for seat in game.present(one.absent):
            played[seat] += 1
        points = game.gains(index).get(one.winner) if has_points else None
        biggest[one.winner] = max(biggest[one.winner], points or 0)
        if not is_usual:
            continue
        if points is not None:
            scored[one.winner] += 1
            points_won[one.winner] += points
        # Pooled leftovers sit in one player's hand, and say nothing about that player.
        left = game.counted(index).hand_points(game.rules)
        if len(left) == len(game.opponents(one.winner, one.absent)):
            for seat, in_hand in left.items():
                hands[seat] += 1
                points_left[seat] += in_hand
    figures = played, won, scored, points_won, hands, points_left
    return tuple(zip(*(one.values() for one in figures), strict=True)), (*biggest.values(),)
