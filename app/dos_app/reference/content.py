"""The rules in the app's own words. A test has the engine judge every example."""

from dataclasses import dataclass

from dos_app.i18n import _
from dos_rules import Card, HouseRules, MatchKind, Scoring, parse_cards
from dos_rules.variants import is_race


@dataclass(frozen=True)
class Example:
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


def two_ones() -> Example:
    return Example("DOS R1 B1", MatchKind.DOUBLE, _("No bonus: the Wild DOS takes only one color."))


def questions() -> list[tuple[str, str | Example]]:
    return [
        (_("Must I lay my bonus card?"), _("No, you may keep it.")),
        (
            _("What if I make two color matches in one turn?"),
            _("Lay one bonus card for each. Two double color matches make the others draw two."),
        ),
        (_("Can I go out by laying a bonus card?"), _("Yes.")),
        (
            _("What if I earn a bonus with no cards left?"),
            _("There is nothing to lay. The others still draw for a double color match."),
        ),
        (_("Do two 1s of different colors earn a bonus on a Wild DOS?"), two_ones()),
        (_("After drawing, must my match use that card?"), _("No, any match will do.")),
        (
            _("Do I call “DOS!” if I hold two cards only for a moment?"),
            _("Yes. You can be caught in the middle of your own turn."),
        ),
        (_("What does a Wild DOS count in the draw for the deal?"), _("0, like a Wild #.")),
        (_("What if that draw is a tie?"), _("Those who tied draw again.")),
        (_("What if the draw pile runs out?"), _("Shuffle the discards into a new one.")),
    ]


def who_scores(rules: HouseRules) -> str:
    return {
        Scoring.WINNER: _(
            "Whoever went out scores every card left in the other hands. Nobody else scores."
        ),
        Scoring.LOWEST: _(
            "Everyone adds the cards left in their own hand. Whoever went out adds nothing."
        ),
    }[rules.scoring]


def who_wins(rules: HouseRules) -> str:
    to_target, after_rounds = {
        Scoring.WINNER: (
            _("The first to reach {target} wins."),
            _("The highest total after round {rounds} wins."),
        ),
        Scoring.LOWEST: (
            _("When anyone reaches {target}, the lowest total wins."),
            _("The lowest total after round {rounds} wins."),
        ),
    }[rules.scoring]
    said = (after_rounds if rules.rounds else to_target).format(
        target=rules.target, rounds=rules.rounds
    )
    return said if is_race(rules) else said + " " + _("After a tie, play one more round.")
