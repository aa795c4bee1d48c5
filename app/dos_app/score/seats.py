"""Between rounds: another dealer, a player sitting out, a latecomer."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.score.house_rules import read_score
from dos_app.score.player_picker import PlayerPicker
from dos_app.session import seats
from dos_app.ui.context import Ui
from dos_app.ui.field import Field
from dos_app.ui.layout import frame, header
from dos_app.ui.look import look
from dos_app.ui.screen import GameScreen
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    badge,
    big_button,
    button,
    chip,
    choices,
    column,
    flow,
    heading,
    icon_button,
    menu_row,
    panel,
    row,
    spoken,
    text,
)
from dos_app.words.games import names_of
from dos_rules.game import MAX_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.model import Player


class SeatsScreen(GameScreen):
    def draw(self) -> ft.Control:
        game, ui = self.game, self.ui
        names = names_of(game.seats, self.stored.roster)
        dealers = [
            chip(
                names[seat],
                partial(ui.apply, seats.set_dealer, game.id, seat),
                seat == game.dealers[-1],
                label=_("{name} deals next").format(name=names[seat]),
            )
            for seat in game.playing
        ]
        body = [
            panel(choices(_("Who deals next"), dealers)),
            heading(_("At the table")),
            *(self._seat(seat, names[seat]) for seat in game.seats),
        ]
        if len(game.seats) < MAX_PLAYERS:
            join = partial(ui.nav.open, JoinScreen(ui))
            body.append(menu_row(ft.Icons.PERSON_ADD_OUTLINED, _("Add a latecomer"), join))
        top = header(_("Players and dealer"), back=ui.nav.back)
        return frame(ui, top, body, [big_button(_("Done"), ui.nav.back)])

    def _seat(self, seat: PlayerId, name: str) -> ft.Control:
        out = seat in self.game.sitting_out
        caption = _("Come back") if out else _("Sit out")
        mark = badge(_("Sitting out")) if out else None
        toggle = partial(self.ui.apply, seats.sit_out, self.game.id, seat, not out)
        parts = [
            spoken(
                flow([text(name, 17, weight=MEDIUM, max_scale=1.5), mark]), expand=not look().large
            ),
            button(caption, toggle, label=f"{name}: {caption}"),
        ]
        padding = ft.Padding.symmetric(horizontal=14, vertical=8)
        return panel(column(parts) if look().large else row(parts), padding=padding, key=seat)


class JoinScreen(GameScreen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._player: Player | None = None
        self._after = self.game.seats[-1]
        self._score = Field(number=True)
        self._picker = PlayerPicker(ui, self._seated, self._choose)

    def draw(self) -> ft.Control:
        names = names_of(self.game.seats, self.stored.roster)
        places = [
            chip(name, partial(self._sit_after, seat), seat == self._after)
            for seat, name in names.items()
        ]
        if self._player:
            name = spoken(text(self._player.name, 20, weight=BOLD, max_scale=1.5), expand=True)
            other = icon_button(ft.Icons.CLOSE, _("Someone else"), partial(self._choose, None))
            who: ft.Control = panel(row([name, other]))
        else:
            who = self._picker.draw()
        body = [
            ft.Container(height=2),
            who,
            panel(choices(_("Sits on the left of"), places), key="place"),
            ft.Container(key="gap"),
            self._score.draw(_("Starting score, if not 0"), self._join, key="score"),
        ]
        top = header(_("Add a latecomer"), back=self.ui.nav.back)
        return frame(self.ui, top, body, [big_button(_("Join the game"), self._join)])

    def _seated(self) -> list[str]:
        return [self.stored.roster.name(seat) for seat in self.game.seats]

    def _choose(self, player: Player | None) -> None:
        self._player = player

    def _sit_after(self, seat: PlayerId) -> None:
        self._after = seat

    def _join(self) -> None:
        if self._player is None:
            self._picker.add_typed()
        assert self._player
        score = self._score.read(partial(read_score, self.game.rules.target))
        game = self.game
        after = self._after if self._after in game.seats else game.seats[-1]
        self.ui.apply(seats.join, game.id, self._player, after, score)
        self.ui.nav.go_to_scoreboard()
