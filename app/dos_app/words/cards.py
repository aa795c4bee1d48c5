"""The spoken names of cards."""

from collections.abc import Iterable, Sequence

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_rules import Card, Color, Rank, TooManyCopies
from dos_rules.cards import check_deck


def color_name(color: Color) -> str:
    names = {
        Color.RED: _("Red"),
        Color.YELLOW: _("Yellow"),
        Color.GREEN: _("Green"),
        Color.BLUE: _("Blue"),
    }
    return names[color]


def rank_name(rank: Rank) -> str:
    return {Rank.WILD_DOS: _("Wild DOS"), Rank.WILD_NUMBER: _("Wild #")}.get(rank, str(rank))


def card_name(card: Card) -> str:
    if card.color is None:
        return rank_name(card.rank)
    # Translators: a card's name, as in "Red 7".
    return _("{color} {rank}").format(color=color_name(card.color), rank=rank_name(card.rank))


def card_names(cards: Sequence[Card]) -> str:
    return listed([card_name(card) for card in cards])


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=with_commas(items[:-1]), last=items[-1])


def with_commas(items: Iterable[str]) -> str:
    # Translators: two neighbours in a list. Only what stands between them is used.
    return _("{one}, {next}").format(one="", next="").join(items)


def labelled(label: str, value: object) -> str:
    # Translators: as in "Ana: 120".
    return _("{label}: {value}").format(label=label, value=value)


def too_many_copies(card: Card, decks: int = 1) -> str:
    words = _("The deck has only {count} copies of {card}.")
    if decks > 1:
        words = _("Two decks have only {count} copies of {card}.")
    return words.format(count=card.copies * decks, card=card_name(card))


def refuse_too_many(cards: Iterable[Card], decks: int) -> None:
    try:
        check_deck(cards, decks)
    except TooManyCopies as error:
        raise UserError(too_many_copies(error.card, decks)) from None
