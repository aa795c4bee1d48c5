"""Finding games by player, by date, or by a word in a note or in a penalty's reason."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.games import GameList
from dos_app.screens.history.listing import Listing
from dos_app.screens.history.search import Search
from dos_app.session.players import most_recent
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import flow, row
from dos_app.ui.widgets.buttons import Tone, button, chip, icon_button
from dos_app.ui.widgets.field import Field
from dos_app.words.ranking import removed_mark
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
        self._recent = most_recent(ui.stored)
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
            _("A name, date or word"), self._find, expand=True, capitalization=plain
        )
        body = [
            ft.Container(height=2, key="gap"),
            # Translators: a verb: search the games.
            row([typed, icon_button(ft.Icons.SEARCH, _("Find"), self._find)], 4, key="typed"),
            flow(self._chips(), 6, key="players"),
        ]
        top = header(_("Find a game"), back=self.ui.nav.back)
        if self._found is None:
            return frame(self.ui, top, body)
        side = self._found.draw()
        if self._found.listing.complete and not self._found.listing.games:
            about = _("Try fewer words or fewer players.")
            side = [empty_state(ft.Icons.SEARCH_OFF, _("No game found"), about)]
        return frame(self.ui, top, body, side=side, side_scrolling=self._found.scrolling())

    def _chips(self) -> list[ft.Control]:
        roster = self.stored.roster
        everyone = [*self._recent, *reversed([*roster.players])]
        people = [*dict.fromkeys(map(roster.person, everyone))]
        chips = [
            chip(
                " · ".join(filter(None, [roster.label(player), removed_mark(player, roster)])),
                partial(self._toggle, player),
                player in self._players,
            )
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
        players, stored = {*self._players}, self.stored
        search = Search(self._field.value, stored.roster)

        def wants(listed: Listed) -> bool:
            person = stored.roster.person
            return {*map(person, players)} <= {*map(person, listed.seats)} and search.finds(listed)

        self.leave()
        self._found = None
        if search.words or players:
            self._found = GameList(self.ui, Listing(self.ui, Period(), wants), above=260)
