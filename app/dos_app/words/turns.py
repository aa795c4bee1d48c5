"""Describes a whole turn, step by step."""

from typing import NamedTuple

from dos_app.i18n import _, ngettext
from dos_app.words.cards import card_names
from dos_app.words.games import points_count
from dos_app.words.scoring import scoring_words
from dos_app.words.verdicts import declaration, match_name
from dos_rules import Card, HouseRules, Match, Turn
from dos_rules.turns import MAX_HAND, MAX_ROW


class TurnStep(NamedTuple):
    """One line of a turn's description: a play, the call of "DOS!", or anything else to do."""

    words: str
    play: Match | None = None
    is_call: bool = False


def cards_left(count: int) -> str:
    return ngettext("{count} card left", "{count} cards left", count).format(count=count)


def headline(turn: Turn) -> str:
    if not turn.plays:
        return _("No match")
    if turn.cards_left:
        # Translators: as in "Best turn: 2 cards left".
        return _("Best turn: {cards_left}").format(cards_left=cards_left(turn.cards_left))
    return _("You go out, with your bonus!") if turn.bonus_cards else _("You go out!")


def kept(turn: Turn, rules: HouseRules) -> str:
    if not (turn.plays and turn.cards_left):
        return ""
    return _("You keep {cards}: {points}.").format(
        cards=card_names(turn.kept(rules)), points=points_count(turn.points_left(rules))
    )


def steps(turn: Turn, rules: HouseRules) -> list[TurnStep]:
    """List a turn's steps in order, with the call at the moment that the hand holds two cards."""
    call = TurnStep(_("You hold two cards: call “DOS!”"), is_call=True)
    if not turn.plays:
        said = [
            TurnStep(_("Draw one card.")),
            TurnStep(_("If you can match now, with any of your cards, you may.")),
            TurnStep(_("If you make no match, lay one card from your hand face up in the row.")),
        ]
        # With one card the draw makes two, and with two, laying one does.
        if len(turn.hand) <= 2:
            said.insert(1 if len(turn.hand) == 1 else 3, call)
        return said
    count, moment = len(turn.plays), turn.call_after
    said = [TurnStep(f"{match_name(play.kind)}. {declaration(play)}", play) for play in turn.plays]
    if moment and moment <= count:
        said.insert(moment, call)
    said.append(
        TurnStep(ngettext("Discard the matched stack.", "Discard the matched stacks.", count))
    )
    if turn.refill:
        refill = ngettext(
            "Refill the row: turn up {count} card from the draw pile.",
            "Refill the row: turn up {count} cards from the draw pile.",
            turn.refill,
        )
        said.append(TurnStep(refill.format(count=turn.refill)))
    laid = turn.to_lay(rules)
    if moment and moment > count:
        said += [*_laying(laid[: moment - count]), call]
        laid = laid[moment - count :]
    return [*said, *_laying(laid), *map(TurnStep, _ending(turn, rules))]


def _laying(cards: tuple[Card, ...]) -> list[TurnStep]:
    lay = ngettext(
        "Lay {count} bonus card in the row: {cards}.",
        "Lay {count} bonus cards in the row: {cards}.",
        len(cards),
    )
    return [TurnStep(lay.format(count=len(cards), cards=card_names(cards)))] if cards else []


def _ending(turn: Turn, rules: HouseRules) -> list[str]:
    said = []
    if turn.opponents_draw:
        draw = ngettext(
            "Everyone else draws {count} card.",
            "Everyone else draws {count} cards.",
            turn.opponents_draw,
        )
        said.append(draw.format(count=turn.opponents_draw))
    if not turn.cards_left:
        said.append(scoring_words(rules.scoring).went_out)
    return said


def too_big() -> str:
    return _(
        "The best turn is worked out for up to {hand} cards in hand and {row} in the row. "
        "With more it could take too long, so here are just the matches."
    ).format(hand=MAX_HAND, row=MAX_ROW)
