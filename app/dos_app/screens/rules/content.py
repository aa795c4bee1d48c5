"""The rules in the app's own words. A test has the engine judge every example."""

from dataclasses import dataclass

from dos_app.i18n import _
from dos_rules import Card, MatchKind, parse_cards


@dataclass(frozen=True)
class Example:
    """A play that illustrates a rule. Its `kind` is None if it is not a match."""

    play: str  # the Center Row card, then those played on it
    kind: MatchKind | None
    words: str

    @property
    def cards(self) -> list[Card]:
        return parse_cards(self.play)


def set_up(decks: int) -> list[str]:
    return [
        *([_("Shuffle two decks together, as this table does.")] if decks > 1 else []),
        _("Everyone draws a card. The highest number deals; wilds count 0."),
        _("Deal 7 cards each. Turn up 2 as the Center Row, and keep the rest as the draw pile."),
        _("The player on the dealer's left starts, and play goes clockwise."),
    ]


def a_turn() -> list[str]:
    return [
        _("Match as many Center Row cards as you like, each one once."),
        _("Can't match, or would rather not? Draw one card. You may then match."),
        _("If you made no match, lay one card from your hand face up in the row."),
        _("If you did, discard the matched stacks, refill the row to two, then lay bonus cards."),
    ]


def matches() -> list[Example]:
    return [
        Example("B7 G7", MatchKind.SINGLE, _("One card of the same number.")),
        Example("B7 R3 Y4", MatchKind.DOUBLE, _("Exactly two cards that add up to the number.")),
        Example("R5 R5", MatchKind.SINGLE_COLOR, _("A single match in the same color.")),
        Example("G9 G4 G5", MatchKind.DOUBLE_COLOR, _("A double match, all in the same color.")),
    ]


def wilds() -> list[Example]:
    return [
        Example(
            "R5 R3 DOS",
            MatchKind.DOUBLE_COLOR,
            _("Wild DOS is a 2 of any color. The deck has no other 2."),
        ),
        Example(
            "Y8 Y#",
            MatchKind.SINGLE_COLOR,
            _("Wild # is any number from 1 to 10, in its own color."),
        ),
        Example(
            "B# G4 R6",
            MatchKind.DOUBLE,
            _("Whoever makes the match says what each wild is, the one in the row too."),
        ),
        Example("G10 B10 R#", None, _("A Wild # is never 0.")),
    ]
