"""A game, which keeps its rounds and works out the totals, the dealers and the winner."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from dos_rules.cards import Rank
from dos_rules.scoring import Adjustment, Deal, HouseRules, PlayerId, Round, Side
from dos_rules.variants import ending_of, scoring_of

MIN_PLAYERS = 2
USUAL_PLAYERS = 4  # as the box says; more is a house rule
MAX_PLAYERS = 10


class Result(NamedTuple):
    """How a game came out. Two copies of a game that have different ids are known by this."""

    day: date
    totals: tuple[tuple[PlayerId, int | None], ...]  # None for a score that nobody noted
    winners: tuple[PlayerId, ...]  # several for a tie, and none while the game goes on


@dataclass(frozen=True)
class Game:
    """One game from its setup to its last round. It is immutable: each change gives a new one."""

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
    revisions: tuple[str, ...] = field(default=(), compare=False)  # its history, for merging
    extended_from: int | None = None  # `rules.rounds` before it first played on; 0 if it had none
    final_scores: Mapping[PlayerId, int] = field(default_factory=dict)  # if nothing else is known
    note: str = ""
    date_set: bool = field(default=False, compare=False)  # the user chose the date
    # Who won a game with no rounds, if `final_scores` are missing or do not say. Several tied.
    named_winners: tuple[PlayerId, ...] = ()
    earlier_results: tuple[Result, ...] = field(default=(), compare=False)  # before corrections
    unknown_fields: str = ""  # as JSON: what a later version stored here, to be written back
    teams: tuple[Side, ...] = ()  # none, or two or more with each player in exactly one
    head_starts: Mapping[PlayerId, int] = field(default_factory=dict)  # a rematch keeps them
    adjustments: tuple[Adjustment, ...] = ()

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """Those who play against each other: the teams, or else each player alone."""
        return self.teams or tuple((seat,) for seat in self.seats)

    @cached_property
    def side_of(self) -> dict[PlayerId, Side]:
        return {seat: side for side in self.sides for seat in side}

    def sides_among(self, players: Iterable[PlayerId]) -> list[Side]:
        """These players, put together by side, in the order in which they come."""
        return sides_by_label((player, self.side_of[player]) for player in players)

    def opponents(self, player: PlayerId, absent: frozenset[PlayerId]) -> tuple[PlayerId, ...]:
        """Those whose hands count when this player goes out."""
        return tuple(seat for seat in self.present(absent) if seat not in self.side_of[player])

    def counted(self, index: int) -> Round:
        """A round as it is scored. Only the winner's opponents have a hand in it or missed it."""
        played = self.rounds[index]
        side = self.side_of[played.winner]
        if played.absent:
            seated = (seat for seat in played.absent if self.joined_after(seat) <= index)
            played = replace(played, absent=frozenset(seated).difference(side))
        return played.without_hands_of(side) if self.teams else played

    def gains(self, index: int) -> dict[PlayerId, int]:
        """The points that a round gives to each player who scores in it."""
        return scoring_of(self.rules).gains(self.counted(index), self.rules)

    def adjustments_after(self, rounds: int) -> list[Adjustment]:
        return [given for given in self.adjustments if given.after == rounds]

    @cached_property
    def running_totals(self) -> list[dict[PlayerId, int]]:
        """The totals at the start, and at the end of each round. Partners have the same one."""
        brought = [*(self.final_scores or self.starting_scores).items(), *self.head_starts.items()]
        running = [self.plus(dict.fromkeys(self.seats, 0), brought)]
        for index in range(len(self.rounds)):
            given = self.adjustments_after(index)
            running.append(self.plus(running[-1], self.gains(index).items(), given))
        return running

    @cached_property
    def totals(self) -> dict[PlayerId, int]:
        """The totals now, with any penalty or bonus given since the last round."""
        return self.plus(self.running_totals[-1], (), self.adjustments_after(len(self.rounds)))

    @property
    def top_score(self) -> int:
        """The highest total there has been. A new target must be above it, whatever was docked."""
        return max(max(totals.values()) for totals in (*self.running_totals, self.totals))

    def plus(
        self,
        totals: Mapping[PlayerId, int],
        points: Iterable[tuple[PlayerId, int]],
        adjustments: Iterable[Adjustment] = (),
    ) -> dict[PlayerId, int]:
        """Add to each player's side these points, penalties and bonuses."""
        added = dict(totals)
        given = [(one.player, one.points) for one in adjustments]
        for player, number in (*points, *given):
            for seat in self.side_of[player]:
                added[seat] += number
        return added

    @property
    def is_result_only(self) -> bool:
        """Whether only its end is known: the final scores, who won, or both."""
        return bool(self.final_scores or self.named_winners)

    @property
    def known_totals(self) -> dict[PlayerId, int]:
        """The totals to show. `totals` has 0 where a score was never noted, and this has none."""
        if not self.is_result_only:
            return self.totals
        noted = {seat for player in self.final_scores for seat in self.side_of[player]}
        return {seat: total for seat, total in self.totals.items() if seat in noted}

    @property
    def lacks_scores(self) -> bool:
        """Whether anyone who played has no known total, so that nobody can play on from it."""
        return not self.known_totals.keys() >= set(self.taking_part)

    @property
    def result(self) -> Result:
        known = self.known_totals
        totals = tuple((seat, known.get(seat)) for seat in sorted(self.taking_part))
        return Result(self.started.date(), totals, (*sorted(self.leaders),) if self.is_over else ())

    @property
    def results(self) -> tuple[Result, ...]:
        """Its result, if anything has been played, and then those that it had before."""
        has_result = self.rounds or self.is_result_only
        return (self.result, *self.earlier_results) if has_result else self.earlier_results

    @cached_property
    def decided_in(self) -> int | None:
        """The number, from 1, of the round that ended the game. Later ones change no result."""
        ending = ending_of(self.rules)
        for number, totals in enumerate(self.running_totals[1:], 1):
            # Someone with no part gathers points for sitting out, which must not end the game.
            if ending.is_reached(number, totals) and ending.is_reached(
                number, {seat: totals[seat] for seat in self._with_a_part(number)}
            ):
                return number
        return None

    @property
    def is_over(self) -> bool:
        return self.ended_early or self.is_result_only or self.decided_in is not None

    @property
    def is_blank(self) -> bool:
        is_begun = self.rounds or self.adjustments or any(self.starting_scores.values())
        return not (is_begun or self.is_over or self.note)

    @property
    def minutes(self) -> int | None:
        """How long the game took, or None if that is unknown.

        A game of more than five hours was surely put away and resumed.
        """
        last = self.rounds[-1].at if self.rounds else None
        minutes = round((last - self.started).total_seconds() / 60) if last else 0
        return minutes if 0 < minutes <= 300 else None

    @cached_property
    def leaders(self) -> list[PlayerId]:
        """Who has the best total now, or had it when the game was decided."""
        if self.named_winners:
            named = {seat for player in self.named_winners for seat in self.side_of[player]}
            return [seat for seat in self.seats if seat in named]
        rounds, merit = self.decided_in or len(self.rounds), scoring_of(self.rules).merit
        totals = self.running_totals[rounds] if self.decided_in else self.totals
        return _highest({seat: merit(totals[seat]) for seat in self._with_a_part(rounds)})

    @cached_property
    def winners(self) -> Side:
        """The players of the side that won. There are none while the game goes on, or in a tie."""
        sides = self.sides_among(self.leaders) if self.is_over else []
        return sides[0] if len(sides) == 1 else ()

    @property
    def winner(self) -> PlayerId | None:
        """The first of `winners`."""
        return self.winners[0] if self.winners else None

    @cached_property
    def taking_part(self) -> list[PlayerId]:
        """Those who played a round or brought a score."""
        return self._with_a_part(len(self.rounds))

    @property
    def ranking(self) -> list[PlayerId]:
        """The players, best first. Once the game has begun, any who had no part are left out."""
        merit, known = scoring_of(self.rules).merit, self.known_totals

        def place(seat: PlayerId) -> tuple[bool, bool, int]:
            return seat not in self.leaders, seat not in known, -merit(self.totals[seat])

        seats = self.taking_part if self.rounds or self.is_result_only else self.seats
        return [seat for side in self.sides_among(sorted(seats, key=place)) for seat in side]

    @property
    def ranked_sides(self) -> list[Side]:
        return self.sides_among(self.ranking)

    @property
    def agreed_rules(self) -> HouseRules:
        """The rules that the game began with, before any playing on or tie-break."""
        return replace(self.unextended.rules, target=self.raised_from or self.rules.target)

    @property
    def unextended(self) -> "Game":
        """This game as it was before any extra rounds were granted."""
        if self.extended_from is None:
            return self
        rules = replace(self.rules, rounds=self.extended_from or None)
        return replace(self, rules=rules, extended_from=None)

    @cached_property
    def without_tie_break(self) -> "Game | None":
        """The game under the rules by which it was tied, if it has gone on to settle that."""
        if self.extended_from is None:
            return None
        tied = self.unextended
        if tied.decided_in and tied.winner is None:
            return tied
        # Or it was ended early, one round before the last that was granted.
        granted, was_only_scores = self.rules.rounds or 0, self.raised_from == self.rules.target
        if granted > len(self.rounds) + 1 or was_only_scores:
            return None
        ended = replace(tied, rounds=self.rounds[: granted - 1], ended_early=True)
        # The latest penalties may have been given after that end, and so do not undo its tie.
        earlier = sum(given.after < granted - 1 for given in self.adjustments)
        counts = range(earlier, len(self.adjustments) + 1)
        at_the_end = (replace(ended, adjustments=self.adjustments[:count]) for count in counts)
        return next((g for g in at_the_end if g.decided_in is None and g.winner is None), None)

    @property
    def stated_rules(self) -> HouseRules:
        """The rules to show. They leave out a tie-break, which players see as no new rule."""
        return (self.without_tie_break or self).rules

    def behind(self, seat: PlayerId) -> int | None:
        """By how many points this player trails the lead. None if the scores do not say."""
        if self.named_winners or seat not in self.taking_part:
            return None
        merit = scoring_of(self.rules).merit
        return merit(self.totals[self.leaders[0]]) - merit(self.totals[seat])

    def progress(self, seat: PlayerId) -> float:
        """How far this player's total has come toward the end, from 0 to 1."""
        scale = ending_of(self.stated_rules).full_scale(len(self.rounds), self.totals)
        return max(0, min(1, self.totals[seat] / scale))

    def _with_a_part(self, rounds: int) -> list[PlayerId]:
        # Before any round, a score that was noted for one partner stands for the whole team.
        brought = [] if rounds else [seat for seat, n in self.starting_scores.items() if n]
        noted = {*self.final_scores, *brought}
        return [
            seat
            for seat in self.seats
            if self.named_winners
            or not noted.isdisjoint(self.side_of[seat])
            or self.starting_scores.get(seat)
            or (rounds and self.head_starts.get(seat))
            or any(seat not in played.absent for played in self.rounds[:rounds])
        ]

    @property
    def playing(self) -> tuple[PlayerId, ...]:
        return self.present(self.sitting_out)

    @cached_property
    def dealers(self) -> list[PlayerId]:
        """Who dealt each round, and last, who would deal the next."""
        due = self.first_dealer
        dealers = []
        for played in self.rounds:
            dealers.append(self.first_present(played.dealer or due, played.absent))
            due = self.due_after(played, dealers[-1])
        return [*dealers, self.first_present(self.next_dealer or due, self.sitting_out)]

    @property
    def dealer(self) -> PlayerId | None:
        return None if self.is_over else self.dealers[-1]

    @property
    def plays_first(self) -> PlayerId | None:
        if self.dealer is None:
            return None
        return self.first_present(self.clockwise_from(self.dealer)[0], self.sitting_out)

    def due_after(self, played: Round, dealer: PlayerId) -> PlayerId:
        """Whose deal it is by the rule, whether or not they are there."""
        return played.winner if self.rules.deal is Deal.WINNER else self.clockwise_from(dealer)[0]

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

    def first_present(self, player: PlayerId, absent: frozenset[PlayerId]) -> PlayerId:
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
        moved = (replace(one, after=one.after - (one.after > index)) for one in self.adjustments)
        rounds = self.rounds[:index] + self.rounds[index + 1 :]
        return replace(self, rounds=rounds, adjustments=tuple(moved))

    def with_target(self, target: int) -> "Game":
        raised_from = self.raised_from or (self.rules.target if self.decided_in else None)
        rules = replace(self.rules, target=target)
        return replace(self, rules=rules, ended_early=False, raised_from=raised_from)

    def with_latecomer(
        self, player: PlayerId, after: PlayerId, score: int = 0, partner: PlayerId | None = None
    ) -> "Game":
        """Seat a player on the left of `after`, in the team of `partner` or else alone.

        Earlier rounds stay as they were played.
        """
        seat = self.seats.index(after) + 1
        sides = [(*side, player) if partner in side else side for side in self.sides]
        return replace(
            self,
            teams=as_teams(sides if partner else [*sides, (player,)]),
            seats=(*self.seats[:seat], player, *self.seats[seat:]),
            rounds=tuple(replace(r, absent=r.absent | {player}) for r in self.rounds),
            starting_scores={**self.starting_scores, **({player: score} if score else {})},
            latecomers=self.latecomers | {player} if self.rounds else self.latecomers,
        )


