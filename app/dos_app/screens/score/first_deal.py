"""Finding the first dealer from the card that each player drew."""

from collections.abc import Callable

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.keypad import rank_keys
from dos_app.ui.frame.layout import frame, header, limited, panes, scrolls
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    MEDIUM,
    column,
    note,
    panel,
    part,
    row,
    scroll_key,
    spoken,
    text,
)
from dos_app.ui.widgets.cards import RANK_KEYS, shown_card
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import listed, with_commas
from dos_rules import Card, Rank
from dos_rules.game import highest_draw
from dos_storage.model.players import Player
from dos_storage.model.tokens import Token


class DrawForDeal(Screen):
    """The screen that takes each player's drawn card, and asks again after a tie."""

    full = True
    takes_keys = True

    def __init__(self, ui: Ui, players: list[Player], done: Callable[[Player], None]) -> None:
        super().__init__(ui)
        self._drawing = list(players)
        self._drawn: list[Rank] = []
        self._done = done

    def draw(self) -> ft.Control:
        # Translators: everyone draws a card, to see who deals first.
        top = header(_("Draw for the deal"), _("Highest deals. Wilds count 0."), self.ui.nav.back)
        rows = [self._row(place, player) for place, player in enumerate(self._drawing)]
        keys = [part(rank_keys, self._add, self._erase, None, key="keys")]
        reveal = self._drawing[len(self._drawn)].id
        if look().wide:
            left = column([top, scrolls(rows, reveal=reveal), messages(self.ui)], expand=True)
            right = column(keys, expand=True, alignment=ft.MainAxisAlignment.CENTER)
            return limited(panes(left, right), 1100)
        return frame(self.ui, top, rows, keys, reveal=reveal)

    def on_key(self, key: str) -> None:
        if key in RANK_KEYS:
            self._add(RANK_KEYS[key])
        elif key == "Backspace":
            self._erase()

    def _row(self, place: int, player: Player) -> ft.Control:
        is_next = place == len(self._drawn)
        if place < len(self._drawn):
            card: ft.Control | None = shown_card(Card(self._drawn[place]), 32)
        else:
            card = spoken(note(_("Tap the card drawn"), max_scale=1.1)) if is_next else None
        name = spoken(text(player.name, 18, weight=MEDIUM, max_scale=1.5), expand=True)
        return panel(
            row(
                [
                    avatar(player.token or Token(), 32),
                    name,
                    ft.Container(card, height=42, alignment=ft.Alignment.CENTER),
                ]
            ),
            padding=ft.Padding.symmetric(horizontal=12, vertical=4),
            border=ft.Border.all(2.5, colors().accent if is_next else colors().panel),
            key=scroll_key(player.id),
        )

    def _add(self, rank: Rank) -> None:
        self._drawn.append(rank)
        if len(self._drawn) < len(self._drawing):
            return
        drawn = dict(zip(self._drawing, self._drawn, strict=True))
        top = highest_draw({player.id: rank for player, rank in drawn.items()})
        self._drawing, self._drawn = [player for player in drawn if player.id in top], []
        names = listed([player.name for player in self._drawing])
        if len(top) == 1:
            self.ui.nav.back()
            self._done(self._drawing[0])
            outcome = _("{name} deals.").format(name=names)
        else:
            outcome = _("A tie: {names} draw again.").format(names=names)
        cards = with_commas(f"{player.name} {rank}" for player, rank in drawn.items())
        self.ui.messages.say(f"{cards}. {outcome}")

    def _erase(self) -> None:
        del self._drawn[-1:]
