"""Past games, newest first, under their days."""

from functools import partial
from itertools import takewhile
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.listing import Listing
from dos_app.screens.shared.result.summary import game_row
from dos_app.ui.frame.afterwards import afterwards
from dos_app.ui.frame.layout import Controls
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import centered, column, heading, part, row, spoken
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.long_list import GROUP, LongList
from dos_app.ui.widgets.look import colors, look
from dos_app.words.periods import evening_name
from dos_rules import Game
from dos_rules.periods import evening_of
from dos_storage.model.players import Roster

MOST_BEFORE_REMINDERS = 5  # games


class GameList:
    """Draws a `Listing` as rows, and asks it for more as the user scrolls."""

    def __init__(self, ui: Ui, listing: Listing, above: float) -> None:
        self.listing = listing
        self._ui = ui
        self._rows = LongList(ui.display.redraw, row_height=84, above=above)

    def update(self) -> None:
        if self.listing.version != self._ui.stored.version:
            self.listing = self.listing.again()

    def draw(self, tools: Controls = (), reminders: Controls = ()) -> list[ft.Control | None]:
        """The `tools` stand beside the first day's heading, and the `reminders` after its games."""
        listing, games = self.listing, self.listing.games
        latest = evening_of(games[0].started) if games else None
        of_latest = len([*takewhile(lambda game: evening_of(game.started) == latest, games)])
        of_latest = min(of_latest, MOST_BEFORE_REMINDERS)

        def row_at(place: int) -> ft.Control:
            drawn = self._row_at(place)
            return column([drawn, *reminders], 6) if place == of_latest - 1 else drawn

        day = heading(evening_name(latest, self._ui.now())) if latest else None
        first = row([light.Container(day, expand=True), *tools], 0, key="first day")
        rows = afterwards(
            self._ui,
            partial(self._rows.draw, len(games), row_at, 6),
            partial(self._rows.draw, min(len(games), GROUP), row_at, 6),
            at_once=look().two_panes or bool(self._rows.offset),
            key="games",
        )
        shown = [
            column([first, rows], 0 if tools else 6, key="rows"),
            *(() if games else reminders),
        ]
        if listing.searching:
            shown.append(spoken(centered(_("Searching…"), 14, colors().muted)))
        elif not listing.complete:
            shown.append(button(_("Show older games"), listing.load_more, Tone.PLAIN))
        return shown

    def scrolling(self) -> dict[str, Any]:
        return self._rows.scrolling(len(self.listing.games), self._load_more)

    def _row_at(self, place: int) -> ft.Control:
        games, ui = self.listing.games, self._ui
        if (game := games[place].game) is None:  # it is damaged, and a warning says so
            return light.Container()
        evening = evening_of(game.started)
        is_first = place > 0 and evening_of(games[place - 1].started) != evening
        day = evening_name(evening, ui.now()) if is_first else ""
        return part(self._row, game, ui.stored.roster, day, key=f"game-{game.id}")

    def _row(self, game: Game, roster: Roster, day: str) -> ft.Control:
        def show() -> None:
            from dos_app.screens.history.game import GamePage

            self._ui.nav.open(GamePage(self._ui, game))

        shown = game_row(game, roster, self._ui.now(), show)
        return column([heading(day), shown], 6) if day else shown

    def _load_more(self) -> None:
        if not self.listing.complete:
            self.listing.load_more()
            self._ui.display.redraw()