def as_teams(sides: Iterable[Iterable[PlayerId]]) -> tuple[Side, ...]:
    """The value for `Game.teams`, which is empty when nobody has a partner."""
    teams = tuple(filter(None, map(tuple, sides)))
    return teams if any(len(team) > 1 for team in teams) else ()


def sides_by_label(labels: Iterable[tuple[PlayerId, Hashable]]) -> list[Side]:
    """The sides of players who each have their team's label. Someone with None plays alone."""
    sides: dict[Hashable, Side] = {}
    for player, label in labels:
        key = (player,) if label is None else label
        sides[key] = (*sides.get(key, ()), player)
    return list(sides.values())


def across_the_table(seats: Sequence[PlayerId]) -> tuple[Side, ...]:
    """Pairs who sit opposite each other. There are none for an odd number, or fewer than four."""
    half, odd = divmod(len(seats), 2)
    return () if odd or half < 2 else tuple(zip(seats[:half], seats[half:], strict=True))


def highest_draw(drawn: Mapping[PlayerId, Rank]) -> list[PlayerId]:
    """Who drew highest for the first deal. Wilds count 0; more than one must draw again."""
    return _highest({player: 0 if rank.is_wild else int(rank) for player, rank in drawn.items()})


def _highest(values: Mapping[PlayerId, int]) -> list[PlayerId]:
    top = max(values.values(), default=0)
    return [player for player, value in values.items() if value == top]
