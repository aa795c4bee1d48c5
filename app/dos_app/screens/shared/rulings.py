"""What tables argue about, and the answers, by topic."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, column, panel, spoken, text
from dos_app.words.house_rules import USUAL, wild_points
from dos_app.words.scoring import scoring_words
from dos_rules import Card, Deal, HouseRules, Match, Turn, judge, parse_cards
from dos_rules.variants import is_race, scoring_of


@dataclass(frozen=True)
class Picture:
    """The cards that illustrate a ruling."""

    plays: tuple[str, ...] = ()  # each is a Center Row card, then those played on it
    held: str = ""  # the cards beside them
    drawn: int = 0  # cards from the draw pile, shown as outlines
    captions: tuple[int, ...] = ()  # what each held card counts

    @property
    def cards(self) -> list[Card]:
        return parse_cards(self.held)

    @property
    def turn(self) -> Turn:
        """The pictured plays as a turn. Each of them must be legal."""
        stacks = [parse_cards(play) for play in self.plays]
        plays = [judge(center, cards) for center, *cards in stacks]
        legal = tuple(play for play in plays if isinstance(play, Match))
        assert len(legal) == len(plays)
        hand = (*(card for play in legal for card in play.cards), *self.cards)
        return Turn(tuple(play.center for play in legal), hand, legal)


@dataclass(frozen=True)
class Ruling:
    """The answer to one argument, with its reason."""

    title: str  # as a table would put it
    answer: str  # short enough to read across the table
    reason: str
    picture: Picture
    basis: str  # where the ruling comes from


def rulings(rules: HouseRules) -> list[Ruling]:
    return [ruling for topic in topics(rules).values() for ruling in topic]


def section(title: str, *parts: ft.Control) -> ft.Control:
    name = spoken(text(title, 18, weight=BOLD, max_scale=1.5), header=True)
    return panel(column([name, *parts], 12))


def paragraph(words: str) -> ft.Control:
    return spoken(text(words, 16))


def who_wins(rules: HouseRules) -> str:
    said = scoring_words(rules.scoring)
    words = said.wins_after_rounds if rules.rounds else said.wins_at_target
    return words.format(target=rules.target, rounds=rules.rounds)


def topics(rules: HouseRules) -> dict[str, list[Ruling]]:
    """Every ruling, under the name of its topic."""
    # Translators: how most people understand an unclear rule.
    usual = partial(Ruling, basis=_("The usual reading"))
    in_guides = partial(Ruling, basis=_("In the published guides"))
    still_counts = _("You have nothing to lay, but a double color match still counts.")
    wilds_worth, who_deals, who_scores = of_this_table(rules)
    calling = [
        in_guides(
            _("Forgot to call DOS"),
            _("Draw two cards"),
            _(
                "Only if another player caught you with two cards before you called it. "
                "On your own turn, draw when the turn ends."
            ),
            Picture(held="R5 B9", drawn=2),
        ),
        usual(
            _("Two cards only for a moment"),
            _("Call “DOS!” then too"),
            _("You can be caught between two matches, in the middle of your own turn."),
            Picture(("B7 G7",), "Y4 B10"),
        ),
    ]
    drawing = [
        in_guides(
            _("Can match, but doesn't want to"),
            _("Allowed: draw one card"),
            _("You may still match after that. If you don't, lay one of your cards in the row."),
            Picture(("B7 G7",), drawn=1),
        ),
        usual(
            _("Must I use the card I drew?"),
            _("No, any match will do"),
            _("After drawing, match with any of your cards. One guide speaks only of the new one."),
            Picture(("B7 G7",), drawn=1),
        ),
        usual(
            _("The draw pile ran out"),
            _("Shuffle the discards"),
            _("They become the new draw pile. The Center Row stays as it is."),
            Picture(held="Y3 B8 G10 R6"),
        ),
    ]
    bonuses = [
        usual(
            _("Must I lay the bonus card?"),
            _("No, you may keep it"),
            _("A color match lets you lay a card in the row. A few guides say that you must."),
            Picture(("R5 R5",)),
        ),
        usual(
            _("Two bonuses in one turn"),
            _("One bonus card for each"),
            _("Each color match earns its own. Two double color matches make the others draw two."),
            Picture(("R5 R5", "B8 B8")),
        ),
        usual(
            _("Going out on a bonus card"),
            _("Allowed: you are out"),
            _("The color match lets you lay your last card in the row, and the round ends."),
            Picture(("Y6 Y6",), "B9"),
        ),
        usual(
            _("A bonus with no cards left"),
            _("The others still draw"),
            f"{still_counts} {scoring_words(rules.scoring).drawn_cards}".strip(),
            Picture(("G9 G4 G5",), drawn=1),
        ),
    ]
    wilds = [
        in_guides(
            _("A Wild # in the Center Row"),
            _("Whoever matches it picks its number"),
            _("It takes any one card, or any two that add up to 10 or less. It keeps its color."),
            Picture(("B# G4 R6",)),
        ),
        in_guides(
            _("A Wild DOS in the Center Row"),
            _("It is a 2 of any color"),
            _("It takes a Wild DOS, or two 1s. A Wild # can stand for either."),
            Picture(("DOS G1 G1",)),
        ),
        usual(
            _("Two different 1s on a Wild DOS"),
            _("A match, but no bonus"),
            _("1 + 1 is 2, but the Wild DOS can take only one of the two colors."),
            Picture(("DOS R1 B1",)),
        ),
    ]
    first_deal = [
        usual(
            _("A wild in the draw for the deal"),
            _("It counts 0"),
            _("Both wilds do, so even a 1 beats them. Some guides count a Wild DOS as 2."),
            Picture(held="DOS G# R1", captions=(0, 0, 1)),
        ),
        usual(
            _("A tie in the draw for the deal"),
            _("Those who tied draw again"),
            _("The others are out of it. The highest new card deals."),
            Picture(held="R9 B9", drawn=2),
        ),
    ]
    return {
        _("Calling “DOS!”"): calling,
        # Translators: taking cards from the draw pile.
        _("Drawing"): drawing,
        _("Bonuses"): bonuses,
        _("Wilds"): [*wilds, wilds_worth],
        _("Dealing and scoring"): [*first_deal, who_deals, who_scores],
    }


def of_this_table(rules: HouseRules) -> list[Ruling]:
    """The rulings that a house rule can change: the wilds' points, who deals, and who wins."""

    def basis(is_usual: bool) -> str:
        return _("In the published guides") if is_usual else _("This table's house rule")

    def counted(held: str) -> Picture:
        return Picture(held=held, captions=tuple(rules.points([c.rank]) for c in parse_cards(held)))

    passes = rules.deal is Deal.LEFT
    after_tie = "" if is_race(rules) else " " + _("After a tie, play one more round.")
    return [
        Ruling(
            _("What are the wilds worth?"),
            wild_points(rules),
            _("Most guides give 20 and 40, and one swaps them. Other cards count their number."),
            counted("DOS G# B7"),
            basis(wild_points(rules) == wild_points(USUAL)),
        ),
        Ruling(
            _("Who deals next?"),
            (_("The deal passes to the left.") if passes else _("Whoever went out deals next.")),
            _("The player on the dealer's left starts, and play goes clockwise."),
            Picture(held="R3 Y8 G5"),
            basis(not passes),
        ),
        Ruling(
            _("Who scores, and who wins?"),
            who_wins(rules),
            scoring_words(rules.scoring).who_scores + after_tie,
            counted("R3 Y4 DOS") if scoring_of(rules).counts_hands else Picture(held="R3 Y4 DOS"),
            basis(is_race(rules) and rules.target == USUAL.target),
        ),
    ]
