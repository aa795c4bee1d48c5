"""Check a match: one Center Row card, and the one or two played on it."""

from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, column, icon, note, panel, part, row, spoken, text
from dos_app.ui.widgets.buttons import icon_button, pressable
from dos_app.ui.widgets.cards import face
from dos_app.ui.widgets.look import colors, look, sized
from dos_app.words.cards import card_name, refuse_too_many
from dos_app.words.verdicts import still_needed, verdict
from dos_rules import Card, Match, judge

MOST_CARDS = 4


class MatchCheck:
    """The referee's first question: it holds the cards picked, and shows the verdict on them."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._slots: list[Card | None] = [None, None, None]  # the center, then the cards played

    @property
    def height(self) -> float:
        """The height that this question needs above the card picker."""
        return sized(160, 1.3)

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

    def draw(self) -> ft.Control:
        following = self._slots.index(None) if None in self._slots else None
        center, *played = (
            part(self._slot, place, card, place == following)
            for place, card in enumerate(self._slots)
        )
        on, play = part(_link, _("On")), part(_link, _("play"))
        is_crowded = len(played) > 2 and (look().width < 360 or look().wide)
        parts = [None if is_crowded else on, center, play, *played]
        slots = row(parts, 4, alignment=ft.MainAxisAlignment.CENTER, expand=True)
        gap = 24 if look().spacious else 10 if look().height >= 700 else 3
        laid = ft.Container(
            row([slots, part(self._clear_button, any(self._slots))], 0),
            padding=ft.Padding.symmetric(vertical=gap),
        )
        return column([laid, self._verdict()], 2)

    def _slot(self, place: int, card: Card | None, is_next: bool) -> ft.Control:
        width = 72 if look().spacious else 44
        if card:
            words = _("Remove {card}") if place else _("Remove {card} from the row")
            label = words.format(card=card_name(card))
            return pressable(face(card, width), partial(self._empty, place), label, ink=False)
        edge = ft.Border.all(2.5, colors().accent) if is_next else ft.Border.all(1, colors().edge)
        return ft.Container(
            width=width,
            height=width * 1.3,
            border=edge,
            border_radius=7,
            bgcolor=colors().soft if is_next else None,
        )

    def _clear_button(self, filled: bool) -> ft.Control:
        return icon_button(ft.Icons.REFRESH, _("Clear"), self._clear if filled else None)

    def _empty(self, place: int) -> None:
        if place and len(self._slots) == MOST_CARDS:
            del self._slots[place]
        elif place < len(self._slots):
            self._slots[place] = None

    def _clear(self) -> None:
        self._slots = [None, None, None]

    def _verdict(self) -> ft.Control:
        center, *played = self._slots
        cards = [card for card in played if card]
        palette = colors()
        if center is None or not cards:
            symbol, fill, ink = ft.Icons.TOUCH_APP_OUTLINED, palette.panel, palette.ink
            title = _("Tap the card played") if center else _("Tap the Center Row card")
            reason = _("Then a second one, if there are two. Tap a card above to take it back.")
            reason = reason if center else _("Then tap the one or two cards played on it.")
        else:
            ruling = judge(center, cards)
            said = verdict(ruling)
            title, reason = said.title, said.reason
            if isinstance(ruling, Match):
                symbol, fill, ink = ft.Icons.CHECK_CIRCLE, palette.good, palette.on_good
            elif ruling.missing is not None:
                symbol, fill, ink = ft.Icons.MORE_HORIZ, palette.panel, palette.ink
                title, reason = _("Not a match yet"), still_needed(ruling.missing)
            else:
                symbol, fill, ink = ft.Icons.CANCEL, palette.bad, palette.on_bad
        big, small, padding = (26, 18, 20) if look().spacious else (18, 14, 10)
        words = text(title, big, ink, BOLD, max_scale=1.4, expand=True)
        why = text(reason, small, ink, max_scale=1.5 if look().height >= 640 else 1.15)
        lines = [row([icon(symbol, ink, big + 4), words]), why]
        shown = panel(
            column(lines, 2),
            fill,
            padding=ft.Padding.symmetric(vertical=padding, horizontal=padding + 4),
        )
        return spoken(shown, f"{title}. {reason}", live_region=True)


def _link(word: str) -> ft.Control:
    gap = 4 if look().width >= 340 and not look().short else 0
    return note(word, max_scale=1, no_wrap=True, margin=ft.Margin.symmetric(horizontal=gap))
