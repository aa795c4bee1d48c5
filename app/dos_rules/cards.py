"""The 108-card deck."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Color(StrEnum):
    """The four colors, each with the letter that is typed for it."""

    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"


class Rank(StrEnum):
    """What is printed on a card: a number, or one of the two wilds."""

    ONE = "1"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    WILD_DOS = "DOS"
    WILD_NUMBER = "#"

    @property
    def is_wild(self) -> bool:
        return self in (Rank.WILD_DOS, Rank.WILD_NUMBER)

    @property
    def numbers(self) -> range:
        """Every number that this rank can stand for in a match."""
        if self is Rank.WILD_NUMBER:
            return range(1, 11)
        number = 2 if self is Rank.WILD_DOS else int(self)
        return range(number, number + 1)

    @property
    def copies(self) -> int:
        """How many the deck holds, in all colors together."""
        return 12 if self.numbers[-1] <= 5 else 8


@dataclass(frozen=True)
class Card:
    """A card's face. A Wild DOS has no color; on any other rank, None means "not given"."""

    rank: Rank
    color: Color | None = None

    def __post_init__(self) -> None:
        if self.rank is Rank.WILD_DOS:
            object.__setattr__(self, "color", None)

    def __str__(self) -> str:
        return f"{self.color or ''}{self.rank}"

    @property
    def lacks_color(self) -> bool:
        return self.color is None and self.rank is not Rank.WILD_DOS

    @property
    def copies(self) -> int:
        return self.rank.copies // len(Color) if self.color else self.rank.copies


WILD_DOS = Card(Rank.WILD_DOS)
FACES = (
    *(Card(rank, color) for color in Color for rank in Rank if rank is not Rank.WILD_DOS),
    WILD_DOS,
)
DECK = tuple(face for face in FACES for _ in range(face.copies))


class TooManyCopies(ValueError):
    """More of one card than the decks in use hold."""

    def __init__(self, card: Card, count: int, decks: int = 1) -> None:
        super().__init__(f"the deck holds {card.copies * decks} of {card}, not {count}")
        self.card = card
        self.count = count


def check_deck(cards: Iterable[Card], decks: int = 1) -> None:
    """Raise `TooManyCopies` unless that many decks can hold all of these at once."""
    for card, count in Counter(cards).items():
        if count > card.copies * decks:
            raise TooManyCopies(card, count, decks)
