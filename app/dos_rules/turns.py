"""What a hand can play on the Center Row, and the best whole turn."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations_with_replacement

from dos_rules.cards import Card, check_deck
from dos_rules.matches import Match, judge
from dos_rules.scoring import HouseRules
from dos_rules.search import best_plays

MAX_HAND = 15
MAX_ROW = 8


class TooBigToSearch(ValueError):
    """A position past the size at which the best turn is sure to be found quickly."""


@dataclass(frozen=True)
class Turn:
    """The matches that a hand plays on the Center Row in one turn, and what follows from them."""

    row: tuple[Card, ...]
    hand: tuple[Card, ...]
    plays: tuple[Match, ...]

    @property
    def unplayed(self) -> tuple[Card, ...]:
        played = Counter(card for play in self.plays for card in play.cards)
        return tuple((Counter(self.hand) - played).elements())

    @property
    def bonus_cards(self) -> int:
        """How many are laid: no more than the hand still holds."""
        return min(sum(play.kind.bonus_cards for play in self.plays), len(self.unplayed))

    @property
    def cards_left(self) -> int:
        return len(self.unplayed) - self.bonus_cards

    @property
    def opponents_draw(self) -> int:
        return sum(play.kind.opponents_draw for play in self.plays)

    @property
    def refill(self) -> int:
        """Cards turned up from the draw pile to bring the row back to two."""
        return max(0, 2 - (len(self.row) - len(self.plays)))

    @property
    def call_after(self) -> int | None:
        """The number of the move that leaves two cards: a play, or after those a bonus card."""
        moves = [len(play.cards) for play in self.plays] + [1] * self.bonus_cards
        shed = enumerate(accumulate(moves), 1)
        return next((number for number, cards in shed if len(self.hand) - cards == 2), None)

    def to_lay(self, rules: HouseRules) -> tuple[Card, ...]:
        """The bonus cards to lay: those that would cost the most if left in the hand."""
        dearest = sorted(self.unplayed, key=lambda card: -rules.points([card.rank]))
        return tuple(dearest[: self.bonus_cards])

    def kept(self, rules: HouseRules) -> tuple[Card, ...]:
        return tuple((Counter(self.unplayed) - Counter(self.to_lay(rules))).elements())

    def points_left(self, rules: HouseRules) -> int:
        return rules.points(card.rank for card in self.kept(rules))


def legal_matches(row: Sequence[Card], hand: Sequence[Card], decks: int = 1) -> list[Match]:
    """Each different play once, in the order of the row, strongest first."""
    check_deck([*row, *hand], decks)
    held = Counter(hand)
    choices: list[tuple[Card, ...]] = [(card,) for card in held]
    choices += [(a, b) for a, b in combinations_with_replacement(held, 2) if a != b or held[a] > 1]
    matches = []
    for center in dict.fromkeys(row):
        legal = [match for cards in choices if isinstance(match := judge(center, cards), Match)]
        matches += sorted(legal, key=lambda m: (-m.kind.bonus_cards, -len(m.cards)))
    return matches


def best_turn(
    row: Sequence[Card], hand: Sequence[Card], decks: int = 1, rules: HouseRules | None = None
) -> Turn:
    """Find the turn that leaves the fewest cards.

    Of those it takes the one that makes the others draw most, and then the one that keeps the
    fewest points. `rules` gives the wilds' points.
    """
    return deque(search_turns(row, hand, decks, rules or HouseRules()), maxlen=1)[0]


def search_turns(
    row: Sequence[Card], hand: Sequence[Card], decks: int, rules: HouseRules
) -> Iterator[Turn]:
    """`best_turn` in small steps, for a caller that has taps to answer. The last is the best."""
    if len(hand) > MAX_HAND or len(row) > MAX_ROW:
        raise TooBigToSearch(
            f"the best turn is worked out for up to {MAX_HAND} cards in hand "
            f"and {MAX_ROW} in the row"
        )
    for plays in best_plays(row, hand, legal_matches(row, hand, decks), rules):
        yield Turn(tuple(row), tuple(hand), plays)
