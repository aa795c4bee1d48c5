"""Check a match: one Center Row card, and the one or two played on it."""

from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, centered, column, icon, panel, part, row, spoken, text
from dos_app.ui.widgets.buttons import Tone, button, icon_button, pressable
from dos_app.ui.widgets.cards import face
from dos_app.ui.widgets.look import TOUCH, colors, look
from dos_app.words.cards import card_name, refuse_too_many
from dos_app.words.verdicts import still_needed, verdict, why_no_bonus
from dos_rules import Card, Match, judge

MOST_CARDS = 4


class MatchCheck:
    """The referee's first question: it holds the cards picked, and shows the verdict on them."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._slots: list[Card | None] = [None, None, None]  # the center, then the cards played

    def pick(self, card: Card) -> None:
        """Fill the first empty place. A third card played gets one too, and its verdict."""
        slots = self._slots + ([] if None in self._slots else [None])
        if len(slots) > MOST_CARDS:
            raise UserError(_("That is already too many. Tap a card above to take it back."))
        slots[slots.index(None)] = card
        refuse_too_many([card] * slots.count(card), self._ui.rules.decks)
        self._slots = slots

    def take_back(self) -> None:
        self._empty(max((place for place, card in enumerate(self._slots) if card), default=0))

    def draw(self, height: float) -> ft.Control:
        """Draw the cards and the verdict, as large as a space of this height allows."""
        is_roomy = height >= 230
        across = (look().width - 116) / 2 if look().wide else look().pane_width - 24
        by_width = (min(across, 540) - 90) / len(self._slots) - 4
        by_height = (height - 170) / 1.5 if is_roomy else 36 if height < 160 else 44
        width = max(36, min(by_width, by_height, 132))
        following = self._slots.index(None) if None in self._slots else None
        center, *played = (
            part(self._slot, place, card, place == following, width)
            for place, card in enumerate(self._slots)
        )
        cards: ft.Control = row(played, 4, tight=True)
        if is_roomy:
            center = _named(center, _("Center Row"))
            # Translators: a caption over the cards that were played.
            cards = _named(cards, _("Played"))
        arrow = ft.Container(icon(ft.Icons.ARROW_BACK, size=20), height=width * 1.3)
        clear = ft.Container(part(self._clear_button, any(self._slots)), height=width * 1.3)
        top = ft.CrossAxisAlignment.START
        middle = ft.MainAxisAlignment.CENTER
        slots = row([center, arrow, cards], 4, alignment=middle, vertical_alignment=top, expand=1)
        gap = height / 10 if height > 500 else 10 if is_roomy else 6 if height >= 160 else 1
        laid = ft.Container(
            row([slots, clear], 0, vertical_alignment=top),
            padding=ft.Padding.symmetric(vertical=gap),
        )
        return column([laid, self._verdict(height)], 2)

    def _slot(self, place: int, card: Card | None, is_next: bool, width: float) -> ft.Control:
        spare = max(0, TOUCH - width) / 2  # so that a small card is still easy to tap
        if card:
            words = _("Remove {card}") if place else _("Remove {card} from the row")
            label = words.format(card=card_name(card))
            remove = partial(self._empty, place)
            touch = ft.Padding.symmetric(horizontal=spare)
            return pressable(face(card, width), remove, label, ink=False, padding=touch)
        edge = ft.Border.all(2.5, colors().accent) if is_next else ft.Border.all(1, colors().edge)
        return ft.Container(
            width=width,
            height=width * 1.3,
            margin=ft.Margin.symmetric(horizontal=spare),
            border=edge,
            border_radius=7,
            bgcolor=colors().soft if is_next else None,
        )

    def _clear_button(self, filled: bool) -> ft.Control:
        # Translators: a verb: take all the cards away.
        return icon_button(ft.Icons.REFRESH, _("Clear"), self._clear if filled else None)

    def _empty(self, place: int) -> None:
        if place and len(self._slots) == MOST_CARDS:
            del self._slots[place]
        elif place < len(self._slots):
            self._slots[place] = None

    def _clear(self) -> None:
        self._slots = [None, None, None]

    def _reorder(self, match: Match) -> None:
        self._slots = [match.center, *match.cards]

    def _verdict(self, height: float) -> ft.Control:
        center, *played = self._slots
        cards = [card for card in played if card]
        palette, offer = colors(), None
        symbol, fill, ink = ft.Icons.TOUCH_APP_OUTLINED, palette.panel, palette.ink
        if center is None:
            title = _("Tap the Center Row card")
            reason = _("Then tap the one or two cards played on it.")
        elif not cards:
            title, reason = _("Tap the card played"), _("If two were played, tap both.")
        elif isinstance(ruling := judge(center, cards), Match):
            symbol, fill, ink = ft.Icons.CHECK_CIRCLE, palette.good, palette.on_good
            said = verdict(ruling)
            then = said.then if ruling.kind.bonus_cards else why_no_bonus(ruling)
            title, reason = said.title, f"{said.why} {then}"
        elif ruling.missing is not None:
            symbol = ft.Icons.MORE_HORIZ
            title, reason = _("Not a match yet"), still_needed(ruling.missing)
        elif meant := match_in_another_order(center, cards):
            symbol, fill, ink = ft.Icons.SWAP_HORIZ, palette.gold, palette.on_gold
            title = _("Played on {card}?").format(card=card_name(meant.center))
            reason = _("Then it's a match. On {card} it isn't.").format(card=card_name(center))
            swap = partial(self._reorder, meant)
            offer = button(_("Yes"), swap, Tone.MAIN, max_scale=1.15)
        else:
            symbol, fill, ink = ft.Icons.CANCEL, palette.bad, palette.on_bad
            said = verdict(ruling)
            title, reason = said.title, said.reason
        big, small, padding = _type_sizes(height)
        most = 1.4 if height >= 230 else 1.15
        words = text(title, big, ink, BOLD, max_scale=most, expand=True)
        lines = [row([icon(symbol, ink, big + 2), words]), text(reason, small, ink, max_scale=most)]
        label = f"{title} {reason}" if offer else f"{title}. {reason}"
        stated = spoken(column(lines, 2), label, live_region=True, expand=True)
        inside = ft.Padding.symmetric(vertical=padding, horizontal=max(12, padding + 4))
        return panel(row([stated, offer]), fill, padding=inside)


def match_in_another_order(center: Card, cards: list[Card]) -> Match | None:
    """Find the match that was meant, as people say the Center Row card last: "3 and 2 on 5"."""
    for place in reversed(range(len(cards))):
        ruling = judge(cards[place], [center, *cards[:place], *cards[place + 1 :]])
        if isinstance(ruling, Match):
            return ruling
    return None


def _type_sizes(height: float) -> tuple[int, int, int]:
    """The sizes of a verdict's title, reason and padding, in a space of this height."""
    if height > 340 and look().pane_width > 460:
        return 36, 22, 24
    if height > 260 and not (look().short or look().large):
        return 22, 16, 12
    return (18, 14, 10) if height >= 160 else (16, 12, 5)


def _named(cards: ft.Control, name: str) -> ft.Control:
    both = [cards, centered(name, 12, colors().muted, max_scale=1)]
    return column(both, 4, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
