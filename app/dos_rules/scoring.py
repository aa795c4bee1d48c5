"""House rules, the points of one round, and the points given between rounds."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from dos_rules.cards import Rank

PlayerId = str
Side = tuple[PlayerId, ...]  # a team, or one player: whoever shares a total
MAX_TARGET = 99_999
MAX_WILD_POINTS = 999
MAX_ROUNDS = 9_999
MAX_DECKS = 2
USUAL_TARGETS = (200, 222)
USUAL_WINS = (1, 3, 5)
EDITIONS = (1, 2)
_FACE_VALUES = {rank: int(rank) for rank in Rank if not rank.is_wild}


class Deal(StrEnum):
    """Who deals the next round: whoever went out, or the player on the dealer's left."""

    WINNER = "winner"
    LEFT = "left"


class Scoring(StrEnum):
    """The name of a way to score. `dos_rules.variants` says what each one does."""

    WINNER = "winner"
    LOWEST = "lowest"
    WINS = "wins"


class Missed(StrEnum):
    """What sitting out a round costs when the lowest wins: its worst hand, or nothing."""

    WORST = "worst"
    FREE = "free"


@dataclass(frozen=True)
class HouseRules:
    """The rules that a table agrees on. The defaults are the plain game."""

    target: int = 200
    wild_dos: int = 20
    wild_number: int = 40
    deal: Deal = Deal.WINNER
    scoring: Scoring = Scoring.WINNER
    rounds: int | None = None  # the game ends after this many, and the target is ignored
    decks: int = 1
    missed: Missed = Missed.FREE
    edition: int = 1

    @property
    def knows_cards(self) -> bool:
        """Whether the cards' values are known. The Second Edition's were never found."""
        return self.edition == 1

    def points(self, ranks: Iterable[Rank]) -> int:
        return sum(map(self._values.__getitem__, ranks))

    @cached_property
    def _values(self) -> dict[Rank, int]:
        return _FACE_VALUES | {Rank.WILD_DOS: self.wild_dos, Rank.WILD_NUMBER: self.wild_number}

    @cached_property
    def deck_points(self) -> int:
        """What all the first edition's cards together are worth."""
        return self.decks * sum(points * rank.copies for rank, points in self._values.items())

    @property
    def most_in_a_round(self) -> int:
        return self.deck_points if self.knows_cards else MAX_TARGET


@dataclass(frozen=True)
class Round:
    """One round: who went out, and what the others had left, as cards or as points."""

    winner: PlayerId
    left: Mapping[PlayerId, tuple[Rank, ...]] = field(default_factory=dict)
    total: int | None = None  # typed instead of the cards
    dealer: PlayerId | None = None  # only where the table overrode the rule
    absent: frozenset[PlayerId] = frozenset()  # sat out, or had not joined yet
    at: datetime | None = None
    id: str = field(default="", compare=False)  # unique in its game, and kept by a correction
    typed: Mapping[PlayerId, int] = field(default_factory=dict)  # hands given as points
    unknown_fields: str = ""  # as JSON: what a later version stored here, to be written back

    def points(self, rules: HouseRules) -> int:
        """What was left in all the hands."""
        if self.total is not None:
            return self.total
        return rules.points(self.cards) + sum(self.typed.values())

    def hand_points(self, rules: HouseRules) -> dict[PlayerId, int]:
        return {seat: rules.points(hand) for seat, hand in self.left.items()} | dict(self.typed)

    @property
    def hands(self) -> list[PlayerId]:
        """Those whose cards or points were entered."""
        return [*self.left, *(seat for seat in self.typed if seat not in self.left)]

    @property
    def cards(self) -> list[Rank]:
        return [rank for hand in self.left.values() for rank in hand]

    def scores_as(self, other: "Round") -> bool:
        """Whether the same player went out, against the same cards or points."""
        ours, theirs = ((r.winner, r.left, r.typed, r.total) for r in (self, other))
        return ours == theirs

    def won_by(self, player: PlayerId) -> "Round":
        """The same round with another winner, who trades hands with the old one."""
        left = {self.winner if seat == player else seat: hand for seat, hand in self.left.items()}
        typed = {self.winner if seat == player else seat: n for seat, n in self.typed.items()}
        return replace(self, winner=player, left=left, typed=typed)

    def without_hands_of(self, players: Collection[PlayerId]) -> "Round":
        left = {seat: hand for seat, hand in self.left.items() if seat not in players}
        typed = {seat: n for seat, n in self.typed.items() if seat not in players}
        return replace(self, left=left, typed=typed)


@dataclass(frozen=True)
class Adjustment:
    """A penalty or a bonus, given between rounds."""

    player: PlayerId
    points: int  # as added to the total; `variants.advantage` says whether they help
    after: int  # how many rounds came before it
    reason: str = ""
