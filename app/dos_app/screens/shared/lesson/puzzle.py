"""A dealt position, the turn that a learner lays out on it, and how that compares with the best."""

import random

from dos_app.errors import UserError
from dos_app.i18n import _, ngettext
from dos_app.screens.shared.lesson.play import RULES, Said
from dos_app.words.cards import card_name
from dos_app.words.games import points_count
from dos_app.words.turns import cards_left
from dos_app.words.verdicts import verdict
from dos_rules import DECK, Match, Turn, best_turn, judge

ROW_SIZES = (2, 2, 3)
HAND_SIZES = (4, 5, 6)


class Puzzle:
    """A random Center Row and hand, with the cards that the learner has laid on the row."""

    def __init__(self) -> None:
        in_row = random.choice(ROW_SIZES)
        cards = random.sample(DECK, in_row + random.choice(HAND_SIZES))
        self.row, self.hand = cards[:in_row], cards[in_row:]
        self.aimed_at = 0
        self.laid: dict[int, int] = {}  # the row's card, by place in the hand

    def on(self, center: int) -> list[int]:
        return [place for place, under in self.laid.items() if under == center]

    def aim(self, center: int) -> None:
        """Choose the row card to play on. Cards that were laid but match nothing move to it."""
        places = self.on(self.aimed_at)
        ruling = judge(self.row[self.aimed_at], [self.hand[place] for place in places])
        if not (isinstance(ruling, Match) or self.on(center)):
            self.laid |= dict.fromkeys(places, center)
        self.aimed_at = center

    def tap_card(self, place: int) -> None:
        if place in self.laid:
            del self.laid[place]
        elif len(self.on(self.aimed_at)) == 2:
            raise UserError(
                _("That card already has two cards on it. Tap another Center Row card first.")
            )
        else:
            self.laid[place] = self.aimed_at

    def turn(self) -> Turn | Said:
        """The turn that is laid out, or the reason why it is not a legal one."""
        plays = []
        for center, card in enumerate(self.row):
            if places := self.on(center):
                ruling = judge(card, [self.hand[place] for place in places])
                if not isinstance(ruling, Match):
                    title = _("Not a match on {card}").format(card=card_name(card))
                    return Said(
                        title, verdict(ruling).why + " " + _("Tap a card to take it back."), False
                    )
                plays.append(ruling)
        return Turn(tuple(self.row), tuple(self.hand), tuple(plays))

    def best(self) -> Turn:
        return best_turn(self.row, self.hand, rules=RULES)


def compared(mine: Turn, best: Turn) -> Said:
    """Judge the learner's turn by the first thing in which the best turn does better."""
    if mine.cards_left > best.cards_left:
        words = _("Your way: {mine}. The best way: {best}.").format(
            mine=cards_left(mine.cards_left), best=cards_left(best.cards_left)
        )
    elif mine.opponents_draw < best.opponents_draw:
        words = _("It leaves as many cards, but a double color match makes the others draw.")
    elif mine.points_left(RULES) > best.points_left(RULES):
        words = _("It leaves as many cards, but they are worth {best}, not {mine}.").format(
            best=points_count(best.points_left(RULES)), mine=mine.points_left(RULES)
        )
    elif not best.plays:
        return Said(_("Right!"), _("Nothing in the hand matches."), True)
    elif not best.cards_left:
        return Said(_("The best turn!"), _("You go out!"), True)
    else:
        words = ngettext(
            "No turn leaves fewer than {count} card, or fewer points.",
            "No turn leaves fewer than {count} cards, or fewer points.",
            best.cards_left,
        )
        return Said(_("The best turn!"), words.format(count=best.cards_left), True)
    return Said(_("There is a better turn"), words, False)
