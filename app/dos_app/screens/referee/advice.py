"""The best turn, how it ends, and every legal match."""

from itertools import groupby

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.frame.turn_steps import shown_match, turn_steps
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.slices import in_slices
from dos_app.ui.widgets.basics import BOLD, column, heading, note, panel, spoken, text
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.look import colors
from dos_app.words import turns
from dos_app.words.cards import card_name
from dos_rules import Card, Match, TooBigToSearch, Turn, legal_matches
from dos_rules.turns import search_turns

FIRST_SHOWN = 4  # a Wild # in the row can take over a hundred different plays
MORE = 20


class AdviceScreen(Screen):
    """The screen that answers "What can I play?" for one Center Row and hand."""

    def __init__(self, ui: Ui, row: tuple[Card, ...], hand: tuple[Card, ...]) -> None:
        super().__init__(ui)
        found = groupby(legal_matches(row, hand, ui.rules.decks), lambda match: match.center)
        self._matches = {card: list[Match]() for card in row} | {c: list(m) for c, m in found}
        self._shown = dict.fromkeys(row, FIRST_SHOWN)
        self._best: Turn | None = None
        self._too_big = False
        self._rules = ui.rules
        self._search = ui.display.spawn(self._find(row, hand))

    @property
    def gone(self) -> bool:
        """The referee does not rule while a Second Edition game is on the table."""
        return not self.ui.rules.knows_cards

    async def _find(self, row: tuple[Card, ...], hand: tuple[Card, ...]) -> None:
        try:
            async for turn in in_slices(search_turns(row, hand, self._rules.decks, self._rules)):
                best = turn
            self._best = best
        except TooBigToSearch:
            self._too_big = True
        self.ui.display.redraw()

    def leave(self) -> None:
        self._search.cancel()

    def draw(self) -> ft.Control:
        if self._best:
            body = self._turn(self._best)
        else:
            waiting = turns.too_big() if self._too_big else _("Working out the best turn…")
            body = [spoken(panel(text(waiting)), waiting, live_region=True)]
        side = [part for center in self._matches for part in self._on_card(center)]
        return frame(self.ui, header(_("What can I play?"), back=self.ui.nav.back), body, side=side)

    def _turn(self, turn: Turn) -> list[ft.Control]:
        palette, title = colors(), turns.headline(turn)
        fill, ink = (palette.soft, palette.on_soft)
        if not turn.cards_left:
            fill, ink = palette.good, palette.on_good
        kept = turns.kept(turn, self._rules)
        lines = [text(title, 22, ink, BOLD, max_scale=1.5), text(kept, 14, ink) if kept else None]
        banner = spoken(panel(column(lines, 2), fill), f"{title} {kept}".strip(), live_region=True)
        order = heading(_("In this order") if turn.plays else _("What to do instead"))
        return [banner, order, turn_steps(turn, self._rules)]

    def _on_card(self, center: Card) -> list[ft.Control]:
        matches, shown = self._matches[center], self._shown[center]
        lines = [shown_match(match) for match in matches[:shown]]
        if len(matches) > shown:
            caption = _("Show more ({count})").format(count=len(matches) - shown)
            lines.append(
                button(caption, lambda: self._shown.update({center: shown + MORE}), Tone.PLAIN)
            )
        return [
            # Translators: a heading: the ways to match this card. A match is never a game.
            heading(_("Matches on {card}").format(card=card_name(center))),
            panel(column(lines or [spoken(note(_("Nothing in the hand matches it.")))], 12)),
        ]
