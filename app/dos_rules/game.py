"""A game is its rounds: totals, dealers and the winner are worked out, never kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from dos_rules.cards import Rank
from dos_rules.scoring import Deal, HouseRules, PlayerId, Round

MIN_PLAYERS = 2
MAX_PLAYERS = 4


@dataclass(frozen=True)
class Game:
    id: str
    started: datetime
    seats: tuple[PlayerId, ...]  # clockwise
    first_dealer: PlayerId
    rules: HouseRules = field(default_factory=HouseRules)
    rounds: tuple[Round, ...] = ()
    starting_scores: Mapping[PlayerId, int] = field(default_factory=dict)
    latecomers: frozenset[PlayerId] = frozenset()
    sitting_out: frozenset[PlayerId] = frozenset()
    next_dealer: PlayerId | None = None  # overrides the rule for one round
    ended_early: bool = False
    raised_from: int | None = None  # the target before the table first played on
    revisions: tuple[str, ...] = field(default=(), compare=False)  # of the copies it came from

    @cached_property
    def running_totals(self) -> list[dict[PlayerId, int]]:
        """The totals before the first round, and after each."""
        running = [{seat: self.starting_scores.get(seat, 0) for seat in self.seats}]
        for played in self.rounds:
            totals = dict(running[-1])
            totals[played.winner] += played.points(self.rules)
            running.append(totals)
        return running

    @property
    def race(self) -> list[dict[PlayerId, int]]:
        """Another name for `running_totals`, which released programs may use."""
        return self.running_totals

    @property
    def totals(self) -> dict[PlayerId, int]:
        return self.running_totals[-1]

    @cached_property
    def won_in(self) -> int | None:
        """The number, from 1, of the round in which the target was first reached."""
        for number, played in enumerate(self.rounds, 1):
            if self.running_totals[number][played.winner] >= self.rules.target:
                return number
        return None

    @property
    def is_over(self) -> bool:
        return self.ended_early or self.won_in is not None

    @property
    def is_blank(self) -> bool:
        return not (self.rounds or self.ended_early or any(self.starting_scores.values()))

    @property
    def winner(self) -> PlayerId | None:
        if self.won_in is not None:
            return self.rounds[self.won_in - 1].winner
        leaders = _highest(self.totals)
        return leaders[0] if self.ended_early and len(leaders) == 1 else None

    @property
    def playing(self) -> tuple[PlayerId, ...]:
        return self.present(self.sitting_out)

    @cached_property
    def dealers(self) -> list[PlayerId]:
        """Who dealt each round, and last, who would deal the next."""
        due = self.first_dealer
        dealers = []
        for played in self.rounds:
            dealers.append(self._first_present(played.dealer or due, played.absent))
            by_winner = self.rules.deal is Deal.WINNER
            due = played.winner if by_winner else self.clockwise_from(dealers[-1])[0]
        return [*dealers, self._first_present(self.next_dealer or due, self.sitting_out)]

    @property
    def dealer(self) -> PlayerId | None:
        return None if self.is_over else self.dealers[-1]

    @property
    def plays_first(self) -> PlayerId | None:
        if self.dealer is None:
            return None
        return self._first_present(self.clockwise_from(self.dealer)[0], self.sitting_out)

    def index_of(self, round_id: str) -> int | None:
        ids = [played.id for played in self.rounds]
        return ids.index(round_id) if round_id in ids else None

    def present(self, absent: frozenset[PlayerId]) -> tuple[PlayerId, ...]:
        return tuple(seat for seat in self.seats if seat not in absent)

    def clockwise_from(self, player: PlayerId) -> tuple[PlayerId, ...]:
        """Every seat, starting on this player's left and ending with them."""
        after = self.seats.index(player) + 1
        return self.seats[after:] + self.seats[:after]

    def joined_after(self, player: PlayerId) -> int:
        """How many rounds were played before this player took a seat."""
        if player not in self.latecomers:
            return 0
        first = (index for index, played in enumerate(self.rounds) if player not in played.absent)
        return next(first, len(self.rounds))

    def _first_present(self, player: PlayerId, absent: frozenset[PlayerId]) -> PlayerId:
        if player not in absent:
            return player
        return next(seat for seat in self.clockwise_from(player) if seat not in absent)

    def with_round(self, played: Round) -> "Game":
        dealer = self.dealers[-1] if self.next_dealer else None
        recorded = replace(played, dealer=dealer, absent=self.sitting_out)
        return replace(self, rounds=(*self.rounds, recorded), next_dealer=None)

    def with_correction(self, index: int, played: Round) -> "Game":
        return replace(self, rounds=(*self.rounds[:index], played, *self.rounds[index + 1 :]))

    def without_round(self, index: int) -> "Game":
        return replace(self, rounds=self.rounds[:index] + self.rounds[index + 1 :])

    def with_target(self, target: int) -> "Game":
        raised_from = self.raised_from or (self.rules.target if self.won_in else None)
        rules = replace(self.rules, target=target)
        return replace(self, rules=rules, ended_early=False, raised_from=raised_from)

    def with_latecomer(self, player: PlayerId, after: PlayerId, score: int = 0) -> "Game":
        """Seat a player on the left of `after`. Earlier rounds stay as they were played."""
        seat = self.seats.index(after) + 1
        return replace(
            self,
            seats=(*self.seats[:seat], player, *self.seats[seat:]),
            rounds=tuple(replace(r, absent=r.absent | {player}) for r in self.rounds),
            starting_scores={**self.starting_scores, **({player: score} if score else {})},
            latecomers=self.latecomers | {player} if self.rounds else self.latecomers,
        )


def highest_draw(drawn: Mapping[PlayerId, Rank]) -> list[PlayerId]:
    """Who drew highest for the first deal. Wilds count 0; more than one must draw again."""
    return _highest({player: 0 if rank.is_wild else int(rank) for player, rank in drawn.items()})


def _highest(values: Mapping[PlayerId, int]) -> list[PlayerId]:
    top = max(values.values())
    return [player for player, value in values.items() if value == top]
