"""A whole turn, step by step."""

from dos_app.i18n import _, ngettext
from dos_app.words.cards import card_names
from dos_rules import HouseRules, Turn
from dos_rules.turns import MAX_HAND, MAX_ROW
from dos_rules.variants import scoring_of


def headline(turn: Turn) -> str:
    if not turn.plays:
        return _("No match")
    if turn.cards_left:
        left = ngettext("{count} card left", "{count} cards left", turn.cards_left)
        return _("Best turn: {cards_left}").format(cards_left=left.format(count=turn.cards_left))
    return _("You go out, with your bonus!") if turn.bonus_cards else _("You go out!")


def steps(turn: Turn, rules: HouseRules) -> list[str]:
    """What follows the matches, in the order that the turn ends."""
    if not turn.plays:
        instead = [
            _("Draw one card."),
            _("If you can match now, with any of your cards, you may."),
            _("If you make no match, lay one card from your hand face up in the row."),
        ]
        # With one card the draw makes two, and with two, laying one does.
        call = _("Call “DOS!” on the way, the moment you hold two cards.")
        return [*instead, call] if len(turn.hand) <= 2 else instead
    count = len(turn.plays)
    said = [ngettext("Discard the matched stack.", "Discard the matched stacks.", count)]
    if turn.refill:
        refill = ngettext(
            "Refill the row: turn up {count} card from the draw pile.",
            "Refill the row: turn up {count} cards from the draw pile.",
            turn.refill,
        )
        said.append(refill.format(count=turn.refill))
    else:
        said.append(_("The row still has two cards or more, so it needs no refill."))
    if turn.bonus_cards:
        lay = ngettext(
            "Lay {count} bonus card in the row: {cards}.",
            "Lay {count} bonus cards in the row: {cards}.",
            turn.bonus_cards,
        )
        said.append(lay.format(count=turn.bonus_cards, cards=card_names(turn.to_lay(rules))))
    if turn.opponents_draw:
        draw = ngettext(
            "Everyone else draws {count} card.",
            "Everyone else draws {count} cards.",
            turn.opponents_draw,
        )
        said.append(draw.format(count=turn.opponents_draw))
    if turn.cards_left == 2:
        said.append(_("You have two cards left: call “DOS!”"))
    elif turn.passes_two:
        said.append(_("Call “DOS!” on the way, the moment you hold two cards."))
    else:
        said.append(_("No need to call “DOS!” this turn."))
    if not turn.cards_left:
        said.append(
            _("You are out, and add nothing to your score.")
            if scoring_of(rules).needs_each_hand
            else _("You are out, and score every card in the other hands.")
        )
    return said


def too_big() -> str:
    return _(
        "The best turn is worked out for up to {hand} cards in hand and {row} in the row. "
        "With more it could take too long, so here are just the matches."
    ).format(hand=MAX_HAND, row=MAX_ROW)
