"""What tables argue about, each with a ruling to hold up."""

import re
from functools import partial
from itertools import zip_longest

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.screens.shared.rulings import Picture, Ruling, rulings, topics
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    badge,
    centered,
    column,
    flow,
    heading,
    icon,
    panel,
    part,
    row,
    scroll_key,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.cards import face, outline
from dos_app.ui.widgets.look import BOARD, BOARD_INK, HIGHLIGHT, colors, look
from dos_app.ui.widgets.rows import grouped
from dos_app.words.cards import card_name, card_names
from dos_rules import HouseRules


class Disputes:
    """The common arguments, by topic. Tapping one shows its ruling in large type."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._chosen: int | None = None  # its place among all the rulings
        self._taps = 0  # counted so that each tap scrolls the ruling into view again

    def draw(self, top: ft.Control, rules: HouseRules) -> ft.Control:
        # Beside the list there is room for a ruling, so the commonest stands there at first.
        chosen = 0 if self._chosen is None and look().two_panes else self._chosen
        listed, start = [], 0
        for name, topic in topics(rules).items():
            places = range(start, start := start + len(topic))
            titles = tuple(zip(places, (ruling.title for ruling in topic), strict=True))
            marked = chosen if chosen in places else None
            listed.append(part(self._topic, name, titles, marked, key=f"topic-{start}"))
        if chosen is None:
            return frame(self._ui, top, listed)
        key = f"ruling-{self._taps}"
        body = [ft.Container(self._ruling(rulings(rules)[chosen]), key=scroll_key(key))]
        return frame(self._ui, top, body, side=listed, reveal=key)

    def _topic(
        self, name: str, titles: tuple[tuple[int, str], ...], chosen: int | None
    ) -> ft.Control:
        rows = [self._row(place, title, place == chosen) for place, title in titles]
        return column([heading(name), grouped(rows)], 6)

    def _ruling(self, ruling: Ruling) -> ft.Control:
        answer, width = ruling.answer.rstrip("."), look().pane_width
        longest = max(map(len, answer.split()))
        is_spacious = look().spacious
        size = min(60 if is_spacious else 44 if width > 460 else 32, (width - 60) / longest / 0.6)
        is_short, is_long = look().short, len(answer) > 36 and width < 460
        size = min(size, 22 if is_short else 26) if is_short or is_long else size
        reason_size, gap = (22, 24) if is_spacious else (14, 6) if is_short else (16, 10)
        parts = [
            spoken(text(ruling.title, 22 if is_spacious else 14, BOARD_INK, max_scale=1.3)),
            spoken(
                text(re.sub(r"(?<=\d), ", "\n", answer), size, HIGHLIGHT, BOLD, max_scale=1),
                answer,
                live_region=True,
            ),
            _pictured(
                ruling.picture, 30 if is_short else 84 if is_spacious else 54 if width > 460 else 42
            ),
            spoken(text(ruling.reason, reason_size, BOARD_INK, max_scale=1.4)),
            spoken(flow([badge(ruling.basis, BOARD_INK, BOARD, max_scale=1.3)])),
        ]
        return panel(
            column(parts, gap),
            BOARD,
            padding=28 if is_spacious else 16,
            border=ft.Border.all(1, colors().line),
        )

    def _row(self, place: int, title: str, is_chosen: bool) -> ft.Control:
        parts = [
            text(title, 16, weight=MEDIUM, max_scale=1.5, expand=True),
            icon(ft.Icons.CHECK if is_chosen else ft.Icons.CHEVRON_RIGHT),
        ]
        return pressable(
            row(parts),
            partial(self._choose, place),
            title,
            selected=is_chosen,
            padding=ft.Padding(14, 12, 8, 12),
            bgcolor=colors().soft if is_chosen else None,
        )

    def _choose(self, place: int) -> None:
        self._chosen, self._taps = place, self._taps + 1


class DisputesScreen(Screen):
    """The referee's disputes, for someone who has come from Rules."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._disputes = Disputes(ui)

    def draw(self) -> ft.Control:
        rules = self.ui.rules if self.ui.rules.knows_cards else HouseRules()
        return self._disputes.draw(header(_("Disputes"), back=self.ui.nav.back), rules)


def _pictured(picture: Picture, width: float) -> ft.Control:
    """Draw the cards that illustrate a ruling."""
    ink = BOARD_INK

    def sign(symbol: ft.IconData) -> ft.Control:
        return ft.Container(ft.Icon(symbol, color=ink, size=width / 2), height=width * 1.3)

    def group(parts: list[ft.Control]) -> ft.Control:
        return row(parts, 4, tight=True, vertical_alignment=ft.CrossAxisAlignment.START)

    def named(cards: ft.Control, name: str) -> ft.Control:
        both = [cards, centered(name, 12, ink, max_scale=1.15)]
        return column(both, 2, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)

    groups, said = [], []
    for play in picture.turn.plays:
        played = [face(card, width) for card in play.cards]
        groups.append(group([*played, sign(ft.Icons.ARROW_FORWARD), face(play.center, width)]))
        # Translators: cards played on a Center Row card.
        words = _("{cards} on {center}")
        said.append(words.format(cards=card_names(play.cards), center=card_name(play.center)))
    held: list[ft.Control] = []
    for card, count in zip_longest(picture.cards, picture.captions):
        assert card
        caption = None if count is None else centered(count, width / 2.4, ink, BOLD, max_scale=1)
        held.append(column([face(card, width), caption], 2, width=width))
        said.append(card_name(card) + ("" if count is None else f": {count}"))
    if held:
        groups.append(named(group(held), _("in the hand")) if groups else group(held))
    if picture.drawn:
        new = ngettext("{count} new card", "{count} new cards", picture.drawn)
        said.append(new := new.format(count=picture.drawn))
        groups.append(
            named(
                group([outline(width, ink, ft.Icons.ADD) for _card in range(picture.drawn)]),
                new,
            )
        )
    shown = row(
        groups, 22, wrap=True, run_spacing=8, vertical_alignment=ft.CrossAxisAlignment.START
    )
    return spoken(shown, ", ".join(said), image=True)
