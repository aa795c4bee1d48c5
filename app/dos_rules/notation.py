"""Reads cards as people type them."""

import re
import unicodedata

from dos_rules.cards import Card, Color, Rank

_COLORS = {name: color for color in Color for name in (color.lower(), color.name.lower())}
_RANKS = {rank.lower(): rank for rank in Rank} | {
    "2": Rank.WILD_DOS,
    "d": Rank.WILD_DOS,
    "number": Rank.WILD_NUMBER,
    "hash": Rank.WILD_NUMBER,
}
_COLOR = "|".join(_COLORS)
_RANK = "|".join(_RANKS)
_WORD = re.compile(rf"(?:({_COLOR})[-_]?)?(?:wild[-_]?)?({_RANK})(?:[-_]?({_COLOR}))?")
_WILD = re.compile(r"\bwild\s+(?=dos|2|#|number|hash)")


class UnreadableCard(ValueError):
    """Text that names no card."""


def parse_cards(text: str) -> list[Card]:
    """Read `R5`, `5r`, `red 5`, `wild dos` and the like, with spaces or commas between."""
    plain = _WILD.sub("", unicodedata.normalize("NFKC", text).lower())
    return [card for phrase in re.split("[,;+]", plain) for card in _phrase(phrase.split())]


def _phrase(words: list[str]) -> list[Card]:
    parts = [_COLORS.get(word) or _card(word) for word in words]
    # "red 5 blue 3" is tried first, then "5 red 3 blue".
    for step in (1, -1):
        if (cards := _paint(parts[::step])) is not None:
            return cards[::step]
    raise UnreadableCard(f"a color in {_quoted(' '.join(words))} has no number to go with it")


def _paint(parts: list[Card | Color]) -> list[Card] | None:
    """Give each loose color to the card after it, or return None if one finds no such card."""
    cards = []
    color = None
    for part in parts:
        if color and (isinstance(part, Color) or part.color):
            return None
        if isinstance(part, Color):
            color = part
        else:
            cards.append(Card(part.rank, part.color or color))
            color = None
    return None if color else cards


def _card(word: str) -> Card:
    if word == "wild":
        raise UnreadableCard("'wild' could be either wild card: write DOS or #")
    found = _WORD.fullmatch(word)
    if not found or (found[1] and found[3]):
        raise UnreadableCard(
            f"{_quoted(word)} is not a card: write 1 to 10, # or DOS, with a color as in R5"
        )
    return Card(_RANKS[found[2]], _COLORS.get(found[1] or found[3]))


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")
