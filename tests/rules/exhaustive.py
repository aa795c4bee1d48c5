"""The slow, plain search that the referee's own is checked and timed against."""

from functools import cache
from itertools import combinations

from dos_rules import DECK, HouseRules, Match, Rank, judge

USUAL = HouseRules()
LOW_AND_WILD = [card for card in DECK if card.rank.is_wild or int(card.rank) <= 5]


def merits(turn, rules=USUAL):
    return turn.cards_left, turn.opponents_draw, turn.points_left(rules)


def exhaustive_best(row, hand, rules=USUAL):
    """(cards left, cards the others draw, points kept), memoized on row, hand and bonuses."""
    points = [rules.points([card.rank]) for card in hand]

    @cache
    def kind(position, cards):
        verdict = judge(row[position], [hand[index] for index in cards])
        return verdict.kind if isinstance(verdict, Match) else None

    @cache
    def search(position, held, bonuses):
        if position == len(row):
            left = max(0, len(held) - bonuses)
            return left, 0, sum(sorted(points[index] for index in held)[:left])
        best = search(position + 1, held, bonuses)
        for cards in (*combinations(held, 1), *combinations(held, 2)):
            if match := kind(position, cards):
                rest = tuple(index for index in held if index not in cards)
                left, draws, kept = search(position + 1, rest, bonuses + match.bonus_cards)
                best = min(best, (left, draws - match.opponents_draw, kept))
        return best

    left, draws, kept = search(0, tuple(range(len(hand))), 0)
    return left, -draws, kept


def deal(rng, row_size, hand_size, deck=DECK):
    cards = rng.sample(deck, row_size + hand_size)
    return cards[:row_size], cards[row_size:]


def deal_hard(rng, row_size, hand_size):
    """A row of wilds and high cards under a hand of low ones: nearly everything matches."""
    takers = [c for c in DECK if c.rank in (Rank.WILD_NUMBER, Rank.TEN, Rank.EIGHT)]
    row = rng.sample(takers, row_size)
    rest = list(LOW_AND_WILD)
    for card in row:
        if card in rest:
            rest.remove(card)
    return row, rng.sample(rest, hand_size)
