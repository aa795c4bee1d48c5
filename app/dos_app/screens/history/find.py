"""Finding games by player, or by a word in a note or in a penalty's reason."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.games import GameList
from dos_app.screens.history.listing import Listing
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import flow, row
from dos_app.ui.widgets.buttons import Tone, button, chip, icon_button
from dos_app.ui.widgets.field import Field
from dos_rules.names import folded
from dos_rules.periods import Period
from dos_rules.scoring import PlayerId
from dos_storage.disk.shelves import Listed

FIRST_OFFERED = 8


class FindGames(Screen):
    """The search screen, with a field for words and a chip for each player."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._field = Field()
        self._players: set[PlayerId] = set()
        self._offered: int | None = FIRST_OFFERED
        self._found: GameList | None = None

    def update(self) -> None:
        if self._found:
            self._found.update()

    def leave(self) -> None:
        if self._found:
            self._found.listing.stop()

    def draw(self) -> ft.Control:
        plain = ft.TextCapitalization.NONE
        typed = self._field.draw(
            _("A name or a word"), self._find, expand=True, capitalization=plain
        )
        body = [
            ft.Container(height=2, key="gap"),
            row([typed, icon_button(ft.Icons.SEARCH, _("Find"), self._find)], 4, key="typed"),
            flow(self._chips(), 6, key="players"),
        ]
        top = header(_("Find a game"), _("By player, or by a word in its note"), self.ui.nav.back)
        if self._found is None:
            return frame(self.ui, top, body)
        side = self._found.draw()
        if self._found.listing.complete and not self._found.listing.games:
            about = _("Try fewer words or fewer players.")
            side = [empty_state(ft.Icons.SEARCH_OFF, _("No game found"), about)]
        return frame(self.ui, top, body, side=side, side_scrolling=self._found.scrolling())

    def _chips(self) -> list[ft.Control]:
        roster = self.stored.roster
        people = [
            player.id for player in reversed([*roster.players.values()]) if not player.merged_into
        ]
        chips = [
            chip(roster.label(player), partial(self._toggle, player), player in self._players)
            for player in people[: self._offered]
        ]
        if rest := len(people) - len(chips):
            chips.append(
                button(_("Show more ({count})").format(count=rest), self._more, Tone.PLAIN)
            )
        return chips

    def _more(self) -> None:
        self._offered = None

    def _toggle(self, player: PlayerId) -> None:
        self._players ^= {player}
        self._find()

    def _find(self) -> None:
        words, players, stored = folded(self._field.value).split(), {*self._players}, self.stored

        def wants(listed: Listed) -> bool:
            roster = stored.roster
            if not {*map(roster.person, players)} <= {*map(roster.person, listed.seats)}:
                return False
            about = [str(listed.record.get("note") or ""), *map(roster.label, listed.seats)]
            if words and listed.record.get("adjustments") and listed.game:
                about += [given.reason for given in listed.game.adjustments]
            return not words or all(map(folded(" ".join(about)).__contains__, words))

        self.leave()
        self._found = None
        if words or players:
            self._found = GameList(self.ui, Listing(self.ui, Period(), wants), above=260)
