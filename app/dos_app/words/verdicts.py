"""The referee's verdict on one play."""

from dataclasses import dataclass

from dos_app.i18n import _
from dos_app.words.cards import card_name, listed
from dos_rules import Card, Color, Match, MatchKind, NoMatch, Rank, Reason


@dataclass(frozen=True)
class Verdict:
    """Whether a play is a match, why, and what follows from it."""

    title: str
    why: str
    then: str = ""

    @property
    def reason(self) -> str:
        return f"{self.why} {self.then}".strip()


def match_name(kind: MatchKind) -> str:
    names = {
        # Translators: one card played on a Center Row card. A double match is two.
        MatchKind.SINGLE: _("Single match"),
        MatchKind.DOUBLE: _("Double match"),
        MatchKind.SINGLE_COLOR: _("Single color match"),
        MatchKind.DOUBLE_COLOR: _("Double color match"),
    }
    return names[kind]


def reward(kind: MatchKind) -> str:
    if kind.opponents_draw:
        return _("Lay one bonus card in the row; everyone else draws one.")
    return _("Lay one bonus card in the row.") if kind.bonus_cards else _("No bonus.")


def verdict(ruling: Match | NoMatch) -> Verdict:
    if isinstance(ruling, NoMatch):
        return Verdict(_("Not a match"), _why_not(ruling), still_needed(ruling.missing))
    then = _("A bonus depends on the colors.") if ruling.lacks_colors else reward(ruling.kind)
    return Verdict(match_name(ruling.kind), declaration(ruling), then)


def why_no_bonus(match: Match) -> str:
    """Name two cards that keep a plain match from being a color match."""
    first, *others = (card for card in (*match.cards, match.center) if card.color)
    other = next(card for card in others if card.color is not first.color)
    words = _("No bonus: {one} and {other} are different colors.")
    return words.format(one=card_name(first), other=card_name(other))


def declaration(match: Match) -> str:
    """The sum, and what each wild is called to get it."""
    total = sum(match.numbers)
    if len(match.numbers) == 2:
        adding = f"{match.numbers[0]} + {match.numbers[1]} = {total}"
    else:
        # Translators: a card played on one of the same number, as in "7 on 7".
        adding = _("{number} on {number}").format(number=total)
    wilds = [
        # Translators: as in "Wild # as 7", or "Wild DOS as a red 2".
        _("{wild} as {value}").format(wild=_wild(card), value=_called(card, number, match))
        for card, number in zip(match.cards, match.numbers, strict=True)
        if card.rank.is_wild
    ]
    if match.center.rank.is_wild:
        wilds.append(
            _("the row's {wild} as {value}").format(
                wild=_wild(match.center), value=_called(match.center, total, match)
            )
        )
    if not wilds:
        return f"{adding}."
    # Translators: as in "3 + 4 = 7, with Wild # as 4."
    return _("{sum}, with {wilds}.").format(sum=adding, wilds=listed(wilds))


def _wild(card: Card) -> str:
    return card_name(Card(card.rank))


def _called(card: Card, number: int, match: Match) -> str:
    if card.rank is not Rank.WILD_DOS or not match.kind.bonus_cards:
        return str(number)
    twos = {
        # Translators: follows "Wild DOS as".
        Color.RED: _("a red 2"),
        Color.YELLOW: _("a yellow 2"),
        Color.GREEN: _("a green 2"),
        Color.BLUE: _("a blue 2"),
        None: _("a 2 of any one color"),
    }
    return twos[match.color]


def _why_not(ruling: NoMatch) -> str:
    if ruling.reason is Reason.NO_CARDS:
        return _("Play one or two cards.")
    if ruling.reason is Reason.TOO_MANY_CARDS:
        return _("A match takes one or two cards, never more.")
    ranks = [card.rank for card in ruling.cards]
    shown = " + ".join("#" if rank is Rank.WILD_NUMBER else str(rank.numbers[0]) for rank in ranks)
    least = sum(rank.numbers[0] for rank in ranks)
    wanted = ruling.center.rank.numbers[-1]
    if Rank.WILD_NUMBER in ranks:
        why = _("A Wild # is at least 1, so {cards} is too much for {wanted}.")
    elif ruling.center.rank is Rank.WILD_NUMBER:
        why = _("{cards} is {sum}, and a Wild # is at most 10.")
    elif len(ranks) == 2:
        # Translators: as in "3 + 5 is 8, not 7."
        why = _("{cards} is {sum}, not {wanted}.")
    elif ruling.reason is Reason.TOO_HIGH:
        why = _("{cards} is more than {wanted}.")
    else:
        why = _("{cards} is less than {wanted}.")
    why = why.format(cards=shown, sum=least, wanted=wanted)
    if Rank.WILD_DOS in (*ranks, ruling.center.rank):
        return _("A Wild DOS is always 2.") + " " + why
    return why


def still_needed(missing: int | None) -> str:
    if missing is None:
        return ""
    if missing == 2:
        return _("Add a Wild DOS or a Wild # to make a double match.")
    if missing == 8:  # "an 8"
        return _("Add an 8 or a Wild # to make a double match.")
    return _("Add a {number} or a Wild # to make a double match.").format(number=missing)
