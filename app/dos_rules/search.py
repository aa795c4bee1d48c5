"""Branch and bound over the matches of one turn.

A hand is a bit mask. Each face has a field of one bit a copy, filled from the bottom, so two
hands with the same cards are the same number. The cheapest cards have the lowest bits.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dos_rules.cards import Card
from dos_rules.matches import Match
from dos_rules.scoring import HouseRules


class _Option(NamedTuple):
    """One legal match, in the form that the search needs."""

    needs: int  # the bits that must be in the hand
    fields: tuple[int, ...]  # the field of each card played
    reach: int  # those fields together
    shed: int  # cards played, and the bonus card
    bonus: int
    draws: int
    match: Match


def best_plays(
    row: Sequence[Card], hand: Sequence[Card], matches: list[Match], rules: HouseRules
) -> Iterator[tuple[Match, ...]]:
    """The best plays found so far, after each small step. The last is the best there is."""
    fields = {}
    size = 0
    hand = sorted(hand, key=lambda card: rules.points([card.rank]))
    for face, copies in Counter(hand).items():
        fields[face] = ((1 << copies) - 1) << size
        size += copies
    options: dict[Card, list[_Option]] = {center: [] for center in row}
    for match in matches:
        options[match.center].append(_option(match, fields))
    for choices in options.values():
        # Wilds last: they are the cards that another row card is likeliest to need.
        choices.sort(key=lambda o: (-o.shed, sum(card.rank.is_wild for card in o.match.cards)))
    search = _Search([rules.points([card.rank]) for card in Counter(hand).elements()])
    fewest_first = sorted((options[center] for center in row), key=len)
    yield from search.visit(fewest_first, (1 << size) - 1, 0, 0, ())
    yield search.best_plays


def _option(match: Match, fields: dict[Card, int]) -> _Option:
    needs = reach = 0
    for card in match.cards:
        free = fields[card] & ~needs
        needs |= free & -free
        reach |= fields[card]
    kind = match.kind
    shed = len(match.cards) + kind.bonus_cards
    used = tuple(fields[card] for card in match.cards)
    return _Option(needs, used, reach, shed, kind.bonus_cards, kind.opponents_draw, match)


class _Search:
    """One search for the best turn, with the best result so far."""

    def __init__(self, points: list[int]) -> None:
        self.points = points  # of each bit's card
        self.hand_size = len(points)
        self.best = (0, 0, -sum(points))  # cards shed, cards the others draw, minus the points kept
        self.best_plays: tuple[Match, ...] = ()
        self.seen: set[tuple[int, int, int, int]] = set()

    def visit(
        self, row: list[list[_Option]], hand: int, shed: int, draws: int, plays: tuple[Match, ...]
    ) -> Iterator[tuple[Match, ...]]:
        if (score := (min(shed, self.hand_size), draws)) >= self.best[:2]:
            # The dearest cards are the bonus cards, so the cheapest are kept.
            kept = self._points(_lowest(hand, self.hand_size - shed))
            if (*score, -kept) > self.best:
                self.best, self.best_plays = (*score, -kept), plays
        if not row or (state := (len(row), hand, shed, draws)) in self.seen:
            return
        self.seen.add(state)
        yield self.best_plays
        row = [[o for o in options if hand & o.needs == o.needs] for options in row]
        more_shed, more_draws, more_bonuses, playable = _most(row, hand)
        # Of the cards that match nothing, only as many as there are bonuses can leave the hand.
        bonuses = shed - (self.hand_size - hand.bit_count()) + more_bonuses
        stuck = _lowest(hand & ~playable, (hand & ~playable).bit_count() - bonuses)
        left = self.hand_size - shed - more_shed
        cheapest = stuck | _lowest(hand & ~stuck, left - stuck.bit_count())
        bound = (min(shed + more_shed, self.hand_size), draws + more_draws, -self._points(cheapest))
        for option in row[0]:
            if bound <= self.best:
                return
            rest = hand
            for field in option.fields:
                held = rest & field
                rest ^= held ^ ((held >> 1) & field)
            after = (*plays, option.match)
            yield from self.visit(row[1:], rest, shed + option.shed, draws + option.draws, after)
        if bound > self.best:
            yield from self.visit(row[1:], hand, shed, draws, plays)

    def _points(self, cards: int) -> int:
        return sum(points for bit, points in enumerate(self.points) if cards >> bit & 1)


def _lowest(cards: int, count: int) -> int:
    rest = cards
    for _card in range(count):
        rest &= rest - 1
    return cards ^ rest


def _most(row: list[list[_Option]], hand: int) -> tuple[int, int, int, int]:
    """From here on: the most cards shed, cards drawn and bonuses, and the playable cards."""
    shed = bonuses = draws = playable = for_bonus = for_draws = 0
    for options in row:
        if not options:
            continue
        shed += options[0].shed
        draws += options[0].draws
        bonus = 0
        for option in options:
            playable |= option.reach
            if option.bonus:
                bonus = 1
                for_bonus |= option.reach
                if option.draws:
                    for_draws |= option.reach
        bonuses += bonus
    bonuses = min(bonuses, (hand & for_bonus).bit_count())
    return (
        min(shed, (hand & playable).bit_count() + bonuses),
        min(draws, (hand & for_draws).bit_count() // 2),
        bonuses,
        playable,
    )
