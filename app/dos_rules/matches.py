"""Judges what is played on one Center Row card."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from dos_rules.cards import Card, Color, Rank


class MatchKind(StrEnum):
    """The four kinds of match: one card or two, with or without the color."""

    SINGLE = "single"
    DOUBLE = "double"
    SINGLE_COLOR = "single_color"
    DOUBLE_COLOR = "double_color"

    @property
    def bonus_cards(self) -> int:
        return int(self in (MatchKind.SINGLE_COLOR, MatchKind.DOUBLE_COLOR))

    @property
    def opponents_draw(self) -> int:
        return int(self is MatchKind.DOUBLE_COLOR)


class Reason(StrEnum):
    """Why a play is not a match."""

    NO_CARDS = "no_cards"
    TOO_MANY_CARDS = "too_many_cards"
    TOO_LOW = "too_low"
    TOO_HIGH = "too_high"


@dataclass(frozen=True)
class Match:
    """A legal play, with every wild given its best declaration."""

    center: Card
    cards: tuple[Card, ...]
    kind: MatchKind
    numbers: tuple[int, ...]  # what each played card counts as; the center is their sum
    color: Color | None  # the shared color of a color match; None if any will do

    @property
    def lacks_colors(self) -> bool:
        """Whether only the numbers could be judged."""
        return any(card.lacks_color for card in (self.center, *self.cards))


@dataclass(frozen=True)
class NoMatch:
    """A play that is not legal, with the reason."""

    center: Card
    cards: tuple[Card, ...]
    reason: Reason

    @property
    def missing(self) -> int | None:
        """The number that would complete a single card that falls short."""
        if self.reason is not Reason.TOO_LOW or len(self.cards) != 1:
            return None
        return self.center.rank.numbers[0] - self.cards[0].rank.numbers[0]


def judge(center: Card, cards: Sequence[Card]) -> Match | NoMatch:
    played = tuple(cards)
    if not 1 <= len(played) <= 2:
        return NoMatch(center, played, Reason.TOO_MANY_CARDS if played else Reason.NO_CARDS)
    numbers = _declare(center.rank, [card.rank for card in played])
    if numbers is None:
        least = sum(card.rank.numbers[0] for card in played)
        too_high = least > center.rank.numbers[-1]
        return NoMatch(center, played, Reason.TOO_HIGH if too_high else Reason.TOO_LOW)
    stack = (center, *played)
    colors = {card.color for card in stack if card.rank is not Rank.WILD_DOS}
    if len(colors) <= 1 and None not in colors:
        kind = MatchKind.SINGLE_COLOR if len(played) == 1 else MatchKind.DOUBLE_COLOR
        return Match(center, played, kind, numbers, next(iter(colors), None))
    kind = MatchKind.SINGLE if len(played) == 1 else MatchKind.DOUBLE
    return Match(center, played, kind, numbers, None)


def _declare(center: Rank, ranks: list[Rank]) -> tuple[int, ...] | None:
    wanted = center.numbers
    choices = product(*(rank.numbers for rank in ranks))
    return next((numbers for numbers in choices if sum(numbers) in wanted), None)
